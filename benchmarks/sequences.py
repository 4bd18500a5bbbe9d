"""The three-play count, on a tenth of the list: the whole of it takes an hour or so."""

from benchmarks.measuring import Bench, report
from benchmarks.openings import write_sample


def run(bench: Bench) -> None:
    write_sample(bench, 1)
    bench.command("count-sequences", "--lexicon", "part.txt", times=1)  # compiles the kernels
    write_sample(bench, 10)
    usage = bench.command("count-sequences", "--lexicon", "part.txt", forget=["output"], times=1)
    report("count-sequences, on 10% of the list", usage)
