"""Events of a fight: its rounds, and the harm that is done in them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from lifeledger.events.base import (
    D20,
    D100,
    Against,
    DiceText,
    Event,
    Flag,
    Keyword,
    Mention,
    Model,
    Modifier,
    Name,
    Points,
    Positive,
    Rounds,
    Signed,
)


class FightStart(Event):
    """Begins round 1, with those in `who` or else everyone on stage."""

    type: Literal["fight"]
    name: Name | None = None
    place: Name | None = None
    who: list[Mention] | None = None
    surprised: list[Name] | None = None


class FightEnd(Event):
    """Ends the fight. Its monsters go for good unless they have `keep`."""

    type: Literal["fight_end"]


class Flee(Event):
    """Leaves the open fight."""

    type: Literal["flee"]
    who: Mention


class Enter(Event):
    """Comes into the open fight."""

    type: Literal["enter"]
    who: Mention


class Round(Event):
    """Ends the round and begins the next. Outside a fight it still passes time."""

    type: Literal["round"]
    count: Annotated[Rounds, Field(ge=1)] = 1


class Stance(Event):
    """Declares a stance for this round, before initiative and before acting."""

    type: Literal["stance"]
    who: Mention
    stance: Mention


class Initiative(Event):
    """An initiative roll. Lowest goes first, and ties are simultaneous."""

    type: Literal["initiative"]
    who: Mention
    roll: Modifier
    modifier: Modifier = 0


class Breather(Event):
    """Rests for the round, to get a point of fatigue back."""

    type: Literal["breather"]
    who: Mention


class Blow(Event):
    by: Mention | None = None
    target: Mention
    damage: Points | None = None
    roll: Signed | None = None
    dice: DiceText | None = None
    weapon: Mention | None = None
    bonus: Modifier | None = None
    kind: Keyword | None = None
    missile: Flag | None = None


class LandedBlow(Blow):
    @model_validator(mode="after")
    def _has_damage(self) -> Self:
        if self.damage is None and self.roll is None:
            raise ValueError("a blow needs 'damage' (the final number) or 'roll' (the dice)")
        return self


class Hit(LandedBlow):
    """A blow that landed. `damage` is final; `roll` is what the dice showed, before bonuses."""

    type: Literal["hit"]


class Attack(Blow):
    """An attack roll. The rules decide whether it lands."""

    type: Literal["attack"]
    by: Mention
    d20: D20
    modifier: Modifier = 0


class Backstab(LandedBlow):
    """A thief's backstab. `shock` is the victim's system shock roll."""

    type: Literal["backstab"]
    by: Mention
    shock: D100 | None = None


class Miss(Event):
    """An attack that missed, with no die recorded."""

    type: Literal["miss"]
    by: Mention
    target: Mention
    missile: Flag | None = None


class SaveDie(Model):
    against: Against | None = None
    d20: D20
    modifier: Modifier = 0


class Damage(Event):
    """Harm that is not a weapon's: a spell, a fall. A successful save leaves `saved` points."""

    type: Literal["damage"]
    target: Mention
    damage: Points
    by: Mention | None = None
    cause: Mention | None = None
    kind: Keyword | None = None
    save: SaveDie | None = None
    saved: Points | Literal["half"] = "half"


class Poison(Event):
    """A dose of poison, which may wait `onset` rounds and come at `rate` points a round."""

    type: Literal["poison"]
    target: Mention
    damage: Points | None = None
    deadly: Flag = False
    by: Mention | None = None
    save: SaveDie | None = None
    saved: Points | Literal["half"] = 0
    shock: D100 | None = None
    onset: Rounds = 0
    rate: Positive | None = None

    @model_validator(mode="after")
    def _has_strength(self) -> Self:
        if self.damage is None and not self.deadly:
            raise ValueError("poison needs 'damage', or \"deadly\": true")
        return self


class Save(Event):
    """A saving throw on its own."""

    type: Literal["save"]
    who: Mention
    against: Against
    d20: D20
    modifier: Modifier = 0


class Cast(Event):
    """Casts a spell. What it does is recorded as damage, healing or an effect."""

    type: Literal["cast"]
    by: Mention
    spell: Mention
    target: Mention | None = None


class EffectStart(Event):
    """Starts or replaces an effect. `rounds` 0 ends it; with no `rounds` it lasts until then."""

    type: Literal["effect"]
    who: Mention
    name: Name
    rounds: Rounds | None = None
    helpless: Flag = False
    attack: Modifier = 0
    damage: Modifier = 0
    ac: Modifier = 0
    save: Modifier = 0
