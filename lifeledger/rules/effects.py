"""Spells and the effects that they leave."""

from lifeledger.events.combat import Cast, EffectStart
from lifeledger.rules.stage import able, act, living, source
from lifeledger.rules.state import Creature, Effect, State
from lifeledger.rules.vitals import settle
from lifeledger.words import fold


def cast(state: State, event: Cast) -> None:
    actor = able(state, event.by, event)
    source(state, event.target)
    act(state, actor, melee=False)


def start(state: State, event: EffectStart) -> None:
    creature = living(state, event.who)
    others = tuple(each for each in creature.effects if fold(each.name) != fold(event.name))
    if event.rounds != 0:
        ends = event.rounds and creature.clock + event.rounds
        modifiers = (event.attack, event.damage, event.ac, event.save)
        others += (Effect(event.name, ends, event.helpless, *modifiers),)
    creature.effects = others
    settle(state, creature, event.name, "effects")


def run_out(state: State, creature: Creature) -> None:
    for effect in creature.effects:
        if effect.ends is not None and effect.ends <= creature.clock:
            creature.effects = tuple(each for each in creature.effects if each is not effect)
            state.notice(creature, "effect ended", effect.name)
            settle(state, creature, effect.name, "effects")
