"""The boards by tiles, from the empty board."""

from benchmarks.measuring import Bench, report


def run(bench: Bench) -> None:
    bench.command("count", "--tiles", "3", times=1)  # compiles the kernels
    for tiles, target in (6, "3 CPU s"), (7, "15 CPU s"), (8, "5 CPU minutes"):
        usage = bench.command("count", "--tiles", str(tiles), forget=["output"], times=3)
        report(f"count --tiles {tiles}", usage, target)
