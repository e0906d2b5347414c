"""Logs drawn from the published schema, with each number at or near its limits."""

from functools import cache

from hypothesis import strategies as st

from lifeledger.events.catalog import json_schema
from tests.random_logs import FOES, PARTY, STANCES, opening, random_event, rngs

NAMES = PARTY + FOES
DICE = ("1d8", "1d1", "0", "1d4-9", "-1d6", "1000d1000x1000", "2-8", "4d6kl1")
TEXT = {
    **dict.fromkeys(("who", "by", "target", "name", "surprised", "for"), NAMES),
    **dict.fromkeys(("dice", "large", "base", "peasant", "attacks"), DICE),
    **dict.fromkeys(("title", "handout"), ("Map", "Key")),
    **dict.fromkeys(("stance", "stance_table"), STANCES),
    **dict.fromkeys(("race", "races", "wound_charts"), ("human", "elf", "ogre")),
    **dict.fromkeys(("kind", "wound_effects"), ("fire", "blunt", "any")),
    **dict.fromkeys(("weapon", "weapons"), ("dagger", "sling", "club +9")),
    "hd": ("1-1", "1/2", "999+999", "0-999"),
    "str": ("18/00", "18/01"),
    "condition_bands": ("unhurt", "good", "hurt", "badly hurt", "considerably weakened"),
}
LEFT_OUT = ("id", "at", "batch", "rolled")
NOT_DRAWN = ("void", "amend", "insert", "seal", "campaign")


@cache
def schema():
    return json_schema()


def resolved(node):
    return schema()["$defs"][node["$ref"].split("/")[-1]] if "$ref" in node else node


def value(rng, node, field):
    node = resolved(node)
    if "anyOf" in node:
        return value(rng, rng.choice(node["anyOf"]), field)
    if "const" in node or "enum" in node:
        return rng.choice(node.get("enum") or [node["const"]])
    if node["type"] in ("integer", "number"):
        low, high = node["minimum"], node["maximum"]
        if field == "count":  # Every round of bleeding is stepped through.
            high = 300
        return rng.choice((low, high, *(max(low, min(high, n)) for n in (0, 1, 2, 7))))
    if node["type"] == "array":
        length = node.get("maxItems") or node.get("minItems", 0) + rng.randint(0, 2)
        return [value(rng, node["items"], field) for _ in range(length)]
    if node["type"] == "object":
        return fields(rng, node, field)
    options = {"null": [None], "boolean": [True, False], "string": TEXT.get(field, ["ab"])}
    return rng.choice(options[node["type"]])


def fields(rng, node, field):
    if "properties" in node:
        return {
            name: value(rng, each, name)
            for name, each in node["properties"].items()
            if name in node.get("required", ()) or (name not in LEFT_OUT and rng.random() < 0.25)
        }
    if node["additionalProperties"] is True:  # An update's changes.
        sheet = event_of(rng, rng.choice(("character", "monster")))
        return dict(rng.sample(sorted(sheet.items()), 2))
    keys = node.get("propertyNames", {}) | {"type": "string"}
    rows = range(rng.randint(0, 3))
    return {value(rng, keys, field): value(rng, node["additionalProperties"], field) for _ in rows}


def event_of(rng, type):
    return value(rng, {"$ref": schema()["discriminator"]["mapping"][type]}, "")


def wild_log(rng, length):
    types = [type for type in schema()["discriminator"]["mapping"] if type not in NOT_DRAWN]
    types += ["rules", "update", "ruling", "monster", "raise"] * 2
    return opening(rng) + [
        event_of(rng, rng.choice(types)) if rng.random() < 0.7 else random_event(rng)
        for _ in range(length)
    ]


wild_logs = st.builds(wild_log, rngs, st.integers(0, 120))
