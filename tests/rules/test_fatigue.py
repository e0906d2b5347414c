import pytest

from tests.rules.logs import (
    DUEL,
    FIGHT_END,
    after,
    attack,
    dealt,
    drain,
    effect,
    fight,
    hit,
    line,
    orc,
    riand,
    rounds,
    swing,
    under,
)

BREATHER = line("breather", who="Riand")


@pytest.mark.parametrize(
    ("sheet", "points"),
    [
        (riand(con=17, classes={"thief": 1}), 9),
        (riand(con=16, classes={"fighter": 3, "mage": 5}), 12),
        (riand(con=11, classes={}), 6),
        (orc(hd=4), 12),
        (orc(hd="4+3"), 12),
        (orc(hd="1-1"), 9),
        (orc(hd="½"), 8),
    ],
)
def test_fatigue_points(sheet, points):
    assert after(sheet, who=sheet["name"]).fatigue_points == points


def test_by_the_prose_a_monster_of_4_hit_dice_has_11():
    assert after(under(monster_fatigue="prose"), orc(hd=4), who="Orc").fatigue_points == 11


@pytest.mark.parametrize(
    ("ended", "fatigue", "left"),
    [(8, "fresh", 1), (9, "fatigued", 0), (17, "fatigued", 0), (18, "exhausted", 0)],
)
def test_9_points_give_9_fresh_rounds(ended, fatigue, left):
    tired = after(*DUEL, rounds(ended))
    assert (tired.fatigue, tired.fatigue_points) == (fatigue, left)


def test_the_count_stops_at_exhausted():
    assert after(*DUEL, rounds(50), BREATHER, rounds()).fatigue == "fatigued"
    assert after(*DUEL, rounds(50), drain(), BREATHER, rounds()).fatigue == "fatigued"


def test_a_breather_gives_1_back_unless_the_creature_acts():
    start = (*DUEL, rounds(3), BREATHER)
    assert after(*start, hit(1, by="Orc"), rounds()).fatigue_points == 7
    assert after(*start, swing(4), rounds()).fatigue_points == 5
    assert after(*start, rounds(2)).fatigue_points == 6
    assert after(*DUEL, BREATHER, rounds()).fatigue_points == 9


@pytest.mark.parametrize(
    "log",
    [
        [riand()],
        [under(fatigue=False), *DUEL],
        [*DUEL, hit(29)],
        [*DUEL, effect("hold", helpless=True, rounds=5)],
        [*DUEL, line("flee", who="Riand")],
        [riand(), orc(), fight(who=["Orc"])],
    ],
)
def test_only_the_up_who_are_in_a_fight_tire(log):
    assert after(*log, rounds(5)).fatigue_points == 9


def test_everyone_is_fresh_when_a_fight_ends():
    assert after(*DUEL, rounds(30), FIGHT_END).fatigue_points == 9


@pytest.mark.parametrize(
    ("load", "ended", "to_hit", "ac"),
    [
        ("none", 9, 0, 10),
        ("none", 18, -1, 10),
        ("light", 1, 0, 10),
        ("light", 9, -1, 10),
        ("moderate", 1, -1, 10),
        ("moderate", 9, -2, 11),
        ("heavy", 9, -4, 13),
        ("severe", 18, -4, 13),
    ],
)
def test_fatigue_counts_as_steps_of_load(load, ended, to_hit, ac):
    start = (riand(load=load), orc(hd=30), fight(), rounds(ended))
    assert after(*start).ac == ac
    assert [dealt(*start, attack(d20 - to_hit)) for d20 in (8, 9)] == [0, 4]


def test_a_sheets_load_costs_with_fatigue_off():
    assert after(under("classic"), riand(load="heavy")).ac == 11
