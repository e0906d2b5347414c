"""The state as the GM and programs see it: what `state --json` prints."""

from collections.abc import Iterable
from typing import Any

from lifeledger.errors import Problem
from lifeledger.rules.fights import order_of_play
from lifeledger.rules.rounds import outlook
from lifeledger.rules.standing import standing
from lifeledger.rules.state import Creature, State


def overview(state: State, problems: Iterable[Problem] = ()) -> dict[str, Any]:
    return {
        "name": state.name,
        "session": state.session,
        "fight": state.fight and state.fight.title,
        "round": state.round,
        "order": [each.name for each in order_of_play(state)],
        "creatures": {each.name: creature_overview(state, each) for each in state.stage.values()},
        "coins": dict(state.coins),
        "problems": [each.as_json() for each in problems],
    }


def creature_overview(state: State, creature: Creature) -> dict[str, Any]:
    loss, death = outlook(state, creature)
    return standing(creature, state.rules) | {
        "party": creature.who.party,
        "effects": [
            {"name": each.name, "rounds": each.ends and each.ends - creature.clock}
            for each in creature.effects
        ],
        "poisoned": bool(creature.doses),
        "rounds_to_loss": loss,
        "rounds_to_death": death,
        "xp": sum(creature.xp.values()) if creature.xp else None,
    }
