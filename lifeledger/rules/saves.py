"""Saving throws, system shock, and harm that is not a weapon's."""

from typing import Literal

from lifeledger.events.base import Against
from lifeledger.events.combat import Damage, Save, SaveDie
from lifeledger.rules.modifiers import modifiers, total
from lifeledger.rules.outcomes import Check
from lifeledger.rules.sheets import save_needed
from lifeledger.rules.stage import engage, grant_last_strike, living, source
from lifeledger.rules.state import Creature, State, who_is
from lifeledger.rules.vitals import harm, settle
from lifeledger.words import keyword


def saves(state: State, creature: Creature, against: Against, d20: int, modifier: int) -> bool:
    rules, sheet = state.rules, creature.sheet
    terms = [("modifier", modifier), *modifiers(creature, "save", rules)]
    if sheet.saves:
        terms.append(("sheet", sheet.saves.get(against, 0)))
    if against == "poison" and creature.con:
        terms.append(("Con", rules.ability("poison-save", creature.con)))
    needed = save_needed(sheet, against, rules)
    passed = d20 + total(terms) >= needed
    if state.outcomes is not None:
        state.outcomes.append(Check(creature.who, "save", against, 20, d20, terms, needed, passed))
    return passed


def resists(state: State, creature: Creature, die: SaveDie | None, usually: Against) -> bool:
    return die is not None and saves(state, creature, die.against or usually, die.d20, die.modifier)


def left_by_save(damage: int, saved: int | Literal["half"]) -> int:
    return damage // 2 if saved == "half" else saved


def fails_system_shock(state: State, creature: Creature, d100: int | None) -> bool:
    """With no roll, nobody faints."""
    needed = _shock_figure(state, creature)
    if needed is None or d100 is None:
        return False
    if state.outcomes is not None:
        check = Check(creature.who, "system shock", "", 100, d100, [], needed, d100 <= needed)
        state.outcomes.append(check)
    return d100 > needed


def ask_for_shock_roll(state: State, creature: Creature) -> None:
    if (needed := _shock_figure(state, creature)) is not None:
        state.notice(creature, "shock due", number=needed)


def _shock_figure(state: State, creature: Creature) -> int | None:
    """Only a survivor under `life-pool` is tested."""
    if creature.system != "life-pool" or creature.status == "dead":
        return None
    return state.rules.ability("system-shock", creature.con or 10)


def save(state: State, event: Save) -> None:
    saves(state, living(state, event.who), event.against, event.d20, event.modifier)


def damage(state: State, event: Damage) -> None:
    target, actor = living(state, event.target), source(state, event.by)
    engage(state, target)
    points = event.damage
    if resists(state, target, event.save, "spell"):
        points = left_by_save(points, event.saved)
    grant_last_strike(actor, target)
    harm(target, points, kind=event.kind or (event.cause and keyword(event.cause)))
    settle(state, target, event.cause or "damage", target.system, who_is(actor), points)
