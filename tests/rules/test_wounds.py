import pytest

from tests.rules.logs import (
    after,
    attack,
    backstab,
    damage,
    dealt,
    heal,
    hit,
    orc,
    pip,
    poison,
    rest,
    riand,
    ruling,
    tend,
    under,
)


def sturdy(**sheet):
    """With 100 hit points, a point of damage is 1%."""
    return riand(hp=100, lp=500, **sheet)


@pytest.mark.parametrize(
    ("race", "con", "cells"),
    [
        ("human", 1, (9, 19, 30, 47, 60)),
        ("human", 5, (18, 25, 36, 54, 64)),
        ("human", 6, (22, 27, 39, 53, 65)),
        ("half-elf", 16, (62, 66, 81, 89, 94)),
        ("halfling", 10, (41, 47, 58, 71, 79)),
        ("dwarf", 25, (66, 71, 84, 94, 99)),
        ("elf", 10, (31, 42, 53, 68, 79)),
        ("elf", 19, (48, 62, 75, 89, 98)),
    ],
)
def test_a_blow_leaves_the_highest_tier_that_it_reaches(race, con, cells):
    tiers = [[], ["light"], ["major"], ["serious"], ["critical"], ["life-threatening"]]
    sheet = sturdy(race=race, con=con)
    assert [after(sheet, hit(cell - 1)).tiers for cell in cells] == tiers[:-1]
    assert [after(sheet, hit(cell)).tiers for cell in cells] == tiers[1:]


def test_the_whole_damage_counts_and_each_blow_keeps_its_kind():
    blows = (hit(62, weapon="mace"), hit(70, kind="Slashing"), backstab(85))
    assert after(sturdy(), pip(), *blows).wounds == [
        {"tier": "light", "kind": "blunt"},
        {"tier": "major", "kind": "slashing"},
        {"tier": "serious", "kind": None},
    ]


def test_only_a_weapon_blow_on_a_survivor_with_con_wounds():
    assert after(sturdy(), damage(99), poison(99)).wounds == []
    assert after(riand(), hit(99)).wounds == []
    assert after(orc(), hit(49, target="Orc"), who="Orc").wounds == []
    assert after(orc(con=10), hit(25, target="Orc"), who="Orc").tiers == ["major"]
    assert after(under(wounds="off"), sturdy(), hit(99)).wounds == []


def test_by_total_there_is_one_wound_for_all_that_is_missing():
    start = (under(wounds="total"), sturdy(), hit(40), hit(22))
    assert after(*start).tiers == ["light"]
    assert after(*start, hit(20)).tiers == ["serious"]


@pytest.mark.parametrize("aid", [heal(1, level=1), tend(1), rest()])
def test_wounds_close_only_when_aid_leaves_the_creature_whole(aid):
    nearly = (sturdy(), hit(70), poison(2), heal(70))
    assert after(*nearly, aid).tiers == ["major"]
    assert after(*nearly, aid, aid).tiers == []
    assert after(*nearly, ruling(lp=500)).tiers == ["major"]


def test_a_campaign_can_give_a_race_its_own_chart():
    own = under(wound_charts={"dwarf": {"light": [5] * 18}})
    assert after(own, sturdy(race="dwarf"), hit(5), hit(90)).tiers == ["light", "light"]


@pytest.mark.parametrize(("cumulative", "ac"), [(True, 14), (False, 12)])
def test_wounds_have_effects_only_if_the_campaign_says(cumulative, ac):
    tiers = {"light": {"ac": 1}, "major": {"ac": 2}}
    own = under(
        wound_effects={"blunt": {t: e | {"cumulative": cumulative} for t, e in tiers.items()}}
    )
    blows = [sturdy(), *(hit(n, kind="blunt") for n in (62, 66, 62)), hit(66, kind="piercing")]
    assert after(own, *blows).ac == ac
    assert after(*blows).ac == 10


def test_a_wounds_effect_reaches_attack_damage_and_saves():
    own = under(wound_effects={"any": {"light": {"attack": -1, "damage": -2, "save": -3}}})
    start = (own, sturdy(), orc(), hit(62))
    assert [dealt(*start, attack(d20)) for d20 in (9, 10)] == [0, 2]
    assert after(*start, damage(8, save={"d20": 19})).hp == 30
