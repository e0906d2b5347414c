"""Write the events' JSON Schema: `python -m docs.schema`."""

import json
from pathlib import Path

from lifeledger.events.catalog import json_schema

PATH = Path(__file__).with_name("event.schema.json")

if __name__ == "__main__":
    PATH.write_text(json.dumps(json_schema(), indent=1) + "\n", encoding="utf-8")
