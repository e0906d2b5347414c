import json

from docs.generate import SCHEMA
from lifeledger.events.catalog import EVENTS, json_schema
from lifeledger.rules.reducer import REDUCERS


def test_the_published_schema_is_current():
    assert json.loads(SCHEMA.read_text("utf-8")) == json_schema(), "run `make reference`"


def test_every_event_is_in_the_schema_and_has_a_rule():
    assert json_schema()["discriminator"]["mapping"].keys() == EVENTS.keys()
    assert EVENTS.keys() - REDUCERS.keys() == {"void", "amend", "insert"}
