import pytest

from tests.ledger import creatures, replay
from tests.rules.logs import (
    DUEL,
    after,
    attack,
    backstab,
    bandage,
    con_check,
    conflict,
    damage,
    dealt,
    drain,
    effect,
    heal,
    hit,
    initiative,
    level,
    line,
    orc,
    pip,
    poison,
    raise_dead,
    rest,
    restoration,
    riand,
    rounds,
    ruling,
    stance,
    swing,
    tend,
    under,
)

ACTS = [
    attack(15),
    swing(4),
    line("miss", by="Riand", target="Orc"),
    swing(4, missile=True),
    line("cast", by="Riand", spell="light"),
    *(line(aid, by="Riand", target="Orc", amount=1) for aid in ("heal", "tend")),
    *(line(aid, by="Riand", target="Orc") for aid in ("bandage", "neutralize", "restoration")),
    stance("offensive"),
    line("breather", who="Riand"),
    level(5),
]
SLEEP = effect("sleep", helpless=True)
LAID_LOW = {
    "dead": [hit(99)],
    "shock": [poison(8, shock=100)],
    "unconscious": [hit(29)],
    "down": [hit(29), con_check(1)],
    "helpless": [SLEEP],
}


def by_type(event):
    return event["type"]


@pytest.mark.parametrize("status", LAID_LOW)
def test_the_first_status_that_fits_wins(status):
    assert after(under(con_check=True), riand(), SLEEP, *LAID_LOW[status]).status == status


def test_shock_comes_before_unconscious_and_a_faint_before_down():
    assert after(riand(), poison(8, shock=100), hit(29)).status == "shock"
    fainted = (under(con_check=True), riand(), poison(2, shock=100))
    assert after(*fainted, hit(29), con_check(1)).status == "unconscious"


@pytest.mark.parametrize("status", LAID_LOW)
@pytest.mark.parametrize("act", ACTS, ids=by_type)
def test_only_the_up_can_act_unless_forced(status, act):
    start = (under(con_check=True), *DUEL, *LAID_LOW[status])
    assert status in conflict(*start, act)
    assert replay(*start, act | {"force": True}).problems == []


def test_only_the_up_can_backstab_or_raise():
    start = (riand(), pip(), orc(), hit(99, target="Orc"), hit(8, target="Pip"))
    assert "unconscious" in conflict(*start, backstab(3))
    assert "unconscious" in conflict(*start, raise_dead("Orc", by="Pip"))


@pytest.mark.parametrize(
    "felling",
    [hit(29, by="Orc"), damage(99, by="Orc"), poison(99, by="Orc"), drain(2, by="Orc")],
    ids=by_type,
)
def test_one_felled_on_their_own_initiative_may_still_strike_in_that_round(felling):
    tied = (*DUEL, initiative(3, modifier=2), initiative(5, who="Orc"), felling)
    assert dealt(*tied, swing(4)) == 4
    assert "can act" in conflict(*tied, rounds(), swing(4))
    assert "can act" in conflict(*tied, line("cast", by="Riand", spell="light"))
    assert "can act" in conflict(*DUEL, initiative(6), initiative(5, who="Orc"), felling, swing(4))


def test_a_tied_blow_that_fells_nobody_gives_no_last_strike():
    tied = (*DUEL, initiative(5), initiative(5, who="Orc"), hit(1, by="Orc"))
    assert "helpless" in conflict(*tied, SLEEP, swing(4))
    assert "unconscious" in conflict(*tied, hit(28), swing(4))


@pytest.mark.parametrize("harm", [damage, poison])
def test_even_the_dead_can_be_the_source_of_damage_or_poison(harm):
    hurt = after(*DUEL, swing(50), harm(3, by="Orc"))
    assert hurt.hp + hurt.lp == 29 + 14 - 3


@pytest.mark.parametrize(
    "event",
    [hit(1), damage(1), poison(1), heal(1), tend(1), bandage(), restoration(), drain(), SLEEP],
    ids=by_type,
)
def test_the_dead_and_the_absent_cannot_be_targets(event):
    assert "dead" in conflict(riand(), hit(99), event)
    assert "off stage" in conflict(riand(), line("leave", who="Riand"), event)
    assert "nobody on stage" in conflict(pip(), event)
    assert replay(riand(), hit(99), event | {"force": True}).problems


def test_a_spell_or_a_ruling_can_name_the_dead():
    speak = line("cast", by="Pip", spell="speak with dead", target="Riand")
    assert after(riand(), pip(), hit(99), speak, ruling(bleeding=False)).status == "dead"


def test_the_living_cannot_be_raised_even_by_force():
    assert "alive" in conflict(riand(), raise_dead(force=True))


@pytest.mark.parametrize(
    "event",
    [bandage(), heal(5), restoration(), rest(), line("wake", who="Riand"), effect("x", rounds=0)],
    ids=by_type,
)
def test_a_pointless_event_is_no_conflict(event):
    assert creatures(riand(), event) == creatures(riand())


@pytest.mark.parametrize(
    ("dying", "sheet", "plain"),
    [
        ("life-pool", {"con": 12}, True),
        ("life-pool", {"lp": 9}, False),
        ("heavy-blows", {"lp": 9}, True),
        ("heavy-blows", {"con": 12}, False),
        ("negative-con", {"lp": 9}, True),
        ("negative-con", {"con": 12}, False),
        ("minus-ten", {"con": 12, "lp": 9}, True),
    ],
)
def test_a_monster_is_plain_unless_it_has_what_the_system_needs(dying, sheet, plain):
    felled = after(under(dying=dying), orc(**sheet), damage(52, target="Orc"), who="Orc")
    assert felled.status == ("dead" if plain else "unconscious")
    assert (felled.pools == (0, None, None)) == plain


def test_a_plain_monster_takes_all_harm_in_hit_points_and_never_faints():
    harms = (backstab(6, target="Orc", shock=100), poison(4, target="Orc", shock=100))
    hurt = after(pip(), orc(), *harms, who="Orc")
    assert (hurt.hp, hurt.status, hurt.bleeding) == (40, "up", False)
