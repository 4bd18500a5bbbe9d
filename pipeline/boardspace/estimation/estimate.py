"""`estimate`: the boards that cannot be counted."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from boardspace.boards.judge import Judge
from boardspace.errors import BoardspaceError
from boardspace.estimation.ceiling import ceiling
from boardspace.estimation.intervals import doubt
from boardspace.estimation.plan import Result, main_jobs, pilot_job
from boardspace.estimation.runner import Runner
from boardspace.estimation.summary import TOTAL_METHODS, Summary, smallest_boards
from boardspace.game.board import Board
from boardspace.game.gamefile import GameLike
from boardspace.game.rules import EMPTY
from boardspace.lexicon.index import Index, Source, open_index
from boardspace.notices import announce, notice

_SAMPLES = 3


@dataclass(frozen=True)
class Estimate:
    """The result of `estimate`."""

    estimates: pa.Table
    ceiling: int  # the boards if words are ignored, exactly
    samples: list[tuple[Board, list[str]]]  # typical boards, each with plays that build it
    unreachable: float  # the share of the valid boards that no plays can build
    undecided: float  # and the share that the search could not settle, which is left out too
    folder: Path


def estimate(
    *,
    effort: float = 1,
    seed: int = 0,
    lexicon: Source = None,
    game: GameLike = None,
    output: str | Path = "output",
    workers: int | None = None,
    scheduler: str | None = None,
) -> Estimate:
    """Estimate the reachable boards, and write the tables `estimates` and `samples`.

    The work is in proportion to `effort`. Finished runs are kept, and never made twice.
    """
    if not 0 < effort <= 1e6:
        raise BoardspaceError(f"--effort must be above 0, and at most a million; it is {effort}.")
    index = open_index(lexicon, game)
    index.game.require_board("have boards to estimate")
    anchor, run = smallest_boards(index), index.run(output)
    runner = Runner(index, run.folder / "estimate-runs", workers, scheduler)
    (pilot,) = runner.results([pilot_job(seed)])
    jobs = main_jobs(index, seed, effort, pilot)
    if done := runner.finished(jobs):
        announce(f"Estimating from {len(jobs)} runs, of which {done} are already done.")
    else:
        announce(
            f"Estimating from {len(jobs)} runs. A full game takes minutes; finished runs are kept."
        )
    summary = Summary(anchor, pilot, zip(jobs, runner.results(jobs), strict=True))
    if cause := doubt([summary.total(method) for method in TOTAL_METHODS]):
        notice(f"{cause} Compare another --seed, or raise --effort.")
    estimates, samples = summary.table(), _samples(index, summary.results["walk"])
    stages = {"estimates": lambda: estimates, "samples": lambda: _samples_table(samples)}
    with run.updating(index.description(), stages, __name__, force=True):
        return Estimate(estimates, ceiling(index.game), samples, *summary.left_out(), run.folder)


def _samples(index: Index, walks: list[Result]) -> list[tuple[Board, list[str]]]:
    judge = Judge(index)
    boards = [np.array(walk["sample"], np.int8).tobytes() for walk in walks[:_SAMPLES]]
    return [(Board(index.game, b), plays) for b in boards if (plays := judge.proof(b))]


def _samples_table(samples: list[tuple[Board, list[str]]]) -> pa.Table:
    schema = pa.schema({"board": pa.string(), "tiles": pa.int64(), "plays": pa.list_(pa.string())})
    rows = [
        {"board": board.cgp, "tiles": sum(tile != EMPTY for tile in board._squares), "plays": plays}
        for board, plays in samples
    ]
    return pa.Table.from_pylist(rows, schema)
