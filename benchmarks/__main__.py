"""Run the benchmarks named as arguments, or all of them."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import (
    boards,
    finding,
    first_run,
    openings,
    querying,
    reviewing,
    sequences,
    serving,
    solving,
    strength,
    tiles,
)
from benchmarks.measuring import Bench

SUITES = {
    "openings": openings.run,
    "sequences": sequences.run,
    "tiles": tiles.run,
    "solving": solving.run,
    "finding": finding.run,
    "strength": strength.run,
    "reviewing": reviewing.run,
    "boards": boards.run,
    "querying": querying.run,
    "serving": serving.run,
    "first-run": first_run.run,
}


def main() -> None:
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"No benchmark is called {min(unknown)}. They are {', '.join(SUITES)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in sys.argv[1:] or SUITES:
            print(f"\n{name}")
            SUITES[name](bench)


main()
