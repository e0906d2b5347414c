import pytest

from tests.ledger import creatures
from tests.rules.logs import (
    DUEL,
    after,
    conflict,
    effect,
    heal,
    hit,
    line,
    orc,
    pip,
    poison,
    raise_dead,
    rest,
    restoration,
    riand,
    tend,
    under,
)


@pytest.mark.parametrize("dying", ["life-pool", "heavy-blows", "negative-con", "minus-ten"])
@pytest.mark.parametrize("aid", [heal(99, level=9), tend(99, pool="hp"), rest(99)])
def test_nothing_heals_past_a_maximum(dying, aid):
    start = (under(dying=dying), riand())
    assert after(*start, hit(5, dice="1d8"), aid) == after(*start)


@pytest.mark.parametrize(
    ("con", "days", "bed", "gained"),
    [
        (16, 8, False, 8),
        (16, 6, True, 18),
        (16, 15, True, 45 + 4),
        (18, 7, True, 25),
        (3, 7, True, 21),
    ],
)
def test_rest_gives_1_a_day_and_in_bed_3_and_a_weekly_bonus(con, days, bed, gained):
    assert after(riand(con=con, hp=90), hit(80), rest(days, bed=bed)).hp == 10 + gained


def test_rest_gives_1_life_point_a_day_in_bed_or_not():
    assert after(riand(), poison(9), rest()).lp == 6
    assert after(riand(), poison(9), rest(3, bed=True)).lp == 8
    assert after(under("golandor"), riand(), hit(8, dice="1d8"), rest(3)).pools == (24, 11, 16)


def test_rest_is_for_those_named_or_the_living_party_present_or_not():
    hurt = (riand(), orc(), orc("Dog", side="party"), *(hit(5, target=n) for n in ("Orc", "Dog")))
    leave, join = (line(move, who="Riand") for move in ("leave", "join"))
    rested = creatures(*hurt, hit(5), leave, rest(2), join)
    assert {name: each["hp"] for name, each in rested.items()} == {
        "Riand": 26,
        "Orc": 45,
        "Dog": 47,
    }
    assert after(*hurt, hit(5), rest(who=["Dog"])).hp == 24
    assert after(riand(), hit(99), rest()).hp == 0


def test_nobody_rests_in_a_fight_or_while_one_of_the_party_bleeds_or_has_poison_to_come():
    assert "fight" in conflict(*DUEL, rest())
    assert "bleeds" in conflict(riand(), pip(), hit(32), rest(who=["Pip"]))
    assert "bleeds" in conflict(orc(lp=9, side="party"), hit(51, target="Orc"), rest())
    assert "poison" in conflict(riand(), poison(3, onset=9), line("leave", who="Riand"), rest())
    assert after(riand(), orc(lp=9), hit(51, target="Orc"), hit(5), rest()).hp == 25


def test_rest_outlasts_timed_effects_only():
    effects = (effect("bless", rounds=6, ac=-1), effect("curse", ac=3))
    assert after(riand(), *effects, rest()).ac == 13


@pytest.mark.parametrize(
    ("dying", "pools", "lost"),
    [
        ("life-pool", (1, 1, 1), 12),
        ("heavy-blows", (1, 1, 15), 0),
        ("negative-con", (1, None, None), None),
        ("minus-ten", (1, None, None), None),
    ],
)
def test_the_raised_have_1_hit_point(dying, pools, lost):
    raised = after(under(dying=dying), riand(), hit(99, dice="1d8"), raise_dead())
    assert (raised.pools, raised.lp_lost, raised.status) == (pools, lost, "up")
    assert (raised.hp_max, raised.bleeding) == (29, False)


def test_being_raised_costs_1_con():
    raised = (riand(), hit(99), raise_dead())
    assert after(under(dying="negative-con"), *raised, hit(99)).hp == -15
    assert after(*raised, restoration()).pools == (1, 13, 13)
