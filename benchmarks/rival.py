"""The `eventsourcing` library on SQLite, with a one-line reducer.

python -m benchmarks.rival FILE 200000    writes that many events
python -m benchmarks.rival FILE           replays them
"""

import sys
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

    @event("Hit")
    def hit(self, by: str, target: str, damage: int) -> None:
        self.damage += damage


def main(file: str, events: str = "") -> None:
    application = Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": file})
    if not events:
        print(application.repository.get(ID).damage)
        return
    ledger = Ledger()
    for number in range(int(events) - 1):
        ledger.hit("Orc 1", "Riand", number % 8)
    application.save(ledger)


if __name__ == "__main__":
    main(*sys.argv[1:])
