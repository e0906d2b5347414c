import pytest

from tests.rules.logs import (
    after,
    backstab,
    bandage,
    fight,
    heal,
    hit,
    level,
    line,
    orc,
    pip,
    poison,
    rest,
    restoration,
    riand,
    rounds,
    tend,
    under,
    update,
)

FALLEN = (riand(), fight(), hit(32))
MULTI = {"fighter": 2, "mage": 2}


@pytest.mark.parametrize(
    ("sheet", "lp"),
    [
        ({}, 8 + 2 + 2 + 2),
        ({"con": 18, "classes": {"fighter": 9}}, 8 + 4 + 2 + 2),
        ({"con": 18, "classes": {"cleric": 9}}, 8 + 2 + 0 + 2),
        ({"con": 18, "classes": MULTI}, 8 + 4 + 1 + 2),
        ({"classes": {"paladin": 2}}, 14),
        ({"classes": {"ranger": 2}}, 14),
        ({"hp": 30}, 15),
        ({"race": "elf", "con": 18}, 6 + 4 + 0 + 2),
        ({"race": "elf", "classes": MULTI}, 6 + 2 + 0 + 2),
        ({"race": "half-elf"}, 14),
        ({"race": "gnome"}, 12),
        ({"race": "halfling"}, 12),
        ({"lp": 5}, 5),
    ],
)
def test_full_life_points(sheet, lp):
    assert after(riand(**sheet)).lp_max == lp
    assert after(under(racial_base=False), riand(**sheet)).lp_max == lp


def test_full_life_points_are_at_least_1():
    sprites = under(races={"sprite": {"base": "1d2", "peasant": "1d2"}})
    assert after(sprites, riand(race="sprite", classes={}, con=1, hp=2)).lp_max == 1


def test_by_the_other_reading_an_elf_loses_only_the_multiclass_bonus():
    reading = under(elf_exclusion="multiclass")
    assert after(reading, riand(race="elf")).lp_max == 12
    assert after(reading, riand(race="elf", classes=MULTI)).lp_max == 10


def test_current_life_points_move_with_the_maximum():
    assert after(riand(), poison(4), level(5)).pools == (36, 11, 15)
    assert after(riand(), poison(4), update(con=10)).pools == (29, 8, 12)
    assert after(riand(), poison(16), level(5)).pools == (36, 1, 13)


@pytest.mark.parametrize(
    ("points", "pools", "lost", "status", "bleeding"),
    [
        (28, (1, 14, 14), 0, "up", False),
        (29, (0, 14, 14), 0, "unconscious", False),
        (32, (0, 11, 14), 0, "unconscious", True),
        (43, (0, 0, 14), 0, "unconscious", True),
        (56, (0, 0, 1), 13, "unconscious", True),
        (57, (0, 0, 0), 14, "dead", False),
        (999, (0, 0, 0), 14, "dead", False),
    ],
)
def test_damage_takes_hp_then_lp_then_permanent_loss(points, pools, lost, status, bleeding):
    hurt = after(riand(), hit(points))
    assert (hurt.pools, hurt.lp_lost, hurt.status, hurt.bleeding) == (pools, lost, status, bleeding)


@pytest.mark.parametrize(
    ("ended", "lp", "lp_max"), [(1, 11, 14), (2, 10, 14), (12, 0, 14), (13, 0, 13), (25, 0, 1)]
)
def test_riand_bleeds_from_the_second_round_end(ended, lp, lp_max):
    assert after(*FALLEN, rounds(ended)).pools == (0, lp, lp_max)


def test_riand_dies_as_round_26_ends_and_the_gm_is_told_beforehand():
    assert [after(*FALLEN, rounds(n)).status for n in (25, 26)] == ["unconscious", "dead"]
    assert (after(*FALLEN).rounds_to_loss, after(*FALLEN).rounds_to_death) == (13, 26)


def test_the_bleed_rate_is_the_sheets():
    assert after(riand(bleed_rate=4), hit(32), rounds(4)).pools == (0, 0, 13)
    never = after(riand(bleed_rate=0), hit(32), rounds(4))
    assert (never.lp, never.bleeding) == (11, False)


