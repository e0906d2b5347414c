"""Checking a log, and sealing it."""

import click

from lifeledger.campaign import Campaign
from lifeledger.cli.output import as_json, finish, say, say_json
from lifeledger.words import counted


@click.command()
@click.option("--seal", metavar="FINGERPRINT", help="Hold the log against one that was posted.")
@as_json
@click.pass_obj
def check(campaign: Campaign, seal: str | None, as_json: bool) -> None:
    """Replay from the first line, with no cache, and list every problem."""
    problems = campaign.check(seal)
    sealed = campaign.sealed(seal) if seal is not None else None
    if as_json:
        listed = [each.as_json() for each in problems]
        say_json({"problems": listed} | ({"sealed": sealed} if seal is not None else {}))
        return finish(campaign, problems)
    if sealed:
        say(f"Lines 1 to {sealed['through']} are as they were when that fingerprint was made.")
        for each in sealed["corrections"]:
            say(f"Corrected since, at line {each['line']}: {each['said']}")
    say(f"{counted(len(problems), 'problem')}." if problems else "No problems.")
    return finish(campaign, problems)


@click.command()
@as_json
@click.pass_obj
def seal(campaign: Campaign, as_json: bool) -> None:
    """Fingerprint the history so far, for posting to the group."""
    sealed = campaign.seal()
    if as_json:
        say_json(sealed)
    else:
        say(
            f"Sealed at line {sealed['line']}. Post this fingerprint, which gives nothing away:",
            f"  {sealed['fingerprint']}",
            "`lifeledger check --seal FINGERPRINT` will show whether the sealed lines still stand.",
        )
    finish(campaign)
