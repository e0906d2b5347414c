"""A quicker reader for a long replay, where building the models would take a third of the time.

It is derived from the models, and takes only what they would take. Anything else, a mistake
included, is theirs to read. It differs only in leaving any spaces around what is only looked up.
"""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import Annotated, Any, Literal, Union

from msgspec import Meta, Struct, defstruct
from msgspec.json import Decoder
from pydantic_core import CoreConfig, SchemaValidator

from lifeledger.events.base import Event, Model
from lifeledger.events.catalog import EVENTS

# The rules only read the fields of these. They keep none of them, and call no method.
COMMON = (
    "attack", "hit", "miss", "damage", "save", "initiative", "stance", "round", "fight_end",
    "heal", "bandage", "rest", "xp", "loot", "note", "tell",
)  # fmt: skip
_LOOKED_UP = ("by", "target", "who", "stance", "id", "batch")
_STRIPPING = CoreConfig(str_strip_whitespace=True)
_LIMITS = ("ge", "le", "min_length", "max_length")


@cache
def quick_parser() -> Callable[[bytes], Event]:
    """Gives a look-alike of a common event, with the same fields; else raises `ValueError`."""
    structs = tuple(_struct(EVENTS[name], name) for name in COMMON)
    return Decoder(Union[structs], dec_hook=_read).decode  # noqa: UP007


@cache
def _struct(model: type[Model], tag: str | None = None) -> type[Struct]:
    model.model_rebuild()
    schema: Any = model.__pydantic_core_schema__
    checks = []
    while schema["type"] == "function-after":
        checks.append(schema["function"]["function"])
        schema = schema["schema"]
    fields = [
        _field(name, field["schema"])
        for name, field in schema["schema"]["fields"].items()
        if name != "type"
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


def _field(name: str, schema: Mapping[str, Any]) -> Any:
    if "default" in schema:
        return name, _kind(name, schema["schema"]), schema["default"]
    return name, _kind(name, schema)


def _kind(name: str, schema: Mapping[str, Any]) -> Any:
    limits = {limit: schema[limit] for limit in _LIMITS if limit in schema}
    kind: Any = partial(_kind, name)
    match schema["type"]:
        case "int":
            return Annotated[int, Meta(**limits)]
        case "str" if name in _LOOKED_UP and "min_length" not in limits:
            return Annotated[str, Meta(**limits)]
        case "bool":
            return bool
        case "datetime":
            return datetime
        case "literal":
            return Literal[tuple(schema["expected"])]
        case "nullable":
            return Union[kind(schema["schema"]), None]  # noqa: UP007
        case "list":
            return Annotated[list[kind(schema["items_schema"])], Meta(**limits)]  # type: ignore[misc]
        case "tuple":
            return tuple[tuple(map(kind, schema["items_schema"]))]  # type: ignore[misc]
        case "dict":
            return dict[kind(schema["keys_schema"]), kind(schema["values_schema"])]  # type: ignore[misc]
        case "model":
            return _struct(schema["cls"])
    return _Delegated(name, (), {"validator": SchemaValidator(schema, _STRIPPING)})


class _Delegated(type):
    """The type of a field that the model's own validator reads, and so vouches for."""

    validator: SchemaValidator

    def __instancecheck__(cls, value: object) -> bool:
        return True


@lru_cache(maxsize=1024, typed=True)
def _read(kind: _Delegated, value: object) -> object:
    return kind.validator.validate_python(value)
