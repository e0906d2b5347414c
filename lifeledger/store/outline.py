"""The log as a row of blocks, each with the corrections that reach back into it.

An outline comes from the bytes alone, with few lines parsed. It never changes: a longer or a
shorter log gets a new one, which shares the blocks that are the same.
"""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO, NamedTuple

from xxhash import xxh3_64_intdigest

from lifeledger.errors import LogChanged
from lifeledger.events.corrections import Correction
from lifeledger.events.parse import Unreadable, parse_line
from lifeledger.store.keys import Keys, key_of, keys_of, text_key

BLOCK_BYTES = 48 * 1024
_MAYBE_CORRECTIONS = [re.compile(each) for each in (rb'ref"', rb'after"', rb"\\u00[4-7]")]


class Fix(NamedTuple):
    """A correction. Its `place` is the ordinary line at which replay meets what it corrects."""

    line: int
    type: str
    target: int
    place: int
    text: str


class Block(NamedTuple):
    offset: int
    size: int
    first: int
    lines: int
    digest: int
    faults: tuple[tuple[int, str], ...] = ()
    """Lines that are skipped though they can be read, and why."""
    fixes: tuple[Fix, ...] = ()


class Outline:
    def __init__(
        self,
        path: Path,
        blocks: Iterable[Block] = (),
        keys: bytes = b"",
        unwritten: Mapping[int, bytes] | None = None,
    ) -> None:
        self.path, self.blocks, self.keys = path, list(blocks), Keys(keys)
        self.unwritten = dict(unwritten or {})
        """The text of blocks that are only supposed, by their offsets."""

    @property
    def size(self) -> int:
        return self.blocks[-1].offset + self.blocks[-1].size if self.blocks else 0

    @property
    def lines(self) -> int:
        return len(self.keys.numbers)

    @cached_property
    def fixes(self) -> dict[int, Fix]:
        """Every correction that found its target, by its own line."""
        return {fix.line: fix for block in self.blocks for fix in block.fixes}

    def block_of(self, line: int) -> int:
        return max(0, bisect_right(self.blocks, line, key=lambda block: block.first) - 1)

    def read(self, block: Block) -> list[bytes]:
        data = self.unwritten.get(block.offset)
        if data is None:
            with self.path.open("rb") as file:
                file.seek(block.offset)
                data = file.read(block.size)
            if xxh3_64_intdigest(data) != block.digest:
                raise LogChanged(self.path)
        return data.splitlines()

    def text(self, line: int) -> bytes:
        block = self.blocks[self.block_of(line)]
        return self.read(block)[line - block.first]

    def texts(self, lines: range) -> Iterator[tuple[int, bytes]]:
        for block in self.blocks[self.block_of(lines.start) : self.block_of(lines.stop) + 1]:
            yield from (
                each for each in enumerate(self.read(block), block.first) if each[0] in lines
            )

    def backwards(self) -> Iterator[tuple[int, bytes]]:
        for block in reversed(self.blocks):
            yield from reversed(list(enumerate(self.read(block), block.first)))

    def intact(self, file: BinaryIO, size: int) -> int:
        """How many blocks the first `size` bytes of a file still begin with."""
        file.seek(0)
        for number, block in enumerate(self.blocks):
            data, end = file.read(block.size), block.offset + block.size
            grown = end < size and not data.endswith(b"\n")
            if end > size or grown or xxh3_64_intdigest(data) != block.digest:
                return number
        return len(self.blocks)

    def shortened(self, blocks: int) -> "Outline":
        if blocks == len(self.blocks):
            return self
        gone = self.blocks[blocks].first
        kept = (
            block._replace(fixes=tuple(fix for fix in block.fixes if fix.line < gone))
            for block in self.blocks[:blocks]
        )
        return Outline(self.path, kept, self.keys.packed[: (gone - 1) * 8])

    def extended(self, pieces: Iterable[bytes], *, new_ids: bool = False) -> "Outline":
        """With more blocks. `new_ids` vouches that their ids were never used before."""
        blocks, keys, corrections = list(self.blocks), array("Q"), []
        offset = self.size
        for data in pieces:
            first, lines = self.lines + len(keys) + 1, data.splitlines(keepends=True)
            keys.extend(keys_of(lines))
            for index, event in _corrections(data, lines):
                keys[first + index - self.lines - 1] = key_of(lines[index])
                ref = event.after if event.type == "insert" else event.ref
                corrections.append((first + index, event.type, ref, lines[index].decode().strip()))
            blocks.append(Block(offset, len(data), first, len(lines), xxh3_64_intdigest(data)))
            offset += len(data)
        if not keys:
            return self
        longer = Outline(self.path, blocks, self.keys.packed + keys.tobytes(), self.unwritten)
        skipped = set() if new_ids else longer._skip_repeats(self.lines + 1)
        for correction in corrections:
            if correction[0] not in skipped:
                longer._attach(*correction)
        return longer

    def supposing(self, data: bytes, *, new_ids: bool = False) -> "Outline":
        """As if these lines had been appended."""
        lines, pieces, offset = data.splitlines(keepends=True), {}, self.size
        for start in range(0, len(lines), BLOCK_BYTES // 128):
            pieces[offset] = piece = b"".join(lines[start : start + BLOCK_BYTES // 128])
            offset += len(piece)
        held = Outline(self.path, self.blocks, self.keys.packed, self.unwritten | pieces)
        return held.extended(pieces.values(), new_ids=new_ids)

    def _skip_repeats(self, since: int) -> set[int]:
        repeats = dict(self.keys.repeats(since))
        if not repeats:
            return set()
        keys = array("Q", self.keys.packed)
        for number in sorted(set(map(self.block_of, repeats))):
            block = self.blocks[number]
            for line, text in enumerate(self.read(block), block.first):
                if line in repeats:
                    keys[line - 1] = text_key(text)
                    self._fault(line, _REPEATED.format(repeats[line]))
        self.keys = Keys(keys.tobytes())
        return set(repeats)

    def _attach(self, line: int, type: str, ref: str, text: str) -> None:
        target = self.keys.find(ref, before=line)
        if target is None:
            return self._fault(line, _LOST if ref.startswith("~") else _UNKNOWN.format(ref))
        corrected = self.fixes.get(target)
        is_event = corrected is None or corrected.type == "insert"
        if type == "amend" and not is_event:
            return self._fault(line, f"line {target} is a correction, {_NOT_AMENDABLE}")
        place = corrected.place if corrected and (is_event or type == "void") else target
        self.fixes[line] = fix = Fix(line, type, target, place, text)
        block = self.blocks[number := self.block_of(place)]
        self.blocks[number] = block._replace(fixes=(*block.fixes, fix))
        return None

    def _fault(self, line: int, message: str) -> None:
        block = self.blocks[number := self.block_of(line)]
        self.blocks[number] = block._replace(faults=(*block.faults, (line, message)))


_REPEATED = (
    "duplicate id: line {} has it already, so this line is skipped;"
    " delete it if it is a copy, or give it another id"
)
_UNKNOWN = "no earlier line has the id {!r}; name the id of the line to correct"
_LOST = (
    "the line that this corrects has no id, and it or one just like it has been added, edited or"
    " removed; void this correction and make it again"
)
_NOT_AMENDABLE = "which cannot be amended; void it and write another"


def pieces_of(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    """Part of a file, in blocks that end with whole lines."""
    file.seek(start)
    while (left := end - file.tell()) > 0 and (data := file.read(min(left, BLOCK_BYTES))):
        yield data + file.readline(left - len(data))


def _corrections(data: bytes, lines: list[bytes]) -> Iterator[tuple[int, Correction]]:
    lowered = data.lower()
    spots = [found.start() for pattern in _MAYBE_CORRECTIONS for found in pattern.finditer(lowered)]
    ends = list(accumulate(map(len, lines))) if spots else []
    for index in sorted({bisect_right(ends, spot) for spot in spots}):
        try:
            event = parse_line(lines[index])
        except Unreadable:
            continue  # Replay reports it.
        if isinstance(event, Correction):
            yield index, event
