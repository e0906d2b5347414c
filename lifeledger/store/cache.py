"""Disposable files. One that is missing, damaged or another release's is simply not there."""

import os
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

from xxhash import xxh3_64_intdigest, xxh3_128_digest

_KEPT_IN_MEMORY = 64
_SMALL = 1 << 18


@cache
def code_version() -> int:
    """Changes whenever the code that fills a cache does."""
    package = Path(__file__).parent.parent
    stamps = [
        (name, (stat := os.stat(f"{folder}/{name}")).st_size, stat.st_mtime_ns)  # noqa: PTH116
        for folder, _, names in os.walk(package)
        if not folder.endswith("__pycache__")
        for name in names
        if name.endswith(".py")
    ]
    return xxh3_64_intdigest(repr(sorted(stamps)).encode())


def _checksum(name: str, data: bytes) -> bytes:
    return xxh3_128_digest(data, xxh3_64_intdigest(name.encode(), code_version()))


class Cache:
    """With no folder, it holds only the latest few entries, in memory."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._recent: dict[str, bytes] = {}

    def get(self, name: str) -> bytes | None:
        if name in self._recent or self.folder is None:
            return self._recent.get(name)
        try:
            with (self.folder / name).open("rb") as file:
                checksum, data = file.read(16), file.read()
        except OSError:
            return None
        return data if checksum == _checksum(name, data) else None

    def put(self, name: str, data: bytes) -> None:
        self._recent.pop(name, None)
        if len(data) <= _SMALL:
            self._recent[name] = data
        if len(self._recent) > _KEPT_IN_MEMORY:
            del self._recent[next(iter(self._recent))]
        if self.folder is None:
            return
        with suppress(OSError):
            if not self.folder.is_dir():
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.folder / name).write_bytes(_checksum(name, data) + data)

    def prune(self, suffix: str, keep: Collection[str]) -> None:
        """Delete the files of one kind that are no longer wanted."""
        if self.folder is None:
            return
        with suppress(OSError):
            for name in os.listdir(self.folder):  # noqa: PTH208 - thousands, and names suffice
                if name.endswith(suffix) and name not in keep:
                    (self.folder / name).unlink()
