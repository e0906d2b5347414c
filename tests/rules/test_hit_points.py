import pytest

from tests.rules.logs import (
    DUEL,
    after,
    conflict,
    dealt,
    heal,
    hit,
    riand,
    swing,
    under,
)


def rolled(*before, **sheet):
    return after(*before, riand(**{"hp": None, "con": 10} | sheet)).hp_max


@pytest.mark.parametrize(
    ("races", "with_a_class", "peasant"),
    [
        ("human half-elf", [4, 4], [6]),
        ("elf gnome halfling", [6], [6]),
        ("dwarf dromosian garthonic", [6, 6], [4, 4]),
        ("dread", [6, 6], [6, 6]),
    ],
)
def test_each_race_has_its_base_dice(races, with_a_class, peasant):
    for race in races.split():
        thief = {"race": race, "classes": {"thief": 1}, "rolls": [6]}
        assert rolled(**thief, base_rolls=with_a_class) == sum(with_a_class) + 6
        assert rolled(race=race, classes={}, base_rolls=peasant) == sum(peasant)
        assert after(riand(race=race, classes={"thief": 1}, con=10, hp=9)).lp == sum(with_a_class)
        assert after(riand(race=race, classes={}, con=10, hp=9)).lp == sum(peasant)


def test_base_dice_take_no_con_adjustment_and_each_class_die_does():
    assert rolled(con=18, base_rolls=[3, 3], rolls=[7, 8]) == 6 + 11 + 12
    assert rolled(con=18, classes={}, base_rolls=[4]) == 4


def test_each_die_counts_as_at_least_half():
    dice = {"base_rolls": [1, 3], "rolls": [1, 6]}
    assert rolled(**dice) == 5 + 5 + 6
    assert rolled(under(minimum_half=False), **dice) == 4 + 1 + 6


def test_damage_and_healing_dice_are_never_raised():
    assert dealt(*DUEL, swing(1, dice="1d8")) == 1
    assert after(riand(), hit(9), heal(1, spell="cure light wounds")).hp == 21


def test_a_class_die_gives_at_least_1():
    assert rolled(under("classic"), con=3, rolls=[1, 2]) == 2


def test_without_the_racial_base_only_a_peasant_keeps_base_dice():
    assert rolled(under(racial_base=False), base_rolls=[4, 4], rolls=[7, 8]) == 15
    assert rolled(under(racial_base=False), classes={}, base_rolls=[5]) == 5


def test_a_multiclass_character_divides_but_keeps_the_whole_adjustment_at_first_level():
    sheet = {"classes": {"fighter": 2, "mage": 2}, "con": 17, "rolls": [7, 4, 8, 1]}
    assert rolled(under("classic"), **sheet) == (11 // 2 + 3) + 11 // 2 + 4 // 2


@pytest.mark.parametrize(
    ("name", "die", "last", "fixed"),
    [("ranger", 10, 9, 3), ("druid", 8, 9, 2), ("bard", 6, 10, 2), ("illusionist", 4, 10, 1)],
)
def test_the_dice_and_the_adjustment_stop_together(name, die, last, fixed):
    sheet = {"classes": {name: last + 2}, "con": 15, "rolls": [die] * last}
    assert rolled(under("classic"), **sheet) == (die + 1) * last + 2 * fixed


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ({"base_rolls": [5, 1], "rolls": [5, 5]}, "a d4 cannot show 5"),
        ({"base_rolls": [4], "rolls": [5, 5]}, "needs the 2 faces"),
        ({"rolls": [5, 5]}, "needs the 2 faces"),
        ({"base_rolls": [4, 4], "rolls": [5]}, "needs 2 faces"),
    ],
)
def test_faces_that_do_not_fit_the_dice_are_refused(dice, said):
    assert said in conflict(riand(hp=None, **dice))
