"""Whether the dice are fair."""

import click

from lifeledger.campaign import Campaign
from lifeledger.cli.output import as_json, finish, say, say_json, say_table


@click.command()
@click.option("--session", "-s", type=click.IntRange(0), help="Only this session's rolls.")
@as_json
@click.pass_obj
def dice(campaign: Campaign, session: int | None, as_json: bool) -> None:
    """Test each roller's recorded dice for fairness."""
    found = campaign.dice(session)
    if as_json:
        say_json(found)
        return finish(campaign)
    if found["dice"]:
        rows = (
            [it["roller"], f"d{it['sides']}", it["rolls"], it["mean"], it["fair_mean"], it["said"]]
            for it in found["dice"]
        )
        say_table(["Roller", "Die", "Rolls", "Mean", "If fair", "Verdict"], rows)
        say("")
    say(*found["said"])
    return finish(campaign)
