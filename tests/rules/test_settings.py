import pytest

from tests.ledger import creatures, replay
from tests.rules.logs import (
    after,
    bandage,
    change,
    con_check,
    conflict,
    damage,
    effect,
    heal,
    hit,
    line,
    pip,
    poison,
    restoration,
    riand,
    ruling,
    stance,
    under,
)


@pytest.mark.parametrize(
    ("settings", "values"),
    [
        ("dying", ("life-pool", "life-pool", "heavy-blows", "minus-ten")),
        ("bandages", (True, False, True, True)),
        ("con_check", (False, False, True, False)),
        ("stances fatigue hidden_hp language_hints", (True, False, True, False)),
        ("racial_base minimum_half", (True, True, False, False)),
        ("wounds", ("blow", "blow", "off", "off")),
        ("elf_exclusion", ("fighter",) * 4),
        ("poison_bleeds", (False,) * 4),
        ("poison_shock", ("half-of-maximum",) * 4),
        ("heavy_test", ("dice",) * 4),
        ("monster_fatigue", ("example",) * 4),
    ],
)
def test_the_presets(settings, values):
    for preset, value in zip(("combined", "dustin", "golandor", "classic"), values, strict=True):
        rules = replay(under(preset)).state.rules
        assert {getattr(rules, setting) for setting in settings.split()} == {value}


def test_with_no_campaign_line_the_rules_are_combined():
    assert replay(riand()).state.rules.values == replay(under("combined")).state.rules.values


def test_a_campaign_line_comes_first_or_not_at_all():
    assert "comes first" in conflict(riand(), under("dustin"))


def test_settings_lie_over_the_preset_and_a_rules_event_over_both():
    start = (under("dustin", bandages=True), riand(), hit(32))
    assert not after(*start, bandage()).bleeding
    assert after(*start, change(bandages=False), bandage()).bleeding
    assert not after(*start, bandage(), change(bandages=False)).bleeding


def test_a_table_can_gain_change_and_lose_rows():
    races = {"ogre": {"base": "3d6", "peasant": "2d6"}, "dread": None}
    assert after(under(races=races), riand(race="ogre")).lp_max == 18 + 2 + 2 + 2
    assert after(under(races=races), riand()).lp_max == 14
    assert "unknown race" in conflict(under(races=races), riand(race="dread"))
    assert "cannot go" in conflict(riand(race="dread"), change(races=races))


def test_the_base_games_tables_can_be_replaced():
    assert after(under(abilities={"warrior-hit-points": [0] * 25}), riand()).lp_max == 12
    easy, save = {"fighter": [[0, 2, 2, 2, 2, 2]]}, damage(8, save={"d20": 2})
    assert after(under(saving_throws=easy), riand(), save).hp == 25
    assert after(under(experience={"fighter": [10, 20]}), riand()).xp == 10


@pytest.mark.parametrize(
    "event",
    [con_check(1), stance("full-attack"), line("breather", who="Riand"), bandage(), restoration()],
    ids=lambda event: event["type"],
)
def test_an_event_of_a_rule_that_is_off_is_accepted_and_does_nothing(event):
    start = (under("classic", bandages=False), riand(), hit(5))
    assert creatures(*start, event) == creatures(*start)


@pytest.mark.parametrize("event", [stance("offensive"), line("breather", who="Riand")])
def test_a_stance_or_breather_that_is_off_still_needs_an_able_actor(event):
    assert "unconscious" in conflict(under("dustin"), riand(), hit(29), event)


@pytest.mark.parametrize("aid", [bandage, restoration])
def test_aid_that_is_off_is_still_an_action_on_the_living(aid):
    start = (under("classic", bandages=False), riand(), pip())
    assert "dead" in conflict(*start, hit(99), aid(by="Pip"))
    assert "unconscious" in conflict(*start, hit(8, target="Pip"), aid(by="Pip"))


@pytest.mark.parametrize(
    "ailing", [[hit(29)], [hit(32), heal(5)], [effect("sleep", helpless=True)]]
)
def test_dying_cannot_change_while_anyone_living_is_not_up_or_bleeds(ailing):
    assert "cannot change" in conflict(riand(), *ailing, change(dying="heavy-blows"))
    assert after(riand(), *ailing, change(fatigue=False)).hp_max == 29


def test_life_points_start_at_their_maximum_when_dying_changes():
    hurt = (riand(), pip(), hit(99, target="Pip"), hit(9), poison(16))
    jason = change(dying="heavy-blows")
    assert after(*hurt, jason).pools == (20, 16, 16)
    assert after(*hurt, jason, who="Pip").status == "dead"
    assert after(*hurt, change(dying="minus-ten")).pools == (20, None, None)
    assert after(*hurt, jason, change(dying="life-pool")).pools == (20, 12, 12)


def test_a_forced_setting_wins_over_rules_events(campaign):
    played = campaign(riand(), change(dying="heavy-blows"), damage(32))
    assert played.state(settings={"dying": "minus-ten"})["creatures"]["Riand"]["hp"] == -3


def test_sheets_and_rulings_survive_a_replay_under_other_settings(campaign):
    sheet = riand(hp=None, rolls=[6, 6], lp_now=16)
    played = campaign(under("golandor"), sheet, ruling(lp=-3))
    state = played.state(settings={"rules": "dustin"})
    shown = state["creatures"]["Riand"]
    assert (state["problems"], shown["hp"], shown["lp"]) == ([], 2 + 2 + 8 + 8, 0)
