"""Printing the rule book."""

import shutil
import textwrap

import click

from lifeledger.campaign import Campaign
from lifeledger.cli.output import as_json, finish, say, say_json, say_table


@click.command()
@click.argument("topic", nargs=-1)
@as_json
@click.pass_obj
def rules(campaign: Campaign, topic: tuple[str, ...], as_json: bool) -> None:
    """Print the rules in force, with their tables and every ruling.

    With a TOPIC, such as `bleeding` or `long sword`, print only the sections about it.
    """
    sections = campaign.rules(" ".join(topic))
    if as_json:
        say_json([section.as_json() for section in sections])
    else:
        width = min(shutil.get_terminal_size().columns, 90)
        for section in sections:
            say(section.title, "=" * len(section.title), "")
            for text in (*section.paragraphs, *(f"Ruling: {each}" for each in section.rulings)):
                say(textwrap.fill(text, width, break_on_hyphens=False), "")
            for table in section.tables:
                say(f"{table.title}:")
                say_table(table.headings, table.rows)
                say("")
    finish(campaign)
