"""A quicker reader for a long replay, where building the models would take a third of the time.

It is derived from the models, and takes only what they would take. Anything else, a mistake
included, is theirs to read. It leaves spaces around a text, which make no difference to the state.
"""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal, Union

from msgspec import Meta, Struct, defstruct
from msgspec.json import Decoder

from lifeledger.events.base import Event, Model
from lifeledger.events.catalog import EVENTS

# The rules only read the fields of these. They keep none of them, and call no method.
COMMON = (
    "attack", "hit", "miss", "damage", "save", "initiative", "stance", "round", "fight_end",
    "heal", "bandage", "rest", "xp", "loot", "note", "tell",
)  # fmt: skip
_LIMITS = ("ge", "le", "min_length", "max_length")


@cache
def quick_parser() -> Callable[[bytes], Event]:
    """Gives a look-alike of a common event, with the same fields; else raises `ValueError`."""
    structs = tuple(_struct(EVENTS[name], name) for name in COMMON)
    return Decoder(Union[structs]).decode  # noqa: UP007


@cache
def _struct(model: type[Model], tag: str | None = None) -> type[Struct]:
    model.model_rebuild()
    schema: Any = model.__pydantic_core_schema__
    checks = []
    while schema["type"] == "function-after":
        checks.append(schema["function"]["function"])
        schema = schema["schema"]
    fields = [
        (name, _kind(each["schema"]), each["default"]) if "default" in each else (name, _kind(each))
        for name, field in schema["schema"]["fields"].items()
        if name != "type"
        for each in [field["schema"]]
    ]
    own: dict[str, Any] = {"type": tag}
    if checks:
        (own["__post_init__"],) = checks
    return defstruct(
        model.__name__,
        fields,
        namespace=own,
        tag=tag,
        kw_only=True,
        forbid_unknown_fields=True,
        gc=False,
    )


def _kind(schema: Mapping[str, Any]) -> Any:
    limits = {name: schema[name] for name in _LIMITS if name in schema}
    match schema["type"]:
        case "int":
            return Annotated[int, Meta(**limits)]
        case "str" if "min_length" not in limits:  # That counts only once spaces are stripped.
            return Annotated[str, Meta(**limits)]
        case "bool":
            return bool
        case "datetime":
            return datetime
        case "literal":
            return Literal[tuple(schema["expected"])]
        case "nullable":
            return Union[_kind(schema["schema"]), None]  # noqa: UP007
        case "list":
            return Annotated[list[_kind(schema["items_schema"])], Meta(**limits)]  # type: ignore[misc]
        case "tuple":
            return tuple[tuple(map(_kind, schema["items_schema"]))]  # type: ignore[misc]
        case "dict":
            return dict[_kind(schema["keys_schema"]), _kind(schema["values_schema"])]  # type: ignore[misc]
        case "model":
            return _struct(schema["cls"])
    return _Unread


class _Unread:
    """For a field with checks of its own. No JSON fits it, so the model reads that line."""
