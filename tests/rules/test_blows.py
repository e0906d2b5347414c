import pytest

from lifeledger.rules.outcomes import Strike
from tests.rules.logs import (
    DUEL,
    attack,
    backstab,
    conflict,
    dealt,
    effect,
    fight,
    hit,
    orc,
    outcomes,
    pip,
    riand,
    stance,
    swing,
    under,
)


def armed(*weapons, **sheet):
    return riand(weapons=list(weapons), **sheet)


def strike(*log):
    return outcomes(Strike, *log)[-1]


@pytest.mark.parametrize(
    ("ac", "d20", "modifier", "lands"),
    [
        (4, 15, 0, True),
        (4, 14, 0, False),
        (4, 13, 2, True),
        (-10, 20, -9, True),
        (10, 1, 99, False),
    ],
)
def test_an_attack_lands_at_thac0_less_ac_and_on_20_but_never_on_1(ac, d20, modifier, lands):
    assert dealt(riand(), orc(ac=ac), attack(d20, modifier=modifier)) == 4 * lands


@pytest.mark.parametrize(
    ("classes", "thac0"),
    [
        ({}, 20),
        ({"ranger": 7}, 14),
        ({"cleric": 3}, 20),
        ({"druid": 4}, 18),
        ({"thief": 3}, 19),
        ({"mage": 7}, 18),
        ({"mage": 4, "fighter": 3}, 18),
    ],
)
def test_a_characters_thac0(classes, thac0):
    assert strike(riand(classes=classes), orc(), attack(9)).attack.thac0 == thac0


@pytest.mark.parametrize(
    ("hd", "thac0"),
    [
        ("1/2", 20),
        ("1-1", 20),
        (1, 19),
        ("2+2", 19),
        ("2+3", 17),
        (4, 17),
        (12, 9),
        (16, 5),
        (30, 5),
    ],
)
def test_a_monsters_thac0(hd, thac0):
    assert strike(riand(), orc(hd=hd), attack(9, by="Orc", target="Riand")).attack.thac0 == thac0


def test_damage_on_an_event_is_final():
    boosted = (armed("long sword +2", str=18), orc(), fight(), stance("full-attack"))
    assert dealt(*boosted, swing(damage=3, bonus=5)) == 3
    assert dealt(*boosted, swing(8, damage=0)) == 0


def test_a_roll_takes_the_multiplier_then_bonus_stance_and_effects():
    boosted = (pip(), orc(), fight(), stance("full-attack", who="Pip"))
    stab = backstab(target="Orc", roll=5, bonus=1)
    assert dealt(*boosted, effect("prayer", who="Pip", damage=4), stab) == 10 + 1 + 2 + 4


def test_a_roll_deals_at_least_1():
    assert dealt(*DUEL, swing(2, bonus=-5)) == 1


@pytest.mark.parametrize(
    ("named", "size", "dice"),
    [
        ({}, "medium", "1d8"),
        ({}, "large", "1d12"),
        ({}, "gargantuan", "1d12"),
        ({"weapon": "Dagger"}, "small", "1d4"),
        ({"weapon": "two-handed sword"}, "huge", "3d6"),
        ({"weapon": "dagger", "dice": "2d6"}, "large", "2d6"),
    ],
)
def test_dice_are_the_events_then_the_named_weapons_then_the_first(named, size, dice):
    assert strike(armed("long sword", "dagger"), orc(size=size), swing(2, **named)).dice == dice


def test_a_monster_uses_its_first_attack_unless_another_is_named():
    beast = (riand(), orc(dice=None, attacks=["1d3", {"name": "bite", "dice": "2d4"}]))
    assert strike(*beast, hit(2, by="Orc")).dice == "1d3"
    assert strike(*beast, hit(2, by="Orc", weapon="bite")).dice == "2d4"


def test_a_weapon_with_no_dice_of_its_own_uses_the_sheets():
    assert strike(armed("Grandmother", dice="1d10"), orc(), swing(2)).dice == "1d10"


def test_kind_and_missile_default_to_the_weapons():
    archer = (armed("long bow"), orc())
    shot, clubbed = (
        strike(*archer, swing(2)),
        strike(*archer, swing(2, kind="blunt", missile=False)),
    )
    assert (shot.kind, shot.missile, clubbed.kind, clubbed.missile) == (
        "piercing",
        True,
        "blunt",
        False,
    )


@pytest.mark.parametrize(
    ("strength", "to_hit", "to_damage"),
    [
        (1, -5, -4), (3, -3, -1), (7, -1, 0), (15, 0, 0), (16, 0, 1), (17, 1, 1), (18, 1, 2),
        ("18/50", 1, 3), ("18/51", 2, 3), ("18/90", 2, 4), ("18/99", 2, 5), ("18/00", 3, 6),
        (19, 3, 7), (25, 7, 14),
    ],
)  # fmt: skip
def test_strength_and_the_weapon_add_to_melee(strength, to_hit, to_damage):
    start = (armed("long sword +1", str=strength, dex=18), orc(ac=8))
    assert dealt(*start, attack(10 - to_hit, roll=8)) == 8 + to_damage + 1
    assert dealt(*start, attack(9 - to_hit, roll=8)) == 0
    assert dealt(*start, swing(8, bonus=0)) == 8


def test_dexterity_aims_a_missile_and_strength_adds_nothing():
    start = (armed("sling", str=18, dex=17), orc())
    assert [dealt(*start, attack(d20)) for d20 in (6, 7)] == [0, 4]


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        (["dagger", "long sword +2"], "long sword"),
        (["dagger", "long sword +2"], "Long Sword +2"),
        (["long sword", "long sword +2"], "long sword +2"),
        (["dagger"], "long sword +2"),
        ([{"name": "long sword +2"}], None),
    ],
)
def test_a_weapons_plus_counts_however_it_is_named(sheet, named):
    blow = strike(armed(*sheet), orc(), swing(4, weapon=named))
    assert (blow.damage, blow.dice) == (6, "1d8")


def test_a_campaign_can_add_a_weapon_and_an_unknown_one_needs_its_dice():
    own = under(weapons={"Eel Spear": {"dice": "1d6+1", "kind": "piercing"}})
    assert strike(own, *DUEL, swing(2, weapon="eel spear")).dice == "1d6+1"
    assert "did you mean 'long sword'" in conflict(*DUEL, swing(2, weapon="long swrod"))
    assert dealt(*DUEL, swing(2, weapon="chair", dice="1d4")) == 2


def test_an_attack_with_no_roll_deals_the_average_as_an_estimate():
    blow = strike(armed("long sword", str=17), orc(), attack(15, roll=None))
    assert (blow.damage, blow.dealt.estimate) == (4 + 1, True)
    assert not strike(*DUEL, attack(15)).dealt.estimate
    assert "dice are unknown" in conflict(*DUEL, attack(15, roll=None))
    assert dealt(*DUEL, attack(2, roll=None)) == 0


@pytest.mark.parametrize(
    ("thief", "times"), [(1, 2), (4, 2), (5, 3), (8, 3), (9, 4), (12, 4), (13, 5), (30, 5)]
)
def test_the_backstab_multiplier(thief, times):
    stabber = pip(classes={"mage": 20, "thief": thief})
    assert dealt(stabber, orc(), backstab(target="Orc", roll=3)) == 3 * times


def test_only_a_thief_backstabs_and_anyone_forced_to_doubles():
    start, stab = (pip(classes={"bard": 13}), orc()), backstab(target="Orc", roll=3)
    assert "no thief" in conflict(*start, stab)
    assert dealt(*start, stab | {"force": True}) == 6
