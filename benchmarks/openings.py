"""The two-play count."""

import random

import boardspace
from benchmarks.measuring import Bench, report
from boardspace.engine.index.open_index import open_index
from boardspace.formats.arrow_text import spell

COLD = ("cache/lists", "cache/index", "output")


def run(bench: Bench) -> None:
    bench.command("count-openings", times=1)  # compiles the kernels
    whole = bench.command("count-openings", forget=COLD)
    report("count-openings, no index yet", whole, "5 CPU s, 1 GB")
    report("count-openings, up to date", bench.command("count-openings"), "1 s")
    report("a simple query", bench.command("sql", "SELECT max(replies) FROM placements"), "1 s")
    _beside_the_peer(bench, whole.cpu)
    table = bench.command("sql", "FROM placements", "--format", "csv")
    report("all placements as CSV", table, "1 s")
    bench.command("count-replies", times=1)
    report("count-replies", bench.command("count-replies", "--force", times=3), "120 CPU s, 2 GB")
    scores = bench.command("count-replies", "--scores", times=1)
    report("  then with --scores", scores, "300 CPU s, 2 GB")

    for share in (10, 25, 50):
        write_sample(bench, share)
        usage = bench.command("count-openings", "--lexicon", "part.txt", forget=COLD, times=3)
        report(f"  on {share}% of the list", usage)
    for option, name in ("--game", "super-scrabble"), ("--lexicon", "letterpress"):
        report(
            f"  with {name}", bench.command("count-openings", option, name, forget=COLD, times=3)
        )


def write_sample(bench: Bench, percent: int) -> None:
    """A seeded sample of the word list, as `part.txt`."""
    index = open_index()
    words = spell(index.game, index.words.tiles).to_pylist()
    sample = random.Random(0).sample(words, len(words) * percent // 100)
    (bench.folder / "part.txt").write_text("\n".join(sorted(sample)))


def _beside_the_peer(bench: Bench, cpu: float) -> None:
    """The peer lists the replies to a sample of placements; its time for all follows."""
    placements = boardspace.sql("FROM placements", output=bench.folder / "output").to_pylist()
    sample, boards = random.Random(0).sample(placements, 40), []
    for row in sample:
        before = row["start_column"] - 1
        line = f"{before or ''}{row['word']}{15 - before - len(row['word']) or ''}"
        boards.append("/".join(["15"] * 7 + [line] + ["15"] * 7))
    if peer := bench.peer("replies", boards):
        if peer["plays"] != sum(row["replies"] for row in sample):
            raise RuntimeError("the peer lists another number of replies")
        seconds = sum(row["replies"] for row in placements) * peer["seconds"] / peer["plays"]
        report("the peer, listing all replies (extrapolated)", f"{seconds / 3600:.1f} CPU hours")
        report("  ratio", f"{seconds / cpu:,.0f} times", "2,000")
