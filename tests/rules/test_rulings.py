import pytest

from tests.rules.logs import (
    after,
    conflict,
    hit,
    orc,
    poison,
    riand,
    rounds,
    ruling,
)


def test_a_ruling_sets_numbers_and_the_status_follows():
    ruled = after(riand(), hit(32), ruling(hp=5, lp=2, lp_lost=4, bleeding=False))
    assert (ruled.pools, ruled.status, ruled.bleeding) == ((5, 2, 10), "up", False)
    assert after(riand(), ruling(lp_lost=14)).status == "dead"
    assert after(orc(), ruling("Orc", hp=0), who="Orc").status == "dead"


@pytest.mark.parametrize("status", ["dead", "shock", "unconscious", "helpless", "up"])
def test_a_ruling_sets_a_status_that_lasts(status):
    assert after(riand(), poison(9, shock=100), ruling(status=status), rounds(3)).status == status


def test_a_ruling_can_keep_the_fallen_awake_or_start_bleeding():
    assert after(riand(), hit(29), ruling(status="down")).status == "down"
    assert after(riand(), ruling(lp=9, bleeding=True), rounds(3)).lp == 7


def test_only_a_ruling_that_sets_the_status_brings_back_the_dead():
    slain = (riand(), hit(99))
    assert after(*slain, ruling(hp=3, lp_lost=0)).status == "dead"
    assert after(*slain, ruling(hp=3, lp_lost=0, status="up")).pools == (3, 0, 14)
    assert "still mean death" in conflict(*slain, ruling(hp=3, status="up"))


@pytest.mark.parametrize(
    "fields",
    [{"hp": 30}, {"hp": -1}, {"hp": 3, "lp": 15}, {"lp_lost": 15}, {"hp": 0, "status": "up"}],
)
def test_a_ruling_that_cannot_be_is_refused_whole(fields):
    assert "Riand" in conflict(riand(), ruling(**fields))
