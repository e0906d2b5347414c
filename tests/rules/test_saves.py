import pytest

from lifeledger.rules.outcomes import Check
from tests.rules.logs import (
    after,
    damage,
    line,
    orc,
    outcomes,
    poison,
    riand,
)


def needed(sheet, against):
    save = line("save", who=sheet["name"], against=against, d20=10)
    return outcomes(Check, sheet, save)[0].needed


@pytest.mark.parametrize(
    ("sheet", "row"),
    [
        (riand(classes={}), [16, 18, 17, 20, 19]),
        (riand(classes={"paladin": 6}), [11, 13, 12, 13, 14]),
        (riand(classes={"druid": 19}), [2, 6, 5, 8, 7]),
        (riand(classes={"bard": 9}), [11, 10, 10, 14, 11]),
        (riand(classes={"mage": 1, "cleric": 1}), [10, 11, 13, 15, 12]),
        (orc(hd="1/2"), [16, 18, 17, 20, 19]),
        (orc(hd="1-1"), [14, 16, 15, 17, 17]),
        (orc(hd="4+1"), [11, 13, 12, 13, 14]),
        (orc(hd="5+5"), [10, 12, 11, 12, 13]),
    ],
)
def test_the_number_that_a_save_needs(sheet, row):
    columns = [
        "paralysis poison death",
        "rod staff wand",
        "petrification polymorph",
        "breath",
        "spell",
    ]
    for column, number in zip(columns, row, strict=True):
        assert {needed(sheet, against) for against in column.split()} == {number}


@pytest.mark.parametrize(
    ("save", "saved", "taken"),
    [
        ({"d20": 16}, None, 9),
        ({"d20": 17}, None, 4),
        ({"d20": 15, "modifier": 2}, None, 4),
        ({"d20": 14, "against": "death"}, 0, 0),
        ({"d20": 17}, 2, 2),
    ],
)
def test_a_save_against_damage_leaves_half_or_what_is_saved(save, saved, taken):
    assert after(riand(), damage(9, save=save, saved=saved)).hp == 29 - taken


def test_a_save_against_poison_leaves_nothing_or_what_is_saved():
    assert [after(riand(), poison(9, save={"d20": d20})).lp for d20 in (13, 14)] == [5, 14]
    assert after(riand(), poison(9, save={"d20": 14}, saved="half")).lp == 10


def test_the_sheet_and_a_high_con_add_to_saves():
    assert after(riand(saves={"spell": 4}), damage(8, save={"d20": 13})).hp == 25
    hardy = after(riand(con=19), poison(5, save={"d20": 13}))
    assert hardy.lp == hardy.lp_max
