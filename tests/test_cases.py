from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "log", sorted(Path(__file__).with_name("cases").glob("*.jsonl")), ids=lambda log: log.stem
)
def test_each_worked_case_passes_check(cli, log):
    result = cli(log, "check")
    assert (result.exit_code, result.stderr) == (0, "")
