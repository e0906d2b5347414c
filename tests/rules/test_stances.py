import pytest

from tests.ledger import replay
from tests.rules.logs import (
    DUEL,
    FIGHT_END,
    after,
    attack,
    bandage,
    change,
    conflict,
    damage,
    dealt,
    effect,
    heal,
    hit,
    initiative,
    line,
    riand,
    rounds,
    stance,
    swing,
    under,
)


def declared_last_round(*log):
    return replay(*log).state.stage["riand"].last_stance


@pytest.mark.parametrize(
    ("name", "to_hit", "to_damage", "ac", "saves"),
    [
        ("Full Attack", 2, 2, 3, -2),
        ("offensive", 1, 0, 1, 0),
        ("normal", 0, 0, 0, 0),
        ("defensive", -1, -2, -1, 1),
        ("full_defence", 0, 0, -5, 3),
    ],
)
def test_the_five_stances(name, to_hit, to_damage, ac, saves):
    start = (*DUEL, stance(name))
    assert after(*start).ac == 10 + ac
    blows = [dealt(*start, attack(d20 - to_hit, force=True)) for d20 in (8, 9)]
    assert blows == [0, 4 + to_damage]
    assert [after(*start, damage(8, save={"d20": d20 - saves})).hp for d20 in (16, 17)] == [21, 25]


@pytest.mark.parametrize("blow", [attack(15), swing(4), line("miss", by="Riand", target="Orc")])
def test_full_defense_allows_no_melee_attack(blow):
    assert "no melee attack" in conflict(*DUEL, stance("full-defense"), blow)


def test_monsters_take_stances_too():
    assert dealt(*DUEL, stance("full-attack", who="Orc"), attack(6)) == 4


def test_a_stance_needs_a_fight_and_a_known_name():
    assert "fight" in conflict(riand(), stance("offensive", force=True))
    assert "did you mean 'defensive'" in conflict(*DUEL, stance("defensiv"))


@pytest.mark.parametrize("too_late", [initiative(4), swing(4), bandage(by="Riand")])
def test_a_stance_can_change_until_initiative_or_an_action(too_late):
    assert after(*DUEL, stance("offensive"), stance("defensive")).stance == "defensive"
    assert "comes before" in conflict(*DUEL, too_late, stance("offensive"))
    assert after(*DUEL, too_late, stance("offensive", force=True)).stance == "offensive"
    assert after(*DUEL, too_late, rounds(), stance("offensive")).stance == "offensive"


def test_anothers_initiative_or_being_hit_does_not_make_a_stance_late():
    start = (*DUEL, initiative(1, who="Orc"), hit(1, by="Orc"))
    assert after(*start, stance("defensive")).stance == "defensive"


def test_a_stance_holds_for_the_whole_round_and_no_longer():
    start = (*DUEL, stance("full-attack"), swing(4))
    leave, join = (line(move, who="Riand") for move in ("leave", "join"))
    assert after(*start).ac == 13
    for end in ([rounds()], [FIGHT_END], [leave, rounds(), join]):
        assert after(*start, *end).stance == "normal"


@pytest.mark.parametrize("name", ["full-attack", "full-defense"])
@pytest.mark.parametrize(
    "action",
    [
        swing(4, missile=True),
        line("miss", by="Riand", target="Orc", missile=True),
        line("cast", by="Riand", spell="light"),
        heal(1, by="Riand"),
        bandage(by="Riand"),
    ],
)
def test_a_non_melee_action_puts_the_actor_in_normal(name, action):
    assert after(*DUEL, stance(name), action).stance == "normal"


def test_a_missile_takes_nothing_from_the_stance_that_it_ends():
    start = (*DUEL, stance("full-attack"))
    assert [dealt(*start, attack(d20, missile=True)) for d20 in (8, 9)] == [0, 4]


@pytest.mark.parametrize("fall", [[hit(29), heal(5)], [effect("hold", helpless=True)]])
def test_one_who_stops_being_up_is_in_normal(fall):
    assert after(*DUEL, stance("full-defense"), *fall).ac == 10


def test_a_campaign_can_add_a_stance():
    own = under(stance_table={"Berserk": {"attack": 4, "damage": 5, "ac": 6}})
    assert dealt(own, *DUEL, stance("berserk"), attack(5)) == 9


@pytest.mark.parametrize("action", [[], [swing(4)], [swing(4, missile=True)]])
def test_the_stance_declared_is_remembered_for_one_round(action):
    start = (*DUEL, stance("offensive"), *action, rounds())
    assert declared_last_round(*start) == "offensive"
    assert declared_last_round(*start, stance("defensive")) == "offensive"
    assert declared_last_round(*start, *action, rounds()) == "normal"
    assert declared_last_round(*start, change(stance_table={"offensive": None})) == "normal"
