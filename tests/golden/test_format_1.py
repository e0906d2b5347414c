"""A log in format 1 must open to the same state in every release. Never edit either file to pass.

Only a new type of event adds a line to the log, and then at its end.
"""

import json
from pathlib import Path

from lifeledger import Campaign
from lifeledger.events.catalog import EVENTS
from lifeledger.events.parse import parse_line

LOG = Path(__file__).with_name("format-1.jsonl")


def promised(now, then):
    """Leaves out the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: promised(now[name], then[name]) for name in now if name in then}
    return now


def test_the_log_opens_to_the_state_that_it_always_had():
    campaign, then = Campaign(LOG), json.loads(LOG.with_suffix(".json").read_text("utf-8"))
    now = campaign.state()
    assert list(now["creatures"]) == list(then["creatures"])
    assert promised(now, then) == then
    assert campaign.check() == []


def test_the_log_has_every_type_of_event():
    assert {parse_line(line).type for line in LOG.read_bytes().splitlines()} == set(EVENTS)
