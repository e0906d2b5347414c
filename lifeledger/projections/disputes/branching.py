"""Trying many small changes to one scene quickly, each from the moment at which it is made."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import fields
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from lifeledger.events.base import Event
from lifeledger.events.parse import amended, parse_fields
from lifeledger.projections.disputes.changes import Edit
from lifeledger.projections.disputes.replay import is_ailing
from lifeledger.projections.disputes.trail import creature_with
from lifeledger.projections.disputes.versions import Version
from lifeledger.rules.reducer import apply
from lifeledger.rules.rulings import force
from lifeledger.rules.state import Creature, State
from lifeledger.store.entries import Entry

_FIELDS = [field.name for field in fields(Creature)]
_EVERYTHING = attrgetter(*_FIELDS)
_WHAT_COUNTS = attrgetter(*(name for name in _FIELDS if name != "last_stance"))
_SUPPOSED = -1
"""In place of a line, for an inserted event."""


class Fate(NamedTuple):
    """What became of one creature in a scene."""

    died: bool = False
    lost: int = 0
    """Life points lost for good, whether or not they were restored later."""
    ailing: bool = False
    """Still bleeding or poisoned as the scene ends."""


class Watch:
    """Applies events, and keeps count of what one creature suffers."""

    def __init__(self, state: State, id: int, fate: Fate) -> None:
        self.state, self.id, self.died, self.lost = state, id, fate.died, fate.lost
        self.creature = creature_with(state, id)

    def follow(self, entries: Iterable[Entry], *, counting: bool = True) -> bool:
        """False if an event that is only supposed could not have happened."""
        for _, line, event in entries:
            creature = self.creature
            was_dead, loss = (creature.status == "dead", creature.loss) if creature else (False, 0)
            if not apply(self.state, line, event, []) and line == _SUPPOSED:
                return False
            if creature is None:
                self.creature = creature_with(self.state, self.id)
            elif counting and not was_dead and event.type != "rules":
                self.died |= creature.status == "dead"
                self.lost += max(0, creature.loss - loss)
        return True

    @property
    def fate(self) -> Fate:
        return Fate(self.died, self.lost, bool(self.creature and is_ailing(self.creature)))


class Moment(NamedTuple):
    """What happened at one line, and how things stood before it."""

    place: int
    entries: list[Entry]
    before: State
    fate: Fate


class Branches:
    """A scene as it was played, from any moment of which another course can be followed."""

    def __init__(self, played: Version, id: int) -> None:
        self.id = id
        self.moments: list[Moment] = []
        watch = Watch(played.begin(), id, Fate())
        for place, group in groupby(played.entries(), itemgetter(0)):
            self.moments.append(Moment(place, list(group), clone(watch.state), watch.fate))
            watch.follow(self.moments[-1].entries)
        self.end, self.played = watch.state, watch.fate
        self._index = {each.place: index for index, each in enumerate(self.moments)}
        self._lines = {
            line: index for index, each in enumerate(self.moments) for _, line, _ in each.entries
        }
        self._rounds = {
            index: _essence(each.before)
            for index, each in enumerate(self.moments[1:], 1)
            if self.moments[index - 1].entries[-1][2].type == "round"
        }

    def after(self, index: int) -> State:
        return self.moments[index + 1].before if index + 1 < len(self.moments) else self.end

    def with_edits(self, edits: Sequence[Edit]) -> Fate | None:
        """The fate with these edits, or None if it is no better than the one that was played."""
        changed = self._edited(edits)
        first, last = min(changed), max(changed)
        watch = Watch(clone(self.moments[first].before), self.id, self.moments[first].fate)
        may_rejoin = True
        for index in range(first, len(self.moments)):
            moment = self.moments[index]
            if may_rejoin and index > last and index in self._rounds:
                # Most changes leave no trace once their round is over.
                if watch.fate == moment.fate and _essence(watch.state) == self._rounds[index]:
                    return None
                may_rejoin = False
            if not watch.follow(changed.get(index, moment.entries)) or self._no_better(watch):
                return None
        return watch.fate

    def with_settings(
        self, start: State, earlier: Sequence[Entry], settings: Mapping[str, Any]
    ) -> Fate | None:
        """The same under other rules, forced on `start`, from which `earlier` leads here."""
        state = clone(start)
        force(state, settings)
        watch = Watch(state, self.id, Fate())
        watch.follow(earlier, counting=False)
        if watch.creature and watch.creature.status == "dead":
            return None
        watch.follow(entry for moment in self.moments for entry in moment.entries)
        return None if watch.creature is None or self._no_better(watch) else watch.fate

    def _no_better(self, watch: Watch) -> bool:
        return watch.died or (watch.lost > 0 and not self.played.died)

    def _edited(self, edits: Sequence[Edit]) -> dict[int, list[Entry]]:
        changed: dict[int, list[Entry]] = {}
        for edit in edits:
            index = (self._index if edit.type == "insert" else self._lines)[edit.line]
            entries = changed.setdefault(index, list(self.moments[index].entries))
            if edit.type == "insert":
                entries.append((edit.line, _SUPPOSED, parse_fields(edit.fields)))
                continue
            at = [line for _, line, _ in entries].index(edit.line)
            place, line, event = entries.pop(at)
            if edit.fields and isinstance(event, Event):
                entries.insert(at, (place, line, amended(event, edit.fields)))
        return changed


def clone(state: State) -> State:
    """A state to change at will. Sheets and rules never change, so they are shared."""
    twin = copy(state)
    twin.stage, twin.away, twin.prepared = (
        {key: _clone(each) for key, each in home.items()}
        for home in (state.stage, state.away, state.prepared)
    )
    twin.disputed, twin.handouts = dict(state.disputed), dict(state.handouts)
    twin.coins = dict(state.coins)
    return twin


def _clone(creature: Creature) -> Creature:
    twin = Creature(*_EVERYTHING(creature))
    twin.xp, twin.coins = copy(twin.xp), copy(twin.coins)
    return twin


def _essence(state: State) -> object:
    """All that can still bear on anyone's fate."""
    return (
        state.round, state.fights, state.rules, state.disputed, list(state.stage),
        list(map(_WHAT_COUNTS, state.everyone())),
    )  # fmt: skip
