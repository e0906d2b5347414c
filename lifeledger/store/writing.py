"""Appending safely: under a lock, all or nothing, and on the disk before it is acknowledged."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from lifeledger.errors import LedgerError, LogChanged

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_SECONDS = 30


class Stamp(NamedTuple):
    """Enough to tell that a file was replaced or edited."""

    inode: int
    size: int
    modified: int
    changed: int

    @classmethod
    def of(cls, stat: os.stat_result) -> "Stamp":
        return cls(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


class Lock:
    """Held on a file beside the log, as an editor's save would lose one on the log itself."""

    def __init__(self, log: Path) -> None:
        self._log = log
        self._lock: BaseFileLock | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        if self._lock is None:
            log = self._log.resolve()
            self._lock = FileLock(log.with_name(f".{log.name}.lock"), timeout=LOCK_SECONDS)
        try:
            self._log.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(poll_interval=0.005)
        except Timeout:
            raise LedgerError(
                f"{self._log}: another program has been writing for {LOCK_SECONDS} seconds;"
                " nothing was recorded, so try again"
            ) from None
        except OSError as error:
            raise _not_recorded(self._log, error) from None
        try:
            yield
        finally:
            self._lock.release()


def append(log: Path, data: bytes, seen: Stamp | None, end: int) -> Stamp | None:
    """Write after the first `end` bytes of a log that still is as it was `seen`.

    Returns the new stamp if the log is now just what it was and `data`, else None.
    """
    try:
        with log.open("a+b", buffering=0) as file:
            found = Stamp.of(os.fstat(file.fileno()))
            if found != seen and (seen or found.size):
                raise LogChanged(log)
            file.seek(max(0, end - 1))
            last, torn = file.read(1) if end else b"\n", file.read()
            if torn:
                keep_copy(log, "torn", torn)
                file.truncate(end)
            lead = b"" if last == b"\n" else b"\n"
            _write(file, lead + data, end, None if seen else log.parent)
            written = Stamp.of(os.fstat(file.fileno()))
    except OSError as error:
        raise _not_recorded(log, error) from None
    return written if not lead and written.size == end + len(data) else None


def keep_copy(log: Path, label: str, data: bytes) -> Path:
    """Save bytes beside the log, under a name that no other file has."""
    copy = log.with_name(f"{log.name}.{label}-{datetime.now():%Y%m%d-%H%M%S-%f}")
    with copy.open("xb", buffering=0) as file:
        _write(file, data, 0, log.parent)
    return copy


def replace(log: Path, data: bytes, seen: Stamp) -> None:
    """Put new text in the log's place, in one step."""
    log = log.resolve()
    new = keep_copy(log, "new", data)
    try:
        new.chmod(log.stat().st_mode)
        if Stamp.of(log.stat()) != seen:
            raise LogChanged(log)
        new.replace(log)
    finally:
        new.unlink(missing_ok=True)
    _sync_folder(log.parent)


def _write(file: BinaryIO, data: bytes, start: int, new_in: Path | None) -> None:
    try:
        left = memoryview(data)
        while left:
            left = left[os.write(file.fileno(), left) :]
        _sync(file.fileno())
        if new_in:
            _sync_folder(new_in)
    except BaseException:
        with suppress(OSError):  # Failing this too, what is left reads as a torn write.
            file.truncate(start)
        raise


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some network drives have only the weaker fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _not_recorded(log: Path, error: OSError) -> LedgerError:
    return LedgerError(f"{log}: nothing was recorded ({error.strerror}); mend that and try again")
