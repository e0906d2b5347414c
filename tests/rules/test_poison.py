import pytest

from lifeledger.rules.outcomes import Notice
from tests.rules.logs import (
    after,
    line,
    outcomes,
    poison,
    riand,
    rounds,
    tend,
    under,
)

NEUTRALIZE = line("neutralize", target="Riand")


def test_poison_skips_hit_points_and_starts_no_bleeding():
    assert after(riand(), poison(16), rounds(5)).pools == (29, 0, 12)
    assert after(under(poison_bleeds=True), riand(), poison(3), rounds(5)).lp == 7


def test_under_heavy_blows_poison_goes_to_hit_points():
    poisoned = after(under("golandor"), riand(), poison(20, shock=100))
    assert (poisoned.pools, poisoned.status) == ((9, 16, 16), "up")


@pytest.mark.parametrize(
    ("reading", "most_for_a_faint"),
    [("half-of-maximum", 6), ("none-left", 13), ("half-permanent", 20)],
)
def test_a_failed_system_shock_is_a_faint_or_shock(reading, most_for_a_faint):
    start = (under(poison_shock=reading), riand())
    assert after(*start, poison(most_for_a_faint, shock=96)).status == "unconscious"
    assert after(*start, poison(most_for_a_faint + 1, shock=96)).status == "shock"
    assert after(*start, poison(most_for_a_faint + 1, shock=95)).status == "up"


def test_deadly_poison_kills_unless_saved():
    assert after(riand(), poison(deadly=True)).status == "dead"
    assert after(riand(), poison(deadly=True, save={"d20": 14})).pools == (29, 14, 14)
    assert after(riand(), poison(deadly=True, save={"d20": 14}, saved=5)).lp == 9
    slow = (riand(), poison(deadly=True, onset=3))
    assert [after(*slow, rounds(n)).status for n in (2, 3)] == ["up", "dead"]


@pytest.mark.parametrize(
    ("timing", "lp"),
    [
        ({"onset": 2}, [14, 9, 9, 9, 9, 9]),
        ({"rate": 2}, [12, 10, 9, 9, 9, 9]),
        ({"onset": 2, "rate": 2}, [14, 14, 12, 10, 9, 9]),
    ],
)
def test_a_dose_may_wait_and_then_come_at_a_rate(timing, lp):
    assert after(riand(), poison(5, **timing)).lp == 14
    assert [after(riand(), poison(5, **timing), rounds(n)).lp for n in range(1, 7)] == lp


def test_the_shock_roll_counts_once_when_the_first_points_land():
    slow = (riand(), poison(12, onset=1, rate=2, shock=100))
    assert [after(*slow, rounds(n)).status for n in (1, 2, 9)] == [
        "up",
        "unconscious",
        "unconscious",
    ]
    assert after(*slow, rounds(2), line("wake", who="Riand"), rounds(9)).status == "up"


@pytest.mark.parametrize("timing", [{}, {"onset": 2}, {"onset": 1, "rate": 1}])
def test_a_missing_shock_roll_is_asked_for_once(timing):
    notices = outcomes(Notice, riand(), poison(3, **timing), rounds(9))
    assert [each.number for each in notices if each.topic == "shock due"] == [95]


def test_neutralizing_ends_only_what_is_still_to_come():
    assert after(riand(), poison(9, rate=1), rounds(3), NEUTRALIZE, rounds(9)).lp == 11


@pytest.mark.parametrize(
    ("doses", "condition"),
    [
        ([poison(1)], "unhurt"),
        ([poison(2)], "good"),
        ([poison(1), poison(1)], "good"),
        ([poison(9, rate=1), rounds(1)], "unhurt"),
        ([poison(9, rate=1), rounds(2)], "good"),
        ([poison(1, shock=100), line("wake", who="Riand")], "good"),
        ([poison(1), NEUTRALIZE, poison(1)], "unhurt"),
        ([poison(2), tend(2), poison(1)], "unhurt"),
        ([poison(2), tend(1), poison(1)], "good"),
    ],
)
def test_poison_goes_unnoticed_until_it_does_more_than_1_or_changes_status(doses, condition):
    assert after(riand(), *doses).condition == condition


def test_unnoticed_poison_is_hidden_in_hit_points_too():
    poisoned = after(under("golandor"), riand(), poison(1))
    assert (poisoned.hp, poisoned.condition) == (28, "unhurt")
