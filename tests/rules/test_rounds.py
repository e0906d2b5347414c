import pytest

from lifeledger.rules.outcomes import Change
from tests.ledger import replay
from tests.rules.logs import (
    DUEL,
    after,
    attack,
    damage,
    dealt,
    effect,
    fight,
    heal,
    hit,
    line,
    poison,
    riand,
    rounds,
    stance,
    troll,
    under,
)


def burn(points, kind="fire"):
    return damage(points, target="Troll", kind=kind)


def cut(points):
    return hit(points, target="Troll")


def test_the_order_in_which_a_round_ends():
    start = (under(poison_bleeds=True), troll(lp=20, hd=0), fight(), rounds(6), cut(5))
    troubles = (
        poison(9, target="Troll"),
        rounds(),
        poison(1, target="Troll", onset=1),
        effect("slow", who="Troll", rounds=1),
        stance("offensive", who="Troll"),
    )
    last = list(replay(*start, *troubles, rounds()).steps())[-1]
    said = [each.cause if isinstance(each, Change) else each.topic for each in last.outcomes]
    assert said == ["fatigue", "poison", "bleeding", "regeneration", "effect ended"]
    assert last.state.stage["troll"].stance == "normal"


def test_rounds_pass_outside_a_fight_but_are_not_counted():
    timeline = replay(riand(), hit(32), rounds(3))
    assert (timeline.state.round, timeline.state.stage["riand"].lp) == (0, 9)
    assert replay(*DUEL, rounds(), rounds(3)).state.round == 5


def test_rounds_do_not_pass_off_stage():
    leave, join = (line(move, who="Riand") for move in ("leave", "join"))
    assert after(riand(), poison(5, onset=2), leave, rounds(9), join, rounds()).lp == 14


def test_regeneration_restores_so_many_a_round_up_to_the_maximum():
    assert [after(troll(), cut(8), rounds(n), who="Troll").hp for n in (1, 2, 3)] == [25, 28, 30]


@pytest.mark.parametrize("kind", ["fire", "Acid"])
def test_what_fire_or_acid_took_does_not_regenerate(kind):
    assert after(troll(), burn(7, kind), cut(9), rounds(99), who="Troll").hp == 23
    assert (
        after(troll(), burn(7, kind), heal(7, target="Troll"), cut(3), rounds(), who="Troll").hp
        == 30
    )


@pytest.mark.parametrize(
    ("harms", "status"),
    [
        ([cut(99)], "unconscious"),
        ([cut(99), cut(99), poison(deadly=True, target="Troll")], "unconscious"),
        ([cut(99), rounds()], "up"),
        ([burn(99)], "unconscious"),
        ([cut(99), burn(0)], "unconscious"),
        ([cut(99), burn(1)], "dead"),
        ([cut(99), hit(1, target="Troll", kind="acid"), rounds(9)], "dead"),
    ],
)
def test_a_troll_dies_only_when_fire_or_acid_harms_it_at_0(harms, status):
    assert after(troll(), *harms, who="Troll").status == status


def test_an_effect_lasts_its_number_of_round_ends():
    shielded = (riand(), effect("shield", rounds=3, ac=-4))
    assert [after(*shielded, rounds(n)).ac for n in (2, 3)] == [6, 10]
    assert after(*shielded, effect("Shield", rounds=0)).ac == 10
    assert after(*shielded, effect("shield", ac=-1), effect("ring", ac=-2), rounds(999)).ac == 7


def test_an_effect_adds_to_attack_damage_and_saves():
    prayer = effect("prayer", attack=1, damage=2, save=3)
    assert dealt(*DUEL, prayer, attack(8)) == 6
    assert after(riand(), prayer, damage(8, save={"d20": 14})).hp == 25


def test_a_melee_attack_on_the_helpless_always_lands_and_healing_does_not_free_them():
    held = (*DUEL, effect("hold", who="Orc", helpless=True))
    assert dealt(*held, attack(1)) == 4
    assert dealt(*held, attack(2, missile=True)) == 0
    assert after(*held, heal(5, target="Orc"), who="Orc").status == "helpless"
