"""What all events share, and the kinds of value that their fields take."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NonNegativeInt

from lifeledger.dice import parse_dice
from lifeledger.words import keyword

FORMAT = 1
MAX_POINTS = 100_000
MAX_ROUNDS = 100_000


def _dice(text: str) -> str:
    parse_dice(text)
    return text


Flag = Annotated[bool, Field(strict=True)]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Mention = Annotated[str, Field(max_length=200)]
"""A name that is looked up, or only passed on, so a blank one needs no check of its own."""
Keyword = Annotated[Name, AfterValidator(keyword)]
DiceText = Annotated[str, AfterValidator(_dice)]
Points = Annotated[int, Field(strict=True, ge=0, le=MAX_POINTS)]
Positive = Annotated[int, Field(strict=True, ge=1, le=MAX_POINTS)]
Signed = Annotated[int, Field(strict=True, ge=-MAX_POINTS, le=MAX_POINTS)]
Modifier = Annotated[int, Field(strict=True, ge=-1000, le=1000)]
Rounds = Annotated[int, Field(strict=True, ge=0, le=MAX_ROUNDS)]
Experience = Annotated[int, Field(strict=True, ge=0, le=10**9)]
Ability = Annotated[int, Field(strict=True, ge=1, le=25)]
LevelNumber = Annotated[int, Field(strict=True, ge=1, le=100)]
D20 = Annotated[int, Field(strict=True, ge=1, le=20)]
D100 = Annotated[int, Field(strict=True, ge=1, le=100)]
Percent = Annotated[int, Field(strict=True, ge=0, le=100)]

Status = Literal["up", "helpless", "down", "unconscious", "shock", "dead"]
Tier = Literal["light", "major", "serious", "critical", "life-threatening"]
Load = Literal["none", "light", "moderate", "heavy", "severe"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Coin = Literal["cp", "sp", "ep", "gp", "pp"]
Against = Literal[
    "paralysis", "poison", "death", "rod", "staff", "wand",
    "petrification", "polymorph", "breath", "spell",
]  # fmt: skip
ClassName = Literal[
    "fighter", "paladin", "ranger", "cleric", "druid", "thief", "bard", "mage",
    "abjurer", "conjurer", "diviner", "enchanter", "illusionist", "invoker",
    "necromancer", "transmuter", "specialist",
]  # fmt: skip


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        serialize_by_alias=True,
        str_strip_whitespace=True,
    )

    def given(self) -> dict[str, Any]:
        """The fields that were written, as they stand in JSON."""
        return self.model_dump(mode="json", exclude_unset=True)


class Rolled(Model):
    """The faces behind one of an event's numbers."""

    field: Mention
    sides: Positive
    faces: list[Positive]
    by_hand: Flag = False


class Event(Model):
    type: str
    id: Mention | None = None
    at: datetime | None = None
    batch: tuple[Mention, NonNegativeInt, NonNegativeInt] | None = None
    note: str | None = None
    secret: Flag = False
    force: Flag = False
    rolled: list[Rolled] | None = None


ENVELOPE = frozenset({"type", "id", "at", "batch"})
