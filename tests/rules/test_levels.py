import pytest

from tests.ledger import replay
from tests.rules.logs import (
    after,
    attack,
    conflict,
    dealt,
    drain,
    hit,
    level,
    line,
    orc,
    pip,
    restoration,
    riand,
    under,
)


def test_a_level_adds_its_gain_to_current_and_maximum_hit_points():
    grown = after(riand(), hit(10), level(1))
    assert (grown.hp, grown.hp_max) == (19 + 5 + 2, 29 + 5 + 2)


def test_a_level_with_no_roll_takes_the_average():
    assert after(under("classic"), riand(), level()).hp_max == 29 + 5 + 2


def test_a_multiclass_character_says_which_class():
    elf = riand(classes={"fighter": 1, "mage": 1})
    assert "fighter or mage" in conflict(elf, level(4))
    assert after(elf, level(4, class_="mage")).hp_max == 29 + 3


def test_a_written_thac0_moves_with_the_level():
    start = (riand(thac0=15), orc())
    assert dealt(*start, attack(4)) == 0
    assert dealt(*start, level(5), attack(4)) == 4


@pytest.mark.parametrize(
    ("known", "left"),
    [
        ([riand(), level(10)], 29),
        ([riand(hp=None, base_rolls=[4, 4], rolls=[6, 10])], 16),
        ([riand()], 29 - 7),
    ],
    ids=["gained in play", "rolled on the sheet", "the average"],
)
def test_a_drain_takes_the_hit_points_that_the_level_gave(known, left):
    drained = after(*known, drain())
    assert (drained.hp, drained.hp_max) == (left, left)


def test_a_drain_leaves_experience_halfway_through_the_new_level():
    veteran = riand(classes={"fighter": 5}, xp=21400)
    assert after(veteran, drain()).xp == 12000
    assert after(veteran, drain(2)).xp == 6000


def test_draining_the_last_level_kills():
    assert after(riand(), drain()).status == "up"
    assert after(riand(), drain(2)).status == "dead"
    assert after(riand(classes={}), drain()).status == "dead"


def test_a_drain_takes_a_monsters_hit_dice():
    assert after(orc(hd=5), drain(target="Orc"), who="Orc").hp_max == 40
    assert after(orc(hd=5), drain(5, target="Orc"), who="Orc").status == "dead"


@pytest.mark.parametrize("preset", ["combined", "dustin", "golandor", "classic"])
def test_a_restoration_returns_one_drained_level_under_any_rules(preset):
    start = (under(preset), riand(classes={"fighter": 5}, xp=21400))
    assert after(*start, drain(2), restoration()) == after(*start, drain())
    assert after(*start, drain(2), restoration(), restoration(), restoration()) == after(*start)


@pytest.mark.parametrize(
    ("name", "at_2", "at_11", "at_13"),
    [
        ("fighter", 2000, 750_000, 1_250_000),
        ("paladin", 2250, 900_000, 1_500_000),
        ("invoker", 2500, 375_000, 1_125_000),
        ("cleric", 1500, 675_000, 1_125_000),
        ("druid", 2000, 200_000, 750_000),
        ("bard", 1250, 220_000, 660_000),
    ],
)
def test_experience_starts_at_the_least_that_the_level_needs(name, at_2, at_11, at_13):
    assert [after(riand(classes={name: n})).xp for n in (2, 11, 13)] == [at_2, at_11, at_13]


def test_experience_is_split_by_share_and_then_among_classes():
    party = (riand(xp=0, classes={"fighter": 1, "mage": 1}), pip(share=0.5), orc(side="party"))
    stage = replay(*party, line("xp", amount=900)).state.stage
    assert (stage["riand"].xp, stage["pip"].xp) == ({"fighter": 300, "mage": 300}, {"thief": 300})


@pytest.mark.parametrize(
    ("before", "who"),
    [([line("leave", who="Riand")], None), ([hit(99)], None), ([], ["Pip"])],
    ids=["absent", "dead", "not named"],
)
def test_experience_goes_to_those_named_or_the_living_party_on_stage(before, who):
    assert (
        after(riand(), pip(), orc(), *before, line("xp", amount=900, who=who), who="Pip").xp == 900
    )
