"""Things that go wrong under a writer, and a way to read off what survived."""

import errno
import json
import os
import sys
from contextlib import contextmanager
from io import IOBase

from lifeledger import Campaign

_CALLS = {"open", "read", "write", "truncate", "close", "stat", "fstat", "fsync"}
_CALLS |= {"mkdir", "chmod", "rename", "replace", "unlink"}


def notes(*texts):
    return [{"type": "note", "text": text} for text in texts]


def noted(campaign):
    """The notes that a new process finds in force, in order."""
    entries = Campaign(campaign.log).timeline().entries()
    return [event.text for _, _, event in entries if event.type == "note"]


def goes_on(campaign):
    """Open the log, append, reopen and check. Returns the notes before the appended one."""
    Campaign(campaign.log).record(*notes("and on"))
    assert Campaign(campaign.log).check() == []
    *before, last = noted(campaign)
    assert last == "and on"
    return before


def side_files(campaign, label=""):
    return [path.read_bytes() for path in sorted(campaign.folder.glob(f"log.jsonl.{label}*"))]


def line(**fields):
    return json.dumps(fields).encode() + b"\n"


@contextmanager
def before_call(number, act):
    """Act just before the code inside makes its nth call on a file. Yields that call's name."""
    made, reached = [], []

    def watch(_frame, event, function):
        if event != "c_call" or function.__name__ not in _CALLS:
            return
        if isinstance(function.__self__, IOBase | type(os)):
            made.append(function.__name__)
            if len(made) == number:
                reached.append(function.__name__)
                act()

    sys.setprofile(watch)
    try:
        yield reached
    finally:
        sys.setprofile(None)


def fail():
    raise OSError(errno.EIO, os.strerror(errno.EIO))


def save_in_place(log, data):
    log.write_bytes(data)


def save_by_rename(log, data):
    log.with_suffix(".tmp").write_bytes(data)
    log.with_suffix(".tmp").replace(log)


def save_with_backup(log, data):
    log.replace(log.with_suffix(".bak"))
    log.write_bytes(data)


SAVES = (save_in_place, save_by_rename, save_with_backup)
"""The three ways in which editors save."""
