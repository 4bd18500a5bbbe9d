"""What a newcomer waits for: each of these starts with an empty cache."""

import time

from benchmarks.driving import serving
from benchmarks.measuring import Bench, report

_ALL = "cache", "output"
_SOLVE = "solve", "AEINRST", "--board", "empty"


def run(bench: Bench) -> None:
    for what, command, target in (
        ("count-openings", ("count-openings",), "5 s"),
        ("solve on a board", _SOLVE, "4.5 s"),
        ("a ranking by equity, which learns the leaves", (*_SOLVE, "--rank", "equity"), "13.5 s"),
    ):
        report(what, bench.command(*command, forget=_ALL, times=1), target)
    bench.forget(*_ALL)
    start = time.perf_counter()
    with serving():
        report("the site, until it is ready", f"{time.perf_counter() - start:.2f} s", "18 s")
