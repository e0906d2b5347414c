import pytest

from lifeledger.errors import Refused
from tests.rules.logs import (
    after,
    attack,
    backstab,
    bandage,
    change,
    damage,
    dealt,
    heal,
    hit,
    orc,
    pip,
    riand,
    rounds,
    tend,
    under,
    update,
)

ANDREW = (under("golandor"), riand(hp=12, con=15, lp=3), orc(), pip())


def blow(**fields):
    return hit(**{"by": "Orc"} | fields)


def test_life_points_equal_con_whatever_the_sheet_says():
    assert (after(*ANDREW).pools, after(*ANDREW).lp_lost) == ((12, 15, 15), 0)


def test_sir_andrew_takes_3_and_then_7():
    assert after(*ANDREW, blow(roll=3)).pools == (9, 15, 15)
    assert after(*ANDREW, blow(roll=3), blow(roll=7)).pools == (2, 8, 15)


@pytest.mark.parametrize(
    ("fields", "lp_cost"),
    [
        ({"roll": 4}, 0),
        ({"roll": 5}, 5),
        ({"roll": 4, "bonus": 5}, 0),
        ({"roll": 5, "bonus": 5}, 10),
        ({"roll": 4, "damage": 9}, 0),
        ({"damage": 4}, 0),
        ({"damage": 5}, 5),
        ({"roll": 4, "dice": "1d4+4"}, 0),
        ({"roll": 5, "dice": "1d4+4"}, 5),
        ({"roll": 4, "weapon": "mace"}, 4),
    ],
)
def test_a_blow_is_heavy_when_its_dice_show_more_than_half(fields, lp_cost):
    assert after(*ANDREW, blow(**fields)).lp == 15 - lp_cost


def test_attacks_and_backstabs_are_tested_before_multipliers_and_spells_not_at_all():
    assert after(*ANDREW, attack(20, by="Orc", target="Riand", roll=5)).lp == 10
    assert after(*ANDREW, backstab(roll=3, shock=100)).pools == (6, 15, 15)
    assert after(*ANDREW, backstab(roll=4, shock=100)).pools == (4, 7, 15)
    assert after(*ANDREW, damage(11, by="Orc")).pools == (1, 15, 15)


def test_by_the_other_reading_the_final_damage_is_tested():
    reading = (*ANDREW, change(heavy_test="damage"))
    assert after(*reading, blow(roll=3, bonus=2)).lp == 10
    assert after(*reading, blow(roll=5, bonus=-1)).lp == 15


def test_a_blow_of_unknown_dice_is_not_recorded_and_in_a_replay_costs_hit_points_only(campaign):
    with pytest.raises(Refused, match="dice"):
        campaign(*ANDREW).record(hit(9))
    state = campaign(*ANDREW, hit(9)).state()
    assert "undecidable" in state["problems"][0]["message"]
    assert (state["creatures"]["Riand"]["hp"], state["creatures"]["Riand"]["lp"]) == (3, 15)
    assert dealt(*ANDREW, hit(9, target="Orc")) == 9


def test_hit_points_stop_at_0_and_bleeding_starts_there():
    assert after(*ANDREW, damage(99)).pools == (0, 15, 15)
    assert [after(*ANDREW, damage(12), rounds(n)).lp for n in (1, 2, 30)] == [15, 14, -14]
    assert not after(*ANDREW, blow(roll=8)).bleeding


def test_the_only_death_is_at_minus_con_even_with_hit_points_to_spare():
    assert after(*ANDREW, damage(12), rounds(99)).pools == (0, -15, 15)
    sturdy = (*ANDREW, update(hp=90))
    assert after(*sturdy, blow(damage=29)).status == "up"
    slain = after(*sturdy, blow(damage=40))
    assert (slain.pools, slain.status) == ((50, -15, 15), "dead")


@pytest.mark.parametrize(
    ("aid", "pools"),
    [(heal(3, level=1), (3, 5, 15)), (tend(3, pool="hp"), (3, 5, 15)), (bandage(), (0, 2, 15))],
)
def test_any_aid_stops_the_bleeding_and_healing_goes_to_both_pools(aid, pools):
    assert after(*ANDREW, blow(damage=13), aid, rounds(5)).pools == pools
