"""Keeps docs/rules.md true. `python -m tests.rules.test_manual` rewrites its generated parts."""

import re
from pathlib import Path

from lifeledger.events.settings import Settings
from lifeledger.projections.rule_tables import written
from lifeledger.projections.rulebook import chapters
from lifeledger.rules.house_tables import PRESETS
from tests.ledger import problems

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.S)


def presets():
    yield ["setting", *(f"`{name}`" for name in PRESETS)]
    for setting in PRESETS["combined"]:
        yield [f"`{setting}`", *(written(preset[setting]) for preset in PRESETS.values())]


def rulings():
    yield ["rule", "ruling", "only with"]
    for chapter in chapters():
        for ruling in chapter.rulings:
            conditions = (each.replace("|", " or ") for each in chapter.when + ruling.when)
            yield [chapter.title, ruling.text, ", ".join(f"`{each}`" for each in conditions)]


def table(name):
    headings, *rows = {"presets": presets, "rulings": rulings}[name]()
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, ["---"] * len(headings), *rows))


def current():
    return GENERATED.sub(lambda part: part[1] + table(part[2]) + part[3], PAGE.read_text("utf-8"))


def test_the_generated_parts_are_current():
    assert PAGE.read_text("utf-8") == current(), "run `python -m tests.rules.test_manual`"


def test_the_examples_are_one_good_log():
    examples = re.findall(r"^```json\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S)
    assert examples
    assert problems(*examples) == {}


def test_every_setting_is_on_the_page():
    page = PAGE.read_text("utf-8")
    assert [name for name in Settings.model_fields if not re.search(f'[`"]{name}[`"]', page)] == []


if __name__ == "__main__":
    PAGE.write_text(current(), "utf-8")
