"""Every type of event, by the name that it has in the log."""

from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, get_args

from pydantic import Field, TypeAdapter

from lifeledger.events import care, combat, corrections, creatures, settings, story
from lifeledger.events.base import Event

EVENTS: dict[str, type[Event]] = {
    name: model
    for module in (settings, creatures, combat, care, story, corrections)
    for model in vars(module).values()
    if isinstance(model, type) and issubclass(model, Event)
    for name in get_args(model.model_fields["type"].annotation)
}


def json_schema() -> dict[str, Any]:
    """The JSON Schema of one line, in the standard spelling."""
    any_event: Any = Annotated[reduce(or_, EVENTS.values()), Field(discriminator="type")]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Lifeledger event",
        **TypeAdapter(any_event).json_schema(),
    }


@cache
def fields_of(model: type[Any]) -> dict[str, Any]:
    """A model's fields and their types, by the names that they have in the log."""
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}
