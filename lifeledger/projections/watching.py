"""Waiting for a log to change, whoever changes it."""

import threading
from collections.abc import Iterator
from pathlib import Path

from watchfiles import watch

from lifeledger.projections.listing import news
from lifeledger.projections.timeline import Timeline
from lifeledger.store.outline import Outline


def nudges(log: Path, stop: threading.Event | None = None) -> Iterator[None]:
    """Yields when the log may have changed, and twice a second in case a change went unseen."""
    log = log.resolve()
    # The folder is watched, as a watch on the file would die at an editor's first save.
    for _ in watch(
        log.parent,
        watch_filter=lambda _, path: Path(path).name == log.name,
        debounce=20,
        step=2,
        stop_event=stop,
        rust_timeout=500,
        yield_on_timeout=True,
        recursive=False,
    ):
        yield


def changes(seen: Timeline, now: Timeline) -> tuple[list[str], bool]:
    """What the latest new lines did, and whether earlier ones were edited or removed."""
    same = lines_in_common(seen.outline, now.outline)
    return news(now, max(same, now.lines - 200) + 1), same < seen.lines or same == now.lines


def lines_in_common(old: Outline, new: Outline) -> int:
    """How many lines at the top of a log are the same ones as before."""
    if new.keys.packed.startswith(old.keys.packed):
        return old.lines
    pairs = enumerate(zip(old.keys.numbers, new.keys.numbers, strict=False))
    return next((number for number, (was, now) in pairs if was != now), new.lines)
