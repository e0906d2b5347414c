import json

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from lifeledger.cli import stepper
from tests.disputed import BRIDGE

READING = [
    ["fights"],
    ["replay", "toll", "--as-written"],
    ["why", "riand", "max", "lp"],
    ["what-if", "1", "--amend", "blow", "roll=3", "--stance", "riand", "offensive@1"],
    ["turning-points", "riand"],
    ["dice"],
    ["dispute", "1", "--for", "riand"],
    ["check"],
]


@pytest.mark.parametrize("command", READING, ids=lambda command: command[0])
def test_each_prints_words_or_json_and_leaves_the_log_alone(campaign, cli, command):
    played = campaign(BRIDGE.replace("Toll", "Toll\\u202e"))
    before = played.log.read_bytes()
    words, data = cli(played, *command), cli(played, *command, "--json")
    assert (words.exit_code, data.exit_code) == (0, 0), words.output
    assert words.stdout.strip() and "\u202e" not in words.stdout
    assert json.loads(data.stdout)
    assert played.log.read_bytes() == before


@pytest.mark.parametrize("command", READING, ids=lambda command: command[0])
def test_an_empty_campaign_gets_an_answer_or_a_refusal(campaign, cli, command):
    result = cli(campaign({"type": "campaign", "name": "New"}), *command)
    assert result.exit_code == (0 if command[0] in ("fights", "dice", "check") else 2)


def test_they_are_in_the_shell(campaign, cli):
    result = cli(campaign(BRIDGE), "play", input='why riand lp_max\nwhat-if "The Toll" --void 6\n')
    assert "Riand's maximum LP: 13." in result.stdout
    assert "They part at line 6" in result.stdout


def test_a_typed_command_is_inserted_and_then_applied(campaign, cli):
    played, arguments = campaign(BRIDGE), ["what-if", "1", "--insert", "8", "bandage riand by mira"]
    found = json.loads(cli(played, *arguments, "--json").stdout)
    assert found["alternative"]["creatures"]["Riand"]["lp_max"] == 14
    assert played.state()["creatures"]["Riand"]["lp_max"] == 13
    assert cli(played, *arguments, "--apply").exit_code == 0
    assert played.state()["creatures"]["Riand"] == found["alternative"]["creatures"]["Riand"]


def test_a_change_that_makes_conflicts_is_applied_only_with_yes(campaign, cli):
    played = campaign(BRIDGE)
    arguments = ["what-if", "--amend", "blow", "roll=99", "--apply"]
    assert cli(played, *arguments).exit_code == 1
    assert played.state()["creatures"]["Riand"]["status"] == "unconscious"
    cli(played, *arguments, "--yes")
    assert played.state()["creatures"]["Riand"]["status"] == "dead"


@pytest.mark.parametrize(
    "arguments",
    [
        ["what-if", "--apply"],
        ["what-if", "--set", "bandages=false", "--void", "6", "--apply"],
        ["what-if", "--stance", "riand", "defensive@soon"],
        ["what-if", "--amend", "8", "roll"],
        ["replay", "--step"],
        ["dispute", "--json", "--format", "md"],
    ],
)
def test_bad_usage(campaign, cli, arguments):
    assert cli(campaign(BRIDGE), *arguments).exit_code == 2


def test_a_printed_dispute_keeps_the_logs_problems_from_the_players(campaign, cli):
    played = campaign(BRIDGE, {"type": "hit", "target": "Hush", "damage": 1})
    result = cli(played, "dispute", "--format", "md")
    assert result.stdout.startswith("# The Toll") and "Hush" not in result.output


@pytest.mark.parametrize(
    ("keys", "where"),
    [
        ("\x1b[C\x1b[C\x1b[C\x1b[D", "round 1 · line 7 · 3 of 19"),
        ("\x1b[D", "round 1 · line 5 · 1 of 19"),
        ("\x1b[B\x1b[B\x1b[B\x1b[A", "round 3 · line 9 · 7 of 19"),
        ("G ", "round 14 · line 11 · 19 of 19"),
    ],
)
def test_stepping_by_key(campaign, keys, where):
    view = stepper.Stepper(campaign(BRIDGE).replay())
    with create_pipe_input() as typed, create_app_session(typed, DummyOutput()):
        typed.send_text(f"{keys}q")
        view.run()
    assert view.heading().endswith(where)
