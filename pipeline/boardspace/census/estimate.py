"""`estimate`: the boards that cannot be counted."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from boardspace.boards.judge import Judge
from boardspace.census.ceiling import ceiling
from boardspace.census.intervals import Interval, ratio_interval
from boardspace.census.plan import Job, Result, main_jobs, pilot_job, run_job
from boardspace.errors import BoardspaceError, announce, notice
from boardspace.game.board import Board
from boardspace.game.gamefile import GameLike
from boardspace.game.rules import EMPTY
from boardspace.lexicon.index import Index, Source, open_index
from boardspace.openings.shortwords import positions, short_words
from boardspace.run.cache import code_digest, digest
from boardspace.run.files import atomic
from boardspace.run.kernels import Array
from boardspace.run.stamps import FORMAT, parse_stamp
from boardspace.run.tasks import run_tasks

Results = dict[str, list[Result]]  # by method
Anchor = tuple[int, int]
_SAMPLES = 3
_SCHEMA = pa.schema(
    {"method": pa.string(), "measure": pa.string(), "n": pa.int64()}
    | dict.fromkeys(("log10", "log10_low", "log10_high"), pa.float64())
)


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
    announce(f"Estimating from {len(jobs)} runs. On a full game, effort 1 takes several minutes.")
    results: Results = {}
    for job, result in zip(jobs, runner.results(jobs), strict=True):
        results.setdefault(job.method, []).append(result)

    weights = np.array(pilot["log_weights"])
    rows = [(*key, *found) for key, found in _intervals(results, pilot, anchor) if found]
    _compare(list(totals_by_method(results, pilot, anchor).values()))
    estimates = pa.Table.from_pylist(
        [dict(zip(_SCHEMA.names, r, strict=True)) for r in rows], _SCHEMA
    )
    samples = _samples(index, results["walk"])
    stages = {"estimates": lambda: estimates, "samples": lambda: _samples_table(samples)}
    with run.updating(index.description(), stages, __name__, force=True):
        shares = _shares_left_out(results["walk"], weights)
        return Estimate(estimates, ceiling(index.game), samples, *shares, run.folder)


@dataclass(frozen=True)
class Runner:
    """Runs jobs, and keeps each result in a file named by all that decides it."""

    index: Index
    folder: Path
    workers: int | None = None
    scheduler: str | None = None

    def results(self, jobs: list[Job]) -> list[Result]:
        code = code_digest(run_job.__module__)
        paths = [
            self.folder / f"{j.method}-{digest(self.index.fingerprint, code, j)[:24]}.json"
            for j in jobs
        ]
        found = [parse_stamp(path.read_bytes(), path) if path.is_file() else {} for path in paths]
        if missing := [i for i, result in enumerate(found) if not result]:
            tasks = [jobs[i] for i in missing]
            for i, result in zip(
                missing,
                run_tasks(
                    run_job,
                    self.index,
                    tasks,
                    label="runs",
                    workers=self.workers,
                    scheduler=self.scheduler,
                ),
                strict=True,
            ):
                found[i] = {"format": FORMAT, **result}
                with atomic(paths[i]) as draft:
                    draft.write_text(json.dumps(found[i]))
        return found


def smallest_boards(index: Index) -> Anchor:
    """The fewest tiles on a board, and the boards that have so few: the walk's one exact anchor."""
    game, words = index.game, short_words(index, index.game.rack_size)
    lengths = words.lengths[(words.excess <= game.blanks) & (words.lengths <= game.side)]
    if not len(lengths):
        raise BoardspaceError("No word can open this game, so it has no boards to estimate.")
    return int(lengths.min()), 2 * int(
        positions(lengths[lengths == lengths.min()], game.side).sum()
    )


def _column(results: Results, method: str, name: str) -> Array:
    return np.array([result[name] for result in results[method]], float)


def _by_size(
    results: Results, pilot: Result, anchor: Anchor
) -> dict[str, tuple[Array, Array | None]]:
    """For each method, the log of each run's figure for each size, and what to divide those by."""
    (fewest, exact), weights = anchor, np.array(pilot["log_weights"])
    visits = _column(results, "walk", "reachable")
    with np.errstate(divide="ignore"):
        walk = np.log(visits) - weights + weights[fewest] + math.log(exact)
    return {"walk": (walk, visits[:, fewest]), "growth": (_column(results, "growth", "logs"), None)}


def totals_by_method(results: Results, pilot: Result, anchor: Anchor) -> dict[str, Interval | None]:
    return {
        method: ratio_interval(np.logaddexp.reduce(logs[:, 1:], axis=1), divisors)
        for method, (logs, divisors) in _by_size(results, pilot, anchor).items()
    }


def _intervals(
    results: Results, pilot: Result, anchor: Anchor
) -> Iterator[tuple[tuple[str, str, int | None], Interval | None]]:
    for method, total in totals_by_method(results, pilot, anchor).items():
        yield (method, "total", None), total
    for method, (logs, divisors) in _by_size(results, pilot, anchor).items():
        for n in range(anchor[0], logs.shape[1]):
            yield (method, "tiles", n), ratio_interval(logs[:, n], divisors)
    for measure, first in ("sequences", 0), ("boards", 2):
        with np.errstate(divide="ignore"):
            logs = np.log(_column(results, "playouts", measure))
        for n, runs in enumerate(logs.T, first):
            yield ("playouts", measure, n), ratio_interval(runs)


def _compare(totals: list[Interval | None]) -> None:
    ends = [(t.low, t.high) for t in totals if t and t.low is not None and t.high is not None]
    if len(ends) < len(totals):
        notice("A method saw too little to give an interval for the total. Raise --effort.")
    elif max(low for low, _ in ends) > min(high for _, high in ends) + 1e-9:
        notice(
            "The methods' intervals do not overlap. Trust neither until more --effort mends that."
        )


def _shares_left_out(walks: list[Result], log_weights: Array) -> tuple[float, float]:
    worth = np.exp(log_weights.min() - log_weights) * (np.arange(len(log_weights)) > 0)
    valid, reachable, undecided = (
        float(np.sum([w[name] for w in walks], axis=0) @ worth)
        for name in ("valid", "reachable", "undecided")
    )
    return max(valid - reachable - undecided, 0) / (valid or 1), undecided / (valid or 1)


def _samples(index: Index, walks: list[Result]) -> list[tuple[Board, list[str]]]:
    judge, boards = (
        Judge(index),
        [np.array(w["sample"], np.int8).tobytes() for w in walks[:_SAMPLES]],
    )
    return [(Board(index.game, b), plays) for b in boards if (plays := judge.proof(b))]


def _samples_table(samples: list[tuple[Board, list[str]]]) -> pa.Table:
    schema = pa.schema({"board": pa.string(), "tiles": pa.int64(), "plays": pa.list_(pa.string())})
    rows = [
        {"board": board.cgp, "tiles": sum(tile != EMPTY for tile in board._squares), "plays": plays}
        for board, plays in samples
    ]
    return pa.Table.from_pylist(rows, schema)