def test_further_wounds_neither_add_to_bleeding_nor_postpone_it():
    assert after(*FALLEN, rounds(), hit(2), rounds()).lp == 11 - 2 - 1


def test_bleeding_stops_at_full_life_points_and_not_before():
    healed = after(*FALLEN, heal(29, level=2))
    assert (healed.status, healed.lp, healed.bleeding) == ("up", 13, True)
    assert not after(*FALLEN, heal(1, level=3)).bleeding
    assert not after(riand(), hit(53), tend(4)).bleeding


def test_a_bandage_holds_until_the_next_wound_that_reaches_life_points():
    bandaged = (*FALLEN, rounds(2), bandage(), heal(5))
    assert after(*bandaged, hit(5), rounds(9)).lp == 10
    assert [after(*bandaged, hit(6), rounds(n)).lp for n in (1, 2)] == [9, 8]
    assert after(under("dustin"), *FALLEN, bandage()).bleeding


@pytest.mark.parametrize(
    ("spell", "lp"),
    [
        ({}, 0),
        ({"spell": "a prayer"}, 0),
        ({"spell": "Cure Light Wounds"}, 1),
        ({"spell": "potion of healing"}, 1),
        ({"spell": "cure moderate wounds"}, 2),
        ({"spell": "cure serious wounds"}, 4),
        ({"spell": "cure critical wounds"}, 5),
        ({"spell": "heal"}, 6),
        ({"spell": "heal", "level": 0}, 0),
        ({"spell": "mend flesh"}, 3),
    ],
)
def test_a_healing_spell_gives_a_life_point_for_each_of_its_levels(spell, lp):
    own = under(healing_spells={"Mend Flesh": {"level": 3, "dice": "2d6"}})
    assert after(own, riand(), hit(43), heal(7, **spell)).pools == (7, lp, 14)


def test_tending_goes_to_one_pool_and_the_excess_is_lost():
    assert after(riand(), hit(30), tend(3)).pools == (0, 14, 14)
    assert after(riand(), hit(30), tend(3, pool="hp")).pools == (3, 13, 14)
    assert after(riand(), hit(9), tend(3)).pools == (23, 14, 14)
    assert after(riand(), hit(9), tend(3, pool="lp")).pools == (20, 14, 14)


def test_only_restoration_gives_back_permanent_loss():
    maimed = (riand(), hit(48), bandage())
    assert after(*maimed, heal(99, level=99), tend(9), rest(99)).pools == (29, 9, 9)
    assert after(*maimed, restoration()).pools == (0, 5, 14)
    assert after(*maimed, restoration(2)).pools == (0, 2, 11)
    assert after(*maimed, restoration(50)).pools == (0, 5, 14)


def test_a_backstab_skips_hit_points_and_starts_bleeding():
    stabbed = after(riand(), pip(), backstab(16))
    assert (stabbed.pools, stabbed.status, stabbed.bleeding) == ((29, 0, 12), "up", True)
    assert after(riand(), pip(), backstab(28)).status == "dead"


@pytest.mark.parametrize(("d100", "status"), [(None, "up"), (95, "up"), (96, "unconscious")])
def test_a_backstabs_victim_faints_on_a_roll_above_the_con_tables_figure(d100, status):
    assert after(riand(), pip(), backstab(13, shock=d100)).status == status


@pytest.mark.parametrize(("d100", "status"), [(70, "up"), (71, "unconscious")])
def test_con_10_stands_in_for_system_shock(d100, status):
    assert (
        after(pip(), orc(lp=9), backstab(2, target="Orc", shock=d100), who="Orc").status == status
    )


@pytest.mark.parametrize(
    ("aid", "from_a_faint", "from_shock"),
    [
        (line("wake", who="Riand"), "up", "shock"),
        (heal(1), "up", "up"),
        (tend(1), "up", "up"),
        (rest(), "up", "up"),
        (bandage(), "unconscious", "shock"),
        (rounds(99), "unconscious", "shock"),
    ],
)
def test_what_ends_a_faint_and_what_ends_shock(aid, from_a_faint, from_shock):
    assert after(riand(), poison(2, shock=100), aid).status == from_a_faint
    assert after(riand(), poison(9, shock=100), aid).status == from_shock
