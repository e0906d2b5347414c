"""A private copy of what the product wrote, for when an editor saves a stale log over it."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from lifeledger.store.keys import Keys, keys_of
from lifeledger.store.outline import pieces_of
from lifeledger.store.places import data_folder

_FEW = 32


class Audit(NamedTuple):
    """How many bytes of the journal have been held against the log, and the keys not found."""

    size: int = 0
    missing: tuple[int, ...] = ()


class Journal:
    def __init__(self, log: Path) -> None:
        self.path = data_folder(log) / "written.jsonl"

    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    def add(self, data: bytes) -> None:
        """The command is already safe in the log, so a failure here must not refuse it."""
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(b"\n" + data)  # The blank line fences off any cut copy before it.

    def audit(self, earlier: Audit, size: int, keys: Keys) -> Audit:
        """Carry an audit on to `size`, which was taken before the log was read."""
        if size < earlier.size:
            earlier = Audit()
        wanted = set(earlier.missing)
        if size > earlier.size:
            with self.path.open("rb") as file:
                for piece in pieces_of(file, earlier.size, size):
                    wanted.update(key for key in keys_of(_whole_lines(piece)) if not key & 1)
        if len(wanted) > _FEW:
            return Audit(size, tuple(wanted.difference(keys.numbers)))
        return Audit(size, tuple(key for key in wanted if not any(keys.lines_with(key))))

    def lines(self) -> list[bytes]:
        return _whole_lines(self.path.read_bytes()) if self.size() else []

    def begin_again(self, lines: list[bytes]) -> None:
        """Keep only these lines. The old journal is put by, never deleted."""
        if self.size():
            self.path.rename(self.path.with_stem(f"written-{datetime.now():%Y%m%d-%H%M%S-%f}"))
        if lines:
            self.add(b"".join(lines))


def _whole_lines(data: bytes) -> list[bytes]:
    return [line for line in data.splitlines(keepends=True) if line.endswith(b"}\n")]
