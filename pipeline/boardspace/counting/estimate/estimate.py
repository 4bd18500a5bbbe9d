"""`estimate`: the boards that cannot be counted."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from boardspace.counting.estimate.ceiling import ceiling
from boardspace.counting.estimate.intervals import Proportion, doubt
from boardspace.counting.estimate.pilot import run_history_pilot, run_pilot
from boardspace.counting.estimate.plan_trials import history_trials, main_trials, predict_seconds
from boardspace.counting.estimate.summary import (
    Summary,
    estimates_table,
    smallest_boards,
    wholes,
)
from boardspace.counting.estimate.trial import Result, Trial, run_trial
from boardspace.engine.board.board import Board
from boardspace.engine.index.index import Index
from boardspace.engine.index.open_index import Source, open_index
from boardspace.engine.index.open_run import open_run
from boardspace.engine.takeback.prover import Prover
from boardspace.formats.game_file import GameLike
from boardspace.game.position import Position
from boardspace.runtime.errors import BoardspaceError, argument
from boardspace.runtime.notices import announce, notice
from boardspace.runtime.tables.typed_table import typed_table
from boardspace.runtime.tasks.amounts import is_number
from boardspace.runtime.tasks.job import Job
from boardspace.runtime.tasks.kept_tasks import KeptTasks

_SAMPLES = 3
_MOST_EFFORT = 1e6
_NAMES = {"total": "the total", "finished": "finished boards", "games": "games"}


@dataclass(frozen=True)
class Estimate:
    """The result of `estimate`."""

    estimates: pa.Table
    ceiling: int  # the boards if words are ignored, exactly
    samples: list[tuple[Board, list[str]]]  # typical boards, each with plays that build it
    unreachable: float  # of the valid boards that the walk visits, the share that no plays build
    undecided: float  # and the share that the search could not settle, which is left out too
    # The 95% intervals of those shares; None if fewer than two walks saw such a board.
    unreachable_interval: tuple[float, float] | None
    undecided_interval: tuple[float, float] | None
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
    """Estimate the reachable boards, the finished ones and the games.

    It writes the tables `estimates`, `left_out` and `samples`. The work is in proportion to
    `effort`. Finished runs are kept, and never made twice.
    """
    if not is_number(effort) or not 0 < effort <= _MOST_EFFORT:
        raise BoardspaceError(
            f"{argument('effort')} must be a number above 0, and at most a million."
        )
    if not isinstance(seed, int | np.integer):
        raise BoardspaceError(f"{argument('seed')} must be an integer, such as 0.")
    effort, seed = float(effort), int(seed)
    made_with = {"seed": seed if -(2**63) <= seed < 2**63 else str(seed), "effort": effort}
    index = open_index(lexicon, game)
    index.game.require_board("have boards to estimate")
    anchor, run = smallest_boards(index), open_run(index, output)
    kept = KeptTasks(run.folder / "estimate-runs", index.fingerprint, lambda trial: trial.method)
    job = Job(workers, scheduler, kept)

    def run_one(trial: Trial) -> Result:
        return job.results(run_trial, index, [trial], "runs")[0]

    announce("Fitting the estimate to the game, with a few short runs.")
    pilot = run_pilot(index, seed, effort, run_one)
    history_pilot = run_history_pilot(seed, effort, pilot, run_one)
    plans = [
        (pilot, main_trials(index, seed, effort, pilot)),
        (history_pilot, history_trials(seed, effort, history_pilot)),
    ]
    trials = [trial for _, planned in plans for trial in planned]
    left = set(job.unfinished(run_trial, trials))
    seconds = sum(
        predict_seconds([trial for trial in planned if trial in left], fitted, run_one)
        for fitted, planned in plans
    )
    job.expect(f"Estimating from {len(trials)} runs", seconds, len(left))
    results = dict(zip(trials, job.results(run_trial, index, trials, "runs"), strict=True))
    summary, histories = (
        Summary(anchor, fitted, ((trial, results[trial]) for trial in planned))
        for fitted, planned in plans
    )
    _voice_doubts(summary, histories)
    estimates = _with_columns(estimates_table(summary, histories), made_with)
    samples, shares = _samples(index, summary.results["walk"]), summary.left_out()
    stages = {
        "estimates": lambda: estimates,
        "left_out": lambda: _with_columns(summary.left_out_table(), made_with),
        "samples": lambda: _samples_table(samples),
    }
    with run.updating(stages, __name__, force=True):
        return Estimate(
            estimates,
            ceiling(index.game),
            samples,
            shares["unreachable"].share,
            shares["undecided"].share,
            _ends(shares["unreachable"]),
            _ends(shares["undecided"]),
            run.folder,
        )


def _voice_doubts(boards: Summary, histories: Summary) -> None:
    causes = [doubt(found, _NAMES[measure]) for measure, found in wholes(boards, histories).items()]
    if cut := boards.cut_short + histories.cut_short:
        causes.append(
            f"{cut} of the walks did not get back to the empty board, which may bias their figures."
        )
    if said := " ".join(filter(None, causes)):
        notice(f"{said} Compare another {argument('seed')}, or raise {argument('effort')}.")


def _with_columns(table: pa.Table, constants: Mapping[str, object]) -> pa.Table:
    for name, value in constants.items():
        table = table.append_column(name, pa.repeat(value, len(table)))
    return table


def _ends(share: Proportion) -> tuple[float, float] | None:
    return None if share.low is None or share.high is None else (share.low, share.high)


def _samples(index: Index, walks: list[Result]) -> list[tuple[Board, list[str]]]:
    game, prover, samples = index.game, Prover(index), []
    for walk in walks[:_SAMPLES]:
        position = Position(game, np.array(walk["sample"], np.int8).tobytes())
        if moves := prover.proof(position):
            samples.append((Board(position, index), [move.text(game) for move in moves]))
    return samples


def _samples_table(samples: list[tuple[Board, list[str]]]) -> pa.Table:
    rows = ((board.cgp, board.position.size, plays) for board, plays in samples)
    return typed_table({"board": str, "tiles": int, "plays": list[str]}, rows)
