"""Random logs for property tests: every line is a valid event, though many break a rule."""

import random

from hypothesis import strategies as st

PARTY = ("Riand", "Mira", "Tam")
FOES = ("Orc", "Troll", "Captain")
PRESETS = ("combined", "dustin", "golandor", "classic")
STANCES = ("full-attack", "offensive", "normal", "defensive", "full-defense")


def opening(rng, rules=None):
    classes = {"Riand": {"fighter": 3}, "Mira": {"cleric": 4}, "Tam": {"thief": 2, "mage": 2}}
    return [
        {"type": "campaign", "name": "Random", "rules": rules or rng.choice(PRESETS)},
        {"type": "session"},
        *(
            {
                "type": "character",
                "name": name,
                "classes": classes[name],
                "con": rng.randint(6, 18),
                "hp": rng.randint(8, 30),
                "dice": "1d8",
                "read_languages": 50,
            }
            for name in PARTY
        ),
        {"type": "handout", "title": "Map", "text": "North by the old well"},
        *(monster(rng, name) for name in FOES),
        {"type": "fight", "name": "First"},
    ]


def monster(rng, name):
    extra = {"Troll": {"regen": 3}, "Captain": {"con": 12, "lp": 8}}.get(name, {})
    return {"type": "monster", "name": name, "hp": rng.randint(4, 40), "dice": "1d8", **extra}


def random_event(rng):
    who, by, friend = rng.choice(PARTY + FOES), rng.choice(PARTY + FOES), rng.choice(PARTY)
    aid, blow, d = (
        {"target": friend, "by": rng.choice(PARTY)},
        {"target": who, "by": by},
        rng.randint,
    )
    weighted = [
        (8, {"type": "attack", **blow, "d20": d(1, 20), "roll": d(1, 8)}),
        (6, {"type": "hit", **blow, "damage": d(0, 16)}),
        (1, {"type": "miss", **blow}),
        (1, {"type": "backstab", "target": who, "by": "Tam", "roll": d(1, 4), "shock": d(1, 100)}),
        (2, {"type": "damage", "target": who, "damage": d(1, 14), "kind": "fire"}),
        (1, {"type": "damage", **blow, "damage": d(1, 14), "save": {"d20": d(1, 20)}}),
        (1, {"type": "poison", "target": who, "damage": d(1, 5), "shock": d(1, 100)}),
        (1, {"type": "poison", "target": who, "damage": d(1, 6), "onset": d(0, 3), "rate": 1}),
        (7, {"type": "round", "count": rng.choice((1, 1, 1, 2, 9))}),
        (4, {"type": "stance", "who": who, "stance": rng.choice(STANCES)}),
        (2, {"type": "initiative", "who": who, "roll": d(1, 3)}),
        (3, {"type": "heal", **aid, "amount": d(1, 12), "level": d(0, 3)}),
        (1, {"type": "tend", **aid, "amount": d(1, 3)}),
        (2, {"type": "bandage", **aid}),
        (1, {"type": rng.choice(("neutralize", "raise", "restoration")), **aid}),
        (1, {"type": "effect", "who": who, "name": "hold", "rounds": d(0, 4), "helpless": True}),
        (1, {"type": "effect", "who": who, "name": "bless", "rounds": d(1, 6), "attack": 1}),
        (1, {"type": "con_check", "who": friend, "d20": d(1, 20)}),
        (2, {"type": rng.choice(("move", "wake", "breather", "flee", "enter")), "who": who}),
        (1, {"type": rng.choice(("leave", "join", "join", "level")), "who": friend}),
        (1, {"type": "drain", "target": who}),
        (1, {"type": "update", "who": who, "set": {"hp": d(5, 40)}}),
        (1, {"type": "ruling", "who": who, "set": {"hp": d(0, 8)}, "reason": "fair is fair"}),
        (1, {"type": "save", "who": who, "against": "spell", "d20": d(1, 20)}),
        (1, {"type": "cast", "by": by, "spell": "light"}),
        (1, {"type": "read", "who": friend, "handout": "Map", "d100": d(1, 100), "hint_roll": 3}),
        (2, monster(rng, rng.choice(FOES))),
        (1, {"type": "fight_end"}),
        (2, {"type": "fight", "name": f"Fight {d(1, 999)}"}),
        (1, {"type": "rest", "days": d(1, 9)}),
        (1, {"type": "xp", "amount": d(0, 3000)}),
        (1, {"type": "loot", "coins": {"gp": d(-20, 90)}}),
        (1, {"type": rng.choice(("note", "tell")), "text": "The well is dry."}),
        (0.3, {"type": "session"}),
        (0.3, {"type": "rules", "set": {"rules": rng.choice(PRESETS)}}),
    ]
    weights, events = zip(*weighted, strict=True)
    return rng.choices(events, weights)[0]


def random_log(rng, length, rules=None):
    events = opening(rng, rules) + [random_event(rng) for _ in range(length)]
    return [{**event, "id": f"e{line}"} for line, event in enumerate(events, 1)]


rngs = st.integers(0, 2**32).map(random.Random)
"""Seeded, so that a failing example is one number."""

logs = st.builds(random_log, rngs, st.integers(0, 120))
