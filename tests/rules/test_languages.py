import pytest

from tests.ledger import replay
from tests.rules.logs import (
    conflict,
    hit,
    level,
    line,
    pip,
    riand,
    under,
)

MAP = line("handout", title="Map", text="North, by the old well at dusk")
START = (pip(read_languages=40), MAP)


def read(d100=40, **fields):
    return line("read", **{"who": "Pip", "handout": "map", "d100": d100, "hint_roll": 2} | fields)


def known(*log):
    timeline = replay(*log)
    assert timeline.problems == []
    return timeline.state.handouts["map"].known


def test_a_success_gives_2d4_plus_the_level_in_hints_and_a_failure_none():
    assert known(*START, read(40)) == "nor"
    assert known(*START, level(who="Pip"), read(40, hint_roll=4)) == "northb"
    assert known(*START, read(40, hint_roll=None)) == "northb"
    assert known(*START, read(41, letters="no")) == ""


def test_the_event_can_say_which_letters():
    assert known(*START, read(letters=["W", "e", "k"])) == "wek"
    assert "gives 3 hints" in conflict(*START, read(letters="north"))


def test_hints_go_to_letters_not_yet_known_and_stop_with_the_text():
    reveal = line("reveal", handout="Map", letters="oZh")
    assert known(*START, reveal, read()) == "ohnrt"
    assert known(pip(read_languages=40), MAP | {"text": "No, no!"}, read()) == "no"


@pytest.mark.parametrize("first", [1, 100])
def test_each_thief_gets_one_try_even_by_force(first):
    assert "one try" in conflict(*START, read(first), read(force=True))
    assert known(*START, pip("Tam", read_languages=40), read(first), read(who="Tam"))


def test_only_a_thief_who_is_up_can_try():
    assert "no thief" in conflict(riand(read_languages=99), MAP, read(who="Riand"))
    assert known(riand(read_languages=99), MAP, read(who="Riand", force=True)) == "no"
    assert "unconscious" in conflict(*START, hit(8, target="Pip"), read())


def test_no_thief_reads_a_magical_handout_but_the_gm_can_reveal_it():
    scroll = (pip(read_languages=99), MAP | {"magical": True})
    assert "magical" in conflict(*scroll, read(force=True))
    assert known(*scroll, line("reveal", handout="Map", letters="dusk")) == "dusk"


def test_with_hints_off_a_read_has_no_result():
    assert known(under("dustin"), *START, read()) == ""


def test_a_title_belongs_to_one_handout():
    assert "already" in conflict(MAP, MAP)
    assert "did you mean 'Map'" in conflict(*START, read(handout="Mapp"))
