"""The published results, read as plainly as a stranger would."""

import csv
from contextlib import suppress

from tests.support.manual import ROOT

RESULTS = ROOT / "data" / "results"


def published(table):
    with (RESULTS / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        return [{name: _value(cell) for name, cell in row.items()} for row in csv.DictReader(file)]


def _value(cell):
    for kind in int, float:
        with suppress(ValueError):
            return kind(cell)
    return cell or None
