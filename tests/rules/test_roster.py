import pytest

from lifeledger.rules.outcomes import Arrival
from tests.ledger import creatures, problems, replay
from tests.rules.logs import (
    DUEL,
    FIGHT_END,
    after,
    conflict,
    hit,
    line,
    orc,
    outcomes,
    pip,
    riand,
    swing,
    update,
)

LEAVE, JOIN = line("leave", who="Riand"), line("join", who="Riand")


def test_a_sheets_defaults():
    farmer = after(line("character", name="Riand", con=10, hp=4))
    assert (farmer.ac, farmer.lp_max, farmer.fatigue_points) == (10, 6, 5)
    rat = after(line("monster", name="Rat", hp=1), who="Rat")
    assert (rat.ac, rat.lp, rat.fatigue_points) == (10, None, 9)


def test_a_campaign_under_way_starts_from_the_numbers_on_the_sheet():
    veteran = after(riand(hp_now=22, lp_now=7, lp_lost=3, xp=2500))
    assert (veteran.pools, veteran.lp_lost, veteran.xp) == ((22, 7, 11), 3, 2500)
    assert after(riand(hp_now=0)).status == "unconscious"
    assert "from 0 to 29 HP" in conflict(riand(hp_now=30))
    assert "from 0 to 11 LP" in conflict(riand(lp_now=12, lp_lost=3))


def test_a_name_matches_whole_in_any_case_or_normal_form():
    assert after(riand("Éowyn"), hit(4, target="E\u0301OWYN"), who="Éowyn").hp == 25
    assert "did you mean 'Riand'" in conflict(riand(), hit(4, target="Rian"))


@pytest.mark.parametrize(
    "holder", [[riand()], [riand(), LEAVE], [riand(), hit(99)], [orc("Riand", for_="Crypt")]]
)
def test_a_name_belongs_to_one_creature_at_a_time(holder):
    assert "is taken" in conflict(*holder, orc("riand"))


@pytest.mark.parametrize("end", [swing(50), FIGHT_END])
def test_a_monster_that_takes_the_name_of_one_dead_or_gone_is_a_new_individual(end):
    log = (*DUEL, end, orc(hp=7))
    assert after(*log, who="Orc").hp == 7
    assert [each.who.id for each in outcomes(Arrival, *log) if each.who.name == "Orc"] == [2, 5]


@pytest.mark.parametrize("refused", [orc(hp=7), orc(hp="many")])
def test_after_a_refused_declaration_events_never_land_on_the_wrong_individual(refused):
    timeline = replay(*DUEL, refused, swing(5), FIGHT_END, orc(), swing(3))
    assert [problem.line for problem in timeline.problems] == [4, 5]
    assert timeline.state.stage["orc"].hp == 47


def test_a_prepared_monster_is_as_safe_from_a_refused_namesake():
    assert list(problems(orc(for_="Crypt"), orc(), update("Orc", hp=1))) == [2, 3]


def test_damage_taken_stays_taken_through_an_update():
    grown = after(riand(), hit(9), update(hp=40, ac=3))
    assert (grown.hp, grown.hp_max, grown.ac) == (31, 40, 3)
    assert after(riand(), hit(9), update(hp=5)).status == "unconscious"


def test_an_update_can_rename():
    renamed = (riand(), pip(), hit(9), update(name="Sir Riand"))
    assert after(*renamed, hit(1, target="sir riand"), who="Sir Riand").hp == 19
    assert "nobody on stage" in conflict(*renamed, hit(1))
    assert "is taken" in conflict(riand(), pip(), update(name="Pip"))


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"conn": 3}, "'con'"),
        ({"con": 99}, "25"),
        ({"race": "orc"}, "race"),
        ({"hp_now": 3}, "ruling"),
    ],
)
def test_a_bad_update_is_refused(fields, said):
    assert said in conflict(riand(), update(**fields))


def test_one_who_leaves_comes_back_as_they_were_and_the_bleeding_cannot_leave():
    assert creatures(riand(), LEAVE) == {}
    assert after(riand(), hit(9), LEAVE, JOIN, JOIN).hp == 20
    assert "bleeding" in conflict(riand(), hit(32), LEAVE | {"force": True})
