"""The end of a round: the one place that says what happens then, and in which order."""

from copy import copy
from typing import NamedTuple

from lifeledger.events.base import MAX_ROUNDS
from lifeledger.events.combat import Round
from lifeledger.rules import effects, fatigue, poison
from lifeledger.rules.dying import SYSTEMS
from lifeledger.rules.state import Creature, State
from lifeledger.rules.vitals import check_death, mend, settle


class Outlook(NamedTuple):
    """In how many round ends a creature left alone first loses life points for good, and dies."""

    loss: int | None
    death: int | None


def pass_rounds(state: State, event: Round) -> None:
    creatures = state.stage.values()
    for creature in creatures:
        _end_round(state, creature)
        creature.last_stance = creature.declared if event.count == 1 else "normal"
        begin_round(creature)
    if state.fight is not None:
        state.round, state.initiatives = state.round + 1, 0
    if event.count > 1:
        _skip(state, list(creatures), event.count - 1)


def begin_round(creature: Creature) -> None:
    creature.stance = creature.declared = "normal"
    creature.initiative, creature.secret_stance = None, False
    creature.acted = creature.breather = creature.last_strike = creature.checked = False


def outlook(state: State, creature: Creature) -> Outlook:
    """Run a copy through the coming round ends."""
    scratch, patient = State(state.rules), copy(creature)
    patient.fighting = False
    loss, rounds = None, 0
    while rounds < MAX_ROUNDS and (patient.bleeding or patient.doses) and not patient.regen:
        idle = _idle_rounds(scratch, patient)
        patient.clock += idle
        _end_round(scratch, patient)
        rounds += idle + 1
        if loss is None and patient.loss > creature.loss:
            loss = rounds
    return Outlook(loss, rounds if rounds and patient.status == "dead" else None)


def _end_round(state: State, creature: Creature) -> None:
    creature.clock += 1
    if creature.fighting and creature.status == "up" and state.rules.fatigue:
        fatigue.tire(state, creature)
    if creature.doses:
        poison.work(state, creature)
    if creature.bleeding:
        _bleed(state, creature)
    if creature.regen and _regenerates(creature):
        mend(creature, min(creature.regen, creature.hp_max - creature.burned - creature.hp), 0)
        settle(state, creature, "regeneration", "regeneration")
    if creature.effects:
        effects.run_out(state, creature)


def _bleed(state: State, creature: Creature) -> None:
    if creature.free_round:
        creature.free_round = False
        return
    SYSTEMS[creature.system].bleed(creature, creature.sheet.bleed_rate)
    creature.rounds_bled += 1
    check_death(creature)
    settle(state, creature, "bleeding", creature.system)


def _regenerates(creature: Creature) -> bool:
    return creature.status != "dead" and creature.hp < creature.hp_max - creature.burned


def _skip(state: State, creatures: list[Creature], rounds: int) -> None:
    """Pass many rounds, stepping only through those in which something happens to someone."""
    first = state.round
    idle_until = {each: _idle_rounds(state, each) for each in creatures}
    stepped = dict.fromkeys(creatures, 0)
    while idle_until and (now := min(idle_until.values())) < rounds:
        state.round = first and first + now
        for creature, until in list(idle_until.items()):
            if until == now:
                creature.clock += now - stepped[creature]
                _end_round(state, creature)
                stepped[creature] = now + 1
                idle_until[creature] = now + 1 + _idle_rounds(state, creature)
            if idle_until[creature] >= rounds:
                del idle_until[creature]
    for creature in creatures:
        creature.clock += rounds - stepped[creature]
    state.round = first and first + rounds


def _idle_rounds(state: State, creature: Creature) -> int:
    """How many round ends will pass with nothing happening to the creature."""
    tiring = state.rules.fatigue and creature.fighting and creature.status == "up"
    if creature.bleeding or (tiring and creature.spent < 2 * creature.stamina):
        return 0
    if creature.regen and _regenerates(creature):
        return 0
    due = [dose.due for dose in creature.doses]
    due += [effect.ends for effect in creature.effects if effect.ends is not None]
    return max(0, min(due) - creature.clock - 1) if due else MAX_ROUNDS
