"""Keeping a timeline in step with a log that anyone may append to, edit or replace."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from lifeledger.errors import Problem
from lifeledger.projections.timeline import Progress, Summary, Timeline
from lifeledger.store.cache import Cache
from lifeledger.store.journal import Audit, Journal
from lifeledger.store.outline import BLOCK_BYTES, Block, Fix, Outline, pieces_of
from lifeledger.store.tail import Tail, tail_of
from lifeledger.store.writing import Stamp, append

_ALWAYS_HASHED = 1 << 20
"""File times are coarse, so a log this small is read again even if it looks untouched."""
_MOST_SMALL_BLOCKS = 200
"""Each command makes a block of its own. This many in a row are joined up."""


class Follower:
    def __init__(
        self,
        log: Path,
        cache: Cache,
        forced: Mapping[str, Any] | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.log, self.journal = log, Journal(log)
        self.stamp: Stamp | None = None
        self.tail = Tail(0)
        self._cache, self._forced, self._progress = cache, forced, progress
        self._unsaved: int | None = None
        self.timeline, self.audit = self._load()

    @property
    def problems(self) -> list[Problem]:
        _, fault, blocking = self.tail
        torn = [Problem(self.timeline.lines + 1, fault, blocking)] if fault else []
        return self.timeline.problems + torn

    def catch_up(self) -> Timeline:
        """The timeline of the log as it is now. A missing log is an empty one."""
        journal_size = self.journal.size()
        try:
            file = self.log.open("rb")
        except FileNotFoundError:
            self.stamp, self.tail, self.audit = None, Tail(0), Audit()
            self.timeline = Timeline(Outline(self.log), self._cache, self._forced)
            return self.timeline
        with file:
            stamp = Stamp.of(os.fstat(file.fileno()))
            if stamp != self.stamp or stamp.size <= _ALWAYS_HASHED:
                self._read(file, stamp)
        if journal_size != self.audit.size or self.audit.missing:
            self.audit = self.journal.audit(self.audit, journal_size, self.timeline.outline.keys)
        self._save()
        return self.timeline

    def write(self, data: bytes, trial: Timeline) -> None:
        """Append the lines that `trial` supposed. The caller holds the lock, and has caught up."""
        stamp = append(self.log, data, self.stamp, self.tail.end)
        if self.stamp is None:
            self.journal.begin_again([])  # What it holds was another campaign's.
        self.journal.add(data)
        if stamp is not None:
            trial.outline.unwritten.clear()
            self.stamp, self.tail, self.timeline = stamp, Tail(stamp.size), trial
            self.audit = self.journal.audit(self.audit, self.journal.size(), trial.outline.keys)
            self._save()

    def _read(self, file: BinaryIO, stamp: Stamp) -> None:
        tail, old = tail_of(file, stamp.size), self.timeline
        intact = old.outline.intact(file, tail.end)
        edited = intact < len(old.outline.blocks)
        outline = old.outline.shortened(_without_small(old.outline.blocks, intact))
        outline = outline.extended(pieces_of(file, outline.size, tail.end))
        if outline is not old.outline:
            self.timeline = Timeline(
                outline, self._cache, self._forced, old.known(), self._progress
            )
        self.stamp, self.tail = stamp, tail
        if edited:
            self.audit = Audit()

    def _load(self) -> tuple[Timeline, Audit]:
        data = self._cache.get("index") or b"[[],[],[0,[]]]\n"
        cut = data.index(b"\n")
        block_rows, summary_rows, (size, missing) = json.loads(data[:cut])
        blocks = [
            Block._make((*place, tuple(map(tuple, faults)), tuple(map(Fix._make, fixes))))
            for *place, faults, fixes in block_rows
        ]
        summaries = [
            Summary(entry, exit, applied, tuple(map(Problem._make, problems)), marks)
            for entry, exit, applied, problems, marks in summary_rows
        ]
        outline = Outline(self.log, blocks, data[cut + 1 :])
        timeline = Timeline(outline, self._cache, self._forced, zip(blocks, summaries, strict=True))
        return timeline, Audit(size, tuple(missing))

    def _save(self) -> None:
        """Once for a short-lived process; a shell or server saves only now and then."""
        timeline = self.timeline
        replayed, timeline.replayed = timeline.replayed, 0
        if not replayed or self._cache.folder is None:
            return
        if self._unsaved is not None and self._unsaved + replayed < _MOST_SMALL_BLOCKS:
            self._unsaved += replayed
            return
        self._unsaved = 0
        index = json.dumps([timeline.outline.blocks, timeline.summaries, self.audit]).encode()
        self._cache.put("index", b"\n".join((index, timeline.outline.keys.packed)))
        self._cache.prune(".state", {summary.exit for summary in timeline.summaries})


def _without_small(blocks: list[Block], count: int) -> int:
    """How many of the first `count` blocks to keep, so that a long run of small ones is joined."""
    large = count
    while large and blocks[large - 1].size < BLOCK_BYTES // 4:
        large -= 1
    return large if count - large > _MOST_SMALL_BLOCKS else count
