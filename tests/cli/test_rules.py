import json

from tests.ledger import RIAND


def test_each_ruling_is_marked(campaign, cli):
    bridge = campaign(RIAND)
    printed = " ".join(cli(bridge, "rules").stdout.split())
    rulings = [ruling for section in bridge.rules() for ruling in section.rulings]
    assert "Paladins and rangers are warriors." in rulings
    assert [ruling for ruling in rulings if f"Ruling: {ruling}" not in printed] == []
    assert "full attack +2 +2 +3 -2" in printed


def test_the_book_follows_a_change_of_rules(campaign, cli):
    bridge = campaign(RIAND, {"type": "rules", "set": {"condition_bands": {"scratched": 90}}})
    [section] = json.loads(cli(bridge, "rules", "hidden", "hit", "points", "--json").stdout)
    assert list(section) == ["key", "title", "paragraphs", "rulings", "tables"]
    assert section["tables"][0]["rows"][:2] == [["unhurt", 100], ["scratched", 90]]


def test_an_unknown_topic_is_bad_usage(campaign, cli):
    result = cli(campaign(RIAND), "rules", "psionics")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "no rule speaks of 'psionics'" in result.stderr
