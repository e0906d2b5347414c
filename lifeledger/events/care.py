"""Events that keep a creature alive, awake or mending."""

from typing import Literal

from lifeledger.events.base import (
    D20,
    Event,
    Flag,
    Mention,
    Model,
    Points,
    Positive,
    Signed,
    Status,
)


class Aid(Event):
    by: Mention | None = None
    target: Mention


class Heal(Aid):
    """A healing spell or potion. `level` defaults to the spell's, else 0."""

    type: Literal["heal"]
    amount: Points
    spell: Mention | None = None
    level: Points | None = None


class Tend(Aid):
    """The Healing proficiency."""

    type: Literal["tend"]
    amount: Points
    pool: Literal["hp", "lp"] | None = None


class Bandage(Aid):
    """Stops bleeding."""

    type: Literal["bandage"]


class Neutralize(Aid):
    """Ends any poison that is still to come."""

    type: Literal["neutralize"]


class Raise(Aid):
    """Raises the dead, at the cost of 1 Constitution."""

    type: Literal["raise"]


class Restoration(Aid):
    """Gives back permanent loss (all of it, or `amount`) and one drained level."""

    type: Literal["restoration"]
    amount: Points | None = None


class ConCheck(Event):
    """A check to stay conscious at 0 hit points or less."""

    type: Literal["con_check"]
    who: Mention
    d20: D20


class Move(Event):
    """Moves. One who is down passes out."""

    type: Literal["move"]
    who: Mention


class Wake(Event):
    """Ends a faint."""

    type: Literal["wake"]
    who: Mention


class Rest(Event):
    """Days of rest, for those in `who` or else the living party."""

    type: Literal["rest"]
    days: Positive = 1
    bed: Flag = False
    who: list[Mention] | None = None


class Ruled(Model):
    hp: Signed | None = None
    lp: Signed | None = None
    lp_lost: Points | None = None
    status: Status | None = None
    bleeding: Flag | None = None


class Ruling(Event):
    """The GM's word on how a creature stands."""

    type: Literal["ruling"]
    who: Mention
    set: Ruled
    reason: str
