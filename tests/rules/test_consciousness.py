import pytest

from lifeledger.rules.consciousness import check_due
from lifeledger.rules.outcomes import Check
from tests.ledger import replay
from tests.rules.logs import (
    after,
    backstab,
    bandage,
    con_check,
    conflict,
    damage,
    heal,
    hit,
    line,
    outcomes,
    pip,
    riand,
    rounds,
    troll,
    under,
)

FALLEN = (under("golandor", dying="negative-con"), riand(), hit(30))
MOVE = line("move", who="Riand")


def due(*log):
    state = replay(*log).state
    return check_due(state, state.stage["riand"])


@pytest.mark.parametrize(("ended", "needed"), [(1, 16), (2, 15), (5, 12)])
def test_the_check_is_con_less_the_rounds_bled(ended, needed):
    assert after(*FALLEN, rounds(ended), con_check(needed)).status == "down"
    assert after(*FALLEN, rounds(ended), con_check(needed + 1)).status == "unconscious"


def test_rounds_bled_before_dropping_or_after_a_bandage_do_not_count():
    walking = (under(con_check=True), riand(), pip(), backstab(1), rounds(5))
    assert after(*walking, hit(29), con_check(16)).status == "down"
    assert after(*FALLEN, bandage(), rounds(5), con_check(16)).status == "down"


@pytest.mark.parametrize("dying", ["life-pool", "heavy-blows", "negative-con", "minus-ten"])
def test_the_check_is_allowed_at_exactly_0_under_every_system(dying):
    start = (under(dying=dying, con_check=True), riand())
    assert after(*start, damage(29), con_check(16)).status == "down"


def test_a_pass_lasts_and_a_new_check_is_due_each_round():
    assert after(*FALLEN, con_check(1), hit(1), rounds(3)).status == "down"
    assert due(*FALLEN)
    assert not due(*FALLEN, con_check(1))
    assert due(*FALLEN, con_check(1), rounds())
    assert not due(*FALLEN, con_check(20), rounds())


@pytest.mark.parametrize("failure", [con_check(20), MOVE])
def test_after_a_failure_or_a_move_there_are_no_checks_until_above_0(failure):
    out = (*FALLEN, con_check(1), failure)
    assert after(*out).status == "unconscious"
    assert "no more checks" in conflict(*out, heal(1), con_check(1))
    assert after(*out, heal(2), hit(1), con_check(16)).status == "down"


def test_a_check_above_0_is_a_conflict():
    assert "above 0" in conflict(under("golandor"), riand(), con_check(1, force=True))


def test_only_the_up_and_the_down_can_move():
    assert after(under("golandor"), riand(), MOVE).status == "up"
    assert "cannot move" in conflict(*FALLEN, MOVE)


def test_a_plain_monster_is_not_kept_awake_nor_said_to_have_failed():
    log = (under(con_check=True), troll(con=18), hit(30, target="Troll"), con_check(1, who="Troll"))
    assert after(*log, who="Troll").status == "unconscious"
    assert outcomes(Check, *log) == []
