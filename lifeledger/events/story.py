"""Events of the story around the fights."""

from typing import Annotated, Literal

from pydantic import Field

from lifeledger.events.base import (
    D100,
    Coin,
    DiceText,
    Event,
    Experience,
    Flag,
    Mention,
    Name,
    Points,
)

Coins = dict[Coin, Annotated[int, Field(strict=True, ge=-(10**9), le=10**9)]]


class Session(Event):
    """Begins a session, by default the one after the last."""

    type: Literal["session"]
    number: Points | None = None
    title: Name | None = None
    date: Name | None = None
    game_date: Name | None = None


class Note(Event):
    """The GM's own note. Players never see it."""

    type: Literal["note"]
    text: str


class Tell(Event):
    """What the players were told."""

    type: Literal["tell"]
    text: str


class Writeup(Event):
    """The GM's account of the session, in Markdown, for the players."""

    type: Literal["writeup"]
    text: str


class Place(Event):
    """A place. A later one of the same name adds to it."""

    type: Literal["place"]
    name: Name
    description: str | None = None


class Personality(Event):
    """A figure of the story. A later one of the same name adds to it."""

    type: Literal["personality"]
    name: Name
    description: str | None = None


class Award(Event):
    """Experience, split by share among `who` or else the living party on stage."""

    type: Literal["xp"]
    amount: Experience
    who: list[Mention] | None = None


class Loot(Event):
    """Coins or an item, for one creature or the party. Negative coins are spending."""

    type: Literal["loot"]
    coins: Coins | None = None
    item: str | None = None
    who: Mention | None = None


class HandoutGiven(Event):
    """A text in an unknown script."""

    type: Literal["handout"]
    title: Name
    text: str
    language: Name | None = None
    magical: Flag = False


class Read(Event):
    """A thief's one try at a handout. `hint_roll` is the 2d4."""

    type: Literal["read"]
    who: Mention
    handout: Name
    d100: D100
    hint_roll: Annotated[int, Field(strict=True, ge=2, le=8)] | None = None
    letters: str | list[str] | None = None


class Reveal(Event):
    """Reveals letters of a handout."""

    type: Literal["reveal"]
    handout: Name
    letters: str | list[str]


class Roll(Event):
    """Dice thrown for anything else. Players never see it."""

    type: Literal["roll"]
    dice: DiceText
    total: Annotated[int, Field(strict=True, ge=-(10**15), le=10**15)]


class Seal(Event):
    """A fingerprint of every line above it. `marks` lets `check` say which one was edited."""

    type: Literal["seal"]
    fingerprint: Name
    marks: str = ""
