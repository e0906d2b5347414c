"""Keeps docs/rules.md true."""

import re

from docs.rules_tables import PAGE, refreshed
from lifeledger.events.settings import Settings
from tests.ledger import problems


def test_the_generated_parts_are_current():
    assert PAGE.read_text("utf-8") == refreshed(), "run `make reference`"


def test_the_examples_are_one_good_log():
    examples = re.findall(r"^```json\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S)
    assert examples
    assert problems(*examples) == {}


def test_every_setting_is_on_the_page():
    page = PAGE.read_text("utf-8")
    assert [name for name in Settings.model_fields if not re.search(f'[`"]{name}[`"]', page)] == []
