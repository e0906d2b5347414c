"""The log as it is written, line by line, in words."""

from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from lifeledger.errors import UsageError
from lifeledger.events.base import Event
from lifeledger.events.parse import Unreadable, parse_line
from lifeledger.projections.describe import describe
from lifeledger.projections.explain import explain
from lifeledger.projections.timeline import Timeline
from lifeledger.store.entries import voided
from lifeledger.store.outline import Outline
from lifeledger.words import suggestion

_NEAR = 2000
"""A mistyped id is held against those of this many lines."""


class Written(NamedTuple):
    line: int
    event: Event | Unreadable
    void: bool
    amended: bool


def written(outline: Outline, line: int, text: bytes | None = None) -> Written:
    try:
        event: Event | Unreadable = parse_line(outline.text(line) if text is None else text)
    except Unreadable as error:
        event = error
    fixes = outline.blocks[outline.block_of(place_of(outline, line))].fixes
    void = voided(fixes)
    amended = any(f.type == "amend" and f.target == line and f.line not in void for f in fixes)
    return Written(line, event, line in void, amended)


def place_of(outline: Outline, line: int) -> int:
    """Where replay meets what is written at a line: for a correction, further up."""
    fix = outline.fixes.get(line)
    return fix.place if fix else line


def corrected(timeline: Timeline, line: int) -> Event | None:
    """The event written at a line, as amended; None if no event stands there."""
    place = place_of(timeline.outline, line)
    found = (event for _, at, event in timeline.entries(place, place) if at == line)
    return next((event for event in found if isinstance(event, Event)), None)


def latest_first(outline: Outline) -> Iterator[Written]:
    return (written(outline, line, text) for line, text in outline.backwards() if text.strip())


def in_words(outline: Outline, entry: Written) -> str:
    fix = outline.fixes.get(entry.line)
    words = describe(entry.event, (lambda _: f"line {fix.target}") if fix else repr)
    return words + (" (void)" if entry.void else "") + (" (amended)" if entry.amended else "")


def line_meant(outline: Outline, ref: str | int) -> int:
    """The line that a line number or an id names."""
    text = str(ref).strip().removeprefix("#")
    numbered = text.isascii() and text.isdigit() and len(text) < 10
    line = int(text) if numbered and 1 <= int(text) <= outline.lines else outline.keys.find(text)
    if line is None:
        what = f"line {text}" if numbered else f"line with the id {text!r}"
        recent = (each.event for each in islice(latest_first(outline), 0 if numbered else _NEAR))
        ids = [each.id for each in recent if isinstance(each, Event) and each.id]
        hint = suggestion(text, ids, f"the last is line {outline.lines}, and `log` lists them")
        raise UsageError(f"there is no {what}; {hint}")
    if not outline.text(line).strip():
        raise UsageError(f"line {line} is blank; `log` lists the lines")
    return line


def ref_to(outline: Outline, line: int) -> str:
    """What a correction stores, so that it goes on meaning that line when others are added."""
    event = written(outline, line).event
    if isinstance(event, Event) and event.id and outline.keys.has_id(line):
        return event.id
    return outline.keys.anchor(line)


def corrections_from(timeline: Timeline, first: int) -> list[tuple[int, list[str]]]:
    """Each correction from a line on, in words."""
    outline = timeline.outline
    lines = (line for line in range(first, outline.lines + 1) if line in outline.fixes)
    return [(line, [f"{in_words(outline, written(outline, line))}."]) for line in lines]


def news(timeline: Timeline, first: int, only: Container[int] | None = None) -> list[str]:
    """What the lines from `first` on did: events with their outcomes, and corrections."""
    said = [(step.line, explain(step)) for step in timeline.steps(first)]
    said += corrections_from(timeline, first)
    said = [each for each in said if only is None or each[0] in only]
    return [text for _, texts in sorted(said, key=lambda each: each[0]) for text in texts]
