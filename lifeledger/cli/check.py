"""Checking a log."""

import click

from lifeledger.campaign import Campaign
from lifeledger.cli.output import as_json, finish, say, say_json
from lifeledger.words import counted


@click.command()
@as_json
@click.pass_obj
def check(campaign: Campaign, as_json: bool) -> None:
    """Replay from the first line, with no cache, and list every problem."""
    problems = campaign.check()
    if as_json:
        say_json({"problems": [{"line": each.line, "message": each.message} for each in problems]})
    else:
        say(f"{counted(len(problems), 'problem')}." if problems else "No problems.")
    finish(campaign, problems)
