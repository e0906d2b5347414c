import pytest

from tests.rules.logs import (
    after,
    backstab,
    bandage,
    heal,
    hit,
    pip,
    poison,
    riand,
    rounds,
    tend,
    under,
)

pytestmark = pytest.mark.parametrize(
    ("dying", "floor"), [("negative-con", -16), ("minus-ten", -10)]
)


def test_hit_points_go_below_zero_and_stop_at_death(dying, floor):
    start = (under(dying=dying), riand())
    assert after(*start, hit(28 - floor)).status == "unconscious"
    slain = after(*start, hit(99))
    assert (slain.pools, slain.lp_lost) == ((floor, None, None), None)
    assert (slain.status, slain.bleeding) == ("dead", False)


def test_bleeding_starts_at_0_and_costs_hit_points(dying, floor):
    fallen = (under(dying=dying), riand(bleed_rate=3), hit(29))
    assert [after(*fallen, rounds(n)).hp for n in (1, 2, 99)] == [0, -3, floor]


@pytest.mark.parametrize(("aid", "hp"), [(heal(2), -3), (tend(2, pool="lp"), -3), (bandage(), -5)])
def test_any_aid_stops_the_bleeding_until_the_next_damage(dying, floor, aid, hp):
    helped = (under(dying=dying), riand(), hit(33), rounds(2), aid)
    assert after(*helped, rounds(99)).hp == hp
    assert [after(*helped, hit(1), rounds(n)).hp for n in (1, 99)] == [hp - 1, floor]


@pytest.mark.parametrize("harm", [backstab, poison])
def test_backstab_and_poison_go_to_hit_points_with_no_system_shock(dying, floor, harm):
    start = (under(dying=dying), riand(), pip())
    assert after(*start, harm(20, shock=100)).status == "up"
    assert after(*start, harm(30), rounds(99)).hp == floor
