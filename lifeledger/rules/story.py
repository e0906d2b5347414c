"""The little that the story's events change: the session number and the purse."""

from lifeledger.events.base import Event
from lifeledger.events.story import Loot, Session
from lifeledger.rules.stage import living
from lifeledger.rules.state import State


def begin_session(state: State, event: Session) -> None:
    state.session = (state.session or 0) + 1 if event.number is None else event.number


def loot(state: State, event: Loot) -> None:
    purse = state.coins
    if event.who is not None:
        owner = living(state, event.who)
        purse = owner.coins = owner.coins or {}
    for coin, count in (event.coins or {}).items():
        purse[coin] = purse.get(coin, 0) + count


def record_only(state: State, event: Event) -> None:
    """Notes, places and the like are history. They leave the state as it is."""
