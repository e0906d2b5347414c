import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeledger.dice import parse_dice

with (Path(__file__).parent / "inputs/dice.tsv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t"))
IN_WORDS = {
    "1d6 times 10": "1d6x10",
    "3d6 times 1000": "3d6x1000",
    "(1d4+1) times 100": "1d4+1x100",
    "the best three of 4d6": "4d6kh3",
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["typed"])
def test_dice_as_people_write_them(row):
    dice = parse_dice(row["typed"])
    assert (dice.lowest, dice.highest) == (int(row["lowest"]), int(row["highest"]))
    assert str(dice) in IN_WORDS.get(row["means"], row["means"]).split(" or ")


@pytest.mark.parametrize(
    ("typed", "total"), [("4d6kh3", 13), ("4d6kl1", 1), ("2d6-2d6+1", -1), ("(2d6+1)x10", 70)]
)
def test_a_throw_adds_up_its_faces(typed, total):
    faces = iter((1, 5, 2, 6))
    assert parse_dice(typed).roll(lambda _: next(faces)).total == total


@pytest.mark.parametrize(
    "typed", ["", "d", "sword", "1d6+", "8-2", "1d6x0", "1d6 2", "1d4, 1", "2 2d6", "1-3/1-3"]
)
def test_what_is_not_dice_is_refused_and_never_run_together(typed):
    with pytest.raises(ValueError, match="is not dice"):
        parse_dice(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("1001d6", "at most 1000 dice"),
        ("600d6+600d4", "at most 1000 dice"),
        ("1d1001", "from 1 to 1000 sides"),
        ("1d0", "from 1 to 1000 sides"),
        ("0d6", "at least one die"),
        ("2d6kh3", "keep no more"),
        ("1+" * 50 + "1", "at most 100 characters"),
    ],
)
def test_limits(typed, why):
    with pytest.raises(ValueError, match=why):
        parse_dice(typed)


PIECES = [*"0123468dD%+-–x×*(), k٣²", "kh", "kl", "d6", "2d8", "1000", "999999"]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text(max_size=8))
def test_any_text_is_refused_or_is_dice_that_keep_to_their_bounds(typed):
    try:
        dice = parse_dice(typed)
    except ValueError as error:
        assert any(word in str(error) for word in ("dice", "die"))
        return
    assert parse_dice(str(dice)) == dice
    for face in (lambda _: 1, lambda sides: sides):
        assert dice.lowest <= dice.roll(face).total <= dice.highest
