import random

import pytest

from lifeledger.errors import UsageError
from tests.disputed import BRIDGE, upto
from tests.random_logs import random_log


def test_each_event_has_its_arithmetic_and_its_rules(campaign):
    frame = campaign(BRIDGE).replay("the toll")["frames"][2]
    assert "d20 12, +2 Full Attack, against THAC0 19 and AC 5: hits" in frame["said"][0]
    assert (frame["line"], frame["round"], frame["rules"]) == (7, 1, ["blows", "stances"])


def test_bleeding_is_shown_a_round_at_a_time(campaign):
    frames = [each for each in campaign(BRIDGE).replay()["frames"] if each["type"] == "round"]
    riand = [(each["round"], each["creatures"]["Riand"]) for each in frames]
    assert [(round, it["lp"], it["lp_max"]) for round, it in riand[:2] + riand[-2:]] == [
        (1, 11, 14), (2, 10, 14), (12, 0, 14), (13, 0, 13),
    ]  # fmt: skip
    assert frames[-1]["rules"] == ["bleeding", "life-pool"]


def test_as_written_leaves_out_only_the_corrections_made_afterwards(campaign):
    played = campaign(
        upto(8),
        {"type": "amend", "ref": "blow", "set": {"roll": 31}},
        {"type": "fight_end"},
        {"type": "amend", "ref": "blow", "set": {"roll": 5}},
    )
    now, then = played.replay(1), played.replay(1, as_written=True)
    assert now["frames"][-1]["creatures"]["Riand"]["hp"] == 24
    assert then["frames"][-1]["creatures"]["Riand"]["lp"] == 12
    assert [(each["line"], each["applied"]) for each in then["corrections"]] == [
        (9, True), (11, False),
    ]  # fmt: skip


@pytest.mark.parametrize("fight", [1, "1", "#1", "toll", "THE TOLL", "last", "riand"])
def test_the_ways_to_name_a_fight(campaign, fight):
    assert campaign(BRIDGE).replay(fight)["fight"]["title"] == "Fight 1: The Toll"


@pytest.mark.parametrize(
    ("fight", "hint"),
    [
        ("The Tol1", "did you mean 'The Toll'"),
        ("Raind", "did you mean 'Riand'"),
        (2, "the record has 1 fight"),
        ("Mira", "Mira has neither died nor lost"),
    ],
)
def test_an_unknown_fight_gets_the_nearest(campaign, fight, hint):
    with pytest.raises(UsageError, match=hint):
        campaign(BRIDGE).replay(fight)


def test_fights_lists_the_toll(campaign):
    played = campaign(BRIDGE, {"type": "fight"}, {"type": "hit", "target": "Mira", "damage": 99})
    assert [(each["rounds"], each["ended"], each["said"]) for each in played.fights()] == [
        (14, 11, "Riand lost 1 LP for good"),
        (1, None, "Mira died"),
    ]
    assert played.fights(1) == played.fights()[1:]


def test_a_note_after_the_last_round_begins_no_round(campaign):
    played = campaign(upto(9), {"type": "note", "text": "Late."}, {"type": "fight_end"})
    assert played.fights()[0]["rounds"] == 13
    assert played.sql("SELECT rounds FROM fights") == [{"rounds": 13}]


@pytest.mark.parametrize("seed", range(3))
def test_fights_agrees_with_the_table_of_that_name(campaign, seed):
    played = campaign(*random_log(random.Random(seed), 800))
    ours = [[each[f] for f in ("number", "name", "line", "rounds")] for each in played.fights()]
    theirs = played.sql("SELECT fight, name, line, rounds FROM fights")
    assert len(ours) > 3
    assert ours == [list(each.values()) for each in theirs]


@pytest.mark.parametrize("seed", range(5))
def test_each_frame_stands_as_the_state_at_its_line_does(campaign, seed):
    played = campaign(*random_log(random.Random(seed), 150))
    for line, frame in {each["line"]: each for each in played.replay()["frames"]}.items():
        for name, stands in played.state(line)["creatures"].items():
            assert any(each.items() <= stands.items() for each in frame["creatures"].values()), name


def test_an_event_that_sets_nothing_is_put_in_words(campaign):
    ruling = {"type": "ruling", "who": "Mira", "set": {}, "reason": "as it was"}
    said = campaign(upto(5), ruling).replay()["frames"][-1]["said"]
    assert said == ["The GM rules on Mira: nothing (as it was)."]
