"""The `eventsourcing` library on SQLite, holding a log's events, with a one-line reducer.

python -m benchmarks.rival FILE LOG    copies the events into FILE
python -m benchmarks.rival FILE        replays them
"""

import json
import sys
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

ID = UUID(int=1)


class Ledger(Aggregate):
    def __init__(self) -> None:
        self.damage = 0

    @staticmethod
    def create_id() -> UUID:
        return ID

    @event("Recorded")
    def record(self, fields: dict[str, Any]) -> None:
        self.damage += fields.get("damage", 0)


def main(file: str, log: str = "") -> None:
    application = Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": file})
    if not log:
        print(application.repository.get(ID).damage)
        return
    ledger = Ledger()
    for line in Path(log).read_bytes().splitlines():
        ledger.record(json.loads(line))
    application.save(ledger)


if __name__ == "__main__":
    main(*sys.argv[1:])
