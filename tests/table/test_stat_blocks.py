import csv
from pathlib import Path

import pytest

from lifeledger import Refused
from lifeledger.dice import parse_dice

with (Path(__file__).parent.parent / "inputs/stat-blocks.tsv").open(encoding="utf-8") as file:
    BLOCKS = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def monsters(table):
    return list(table.campaign.timeline().state.stage.values())


@pytest.mark.parametrize("row", BLOCKS, ids=lambda row: row["line"][:20])
def test_stat_blocks_as_modules_print_them(table, row):
    made = monsters(table(f"monster {row['line']}"))
    assert len(made) == int(row["count"])
    if row["hp"] == "rolled":
        assert all(4 <= each.hp <= 18 for each in made)
    else:
        assert [each.hp for each in made] == [int(hp) for hp in row["hp"].split(",")]
    for each in made:
        assert (each.sheet.ac, str(each.sheet.hd)) == (int(row["ac"]), row["hd"])
        assert each.thac0 == int(row["thac0"])
        dice = [parse_dice(arm.dice) for arm in each.arms]
        assert dice == [parse_dice(each) for each in row["attacks"].split("/") if each]


@pytest.mark.parametrize(
    ("block", "understood"),
    [
        ("Owlbear: SA hug for dmg 2-16; Dmg 1-6/1-6/2-12; hp 25", "damage 1d6/1d6/2d6"),
        ("Lion: HD 5; hp 20; Dmg 1-4 (x2)/1-10", "damage 1d4/1d4/1d10"),
        ("Ape: hp 20; #AT 2; Dmg 1-4", "damage 1d4/1d4"),
        ("Al the Butcher: hp 9; XP 1,400", "Al the Butcher: hp 9; AC 10; HD 1; THAC0 19; no att"),
        ("3 Men-at-Arms: hp 4x3", "Man-at-Arms 1 to Man-at-Arms 3: hp 4, 4, 4"),
        ("Bats: hp 1, 2", "Bat 1 and Bat 2: hp 1, 2"),
        ("Knight: hp 30; #AT 3/2; Dmg by weapon", "note: #AT 3/2; Dmg by weapon"),
    ],
)
def test_other_spellings(table, block, understood):
    assert understood in table()(f"monster {block}")


def test_hit_points_that_do_not_fit_the_count_are_refused(table):
    with pytest.raises(Refused, match="hp 4, 5 does not fit 3 monsters"):
        table("monster 3 Orcs: hp 4, 5")


def test_what_was_not_understood_is_said_and_kept(table):
    gm = table()
    assert "Kept only as a note: MV 9; SA rend" in gm("monster Ape: MV 9; hp 20; SA rend")
    assert gm.fields("note") == ["MV 9; SA rend"]
