"""Solving positions and racks."""

import os
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import boardspace
from benchmarks.games import positions
from benchmarks.measuring import Bench, fastest, report


def run(bench: Bench) -> None:
    index = boardspace.open_index()
    played = positions(index, 400)
    cgps = [f"{board.cgp} {rack}/ 0/0 0" for board, rack in played]
    solve = partial(boardspace.solve_positions, lexicon=index)
    by_equity = {"best": True, "rank": "equity", "leaves": os.environ.get("LEAVES")}
    modes: dict[str, dict[str, Any]] = {"all": {}, "best": {"best": True}, "equity": by_equity}
    for (mode, options), target in zip(modes.items(), ("1.5", "1.5", "1.35"), strict=True):
        work = partial(solve, cgps, workers=1, **options)
        # In turn and often, since the machine's speed drifts.
        rounds = [(fastest(work), bench.peer(mode, cgps)) for _ in range(7)]
        seconds = min(ours for ours, _ in rounds)
        report(f"{mode}: CGP text to Arrow", f"{len(cgps) / seconds:,.0f} positions/s")
        if peers := [peer for _, peer in rounds if peer]:
            if mode == "all" and peers[0]["plays"] != len(work()):
                raise RuntimeError("the peer finds another number of plays")
            for key, what in ("seconds_with_setup", "with"), ("seconds", "without"):
                theirs = min(peer[key] for peer in peers)
                speed = f"{len(cgps) / theirs:,.0f} positions/s"
                report(f"  the peer, {what} loading each position", speed)
                report("    ratio", f"{theirs / seconds:.2f}", target if key == "seconds" else "")

    one, two = (wall_time(partial(solve, cgps * 50, best=True, workers=n)) for n in (1, 2))
    report("best, two workers against one", f"{one / two:.2f} times")

    bench.command("solve-racks", times=1)
    usage = bench.command("solve-racks", "--workers", "1", forget=["output"], times=3)
    racks = boardspace.solve_racks(lexicon=index, output=bench.folder / "output").racks
    report(f"solve-racks, {racks:,} racks", usage, "6 CPU s")
    if peer := bench.peer("racks", [rack for _, rack in played]):
        rate = len(played) / peer["seconds"]
        report("  the peer", f"{rate:,.0f} racks/s")
        report("  ratio", f"{racks / usage.cpu / rate:.1f}", "5")

    report("solve, 7 tiles", bench.command("solve", "AEINRST"), "0.5 s")
    report("solve, 20 tiles with 2 blanks", bench.command("solve", "AEIOUSTRNLDCMPGEAI??"), "0.5 s")
    report("solve, on a board", bench.command("solve", "AEINST?", "--board", cgps[10]), "1.5 s")


def wall_time(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=3))
