"""One independent run of an estimator: all that decides it, and what it returns."""

import math
import time
from typing import Any, NamedTuple

import numpy as np

from boardspace.counting.estimate.growth import grow
from boardspace.counting.estimate.histories.grow_histories import grow_histories
from boardspace.counting.estimate.histories.walk_histories import walk_histories
from boardspace.counting.estimate.playouts import distinct_boards, sequences
from boardspace.counting.estimate.walk import walk
from boardspace.engine.index.index import Index
from boardspace.runtime.disk.cache import digest
from boardspace.runtime.tasks.stopping import Scope, stoppable

Result = dict[str, Any]  # as JSON holds it


class Trial(NamedTuple):
    method: str
    seed: int
    # A walk's steps; a growth's population and how far it wanders; the playouts' games and samples.
    sizes: tuple[int, ...]
    log_weights: tuple[float, ...] = ()  # of a walk
    long_plays: bool = False  # as in `Editor`
    timed: bool = False  # whether its result has the `seconds` that it took
    histories: bool = False  # whether a walk or a growth is among sequences of plays, or boards


def stream(seed: int, method: str, run: int) -> int:
    """The seed of one run. It fits a kernel's integers, whatever the user's seed."""
    return int(digest(seed, method, run)[:15], 16)


def run_trial(index: Index, trial: Trial) -> Result:
    if not trial.timed:
        return _run_aside(index, trial)
    _run(index, trial._replace(sizes=(1,) * len(trial.sizes)))  # so that no compiling is timed
    began = time.perf_counter()
    return _run_aside(index, trial) | {"seconds": time.perf_counter() - began}


def _run_aside(index: Index, trial: Trial) -> Result:
    """Leave the main thread once, and not for each of the thousands of calls of a kernel."""
    scope = Scope()
    return stoppable(lambda: scope.run(_run, index, trial), scope.stop)


def _run(index: Index, trial: Trial) -> Result:
    if trial.method == "growth":
        (population, wander), growing = trial.sizes, grow_histories if trial.histories else grow
        grown = growing(index, trial.seed, population, wander, trial.long_plays)
        return _as_result(grown._asdict())
    if trial.method == "walk":
        (steps,), walking = trial.sizes, walk_histories if trial.histories else walk
        visits = walking(index, trial.seed, steps, np.array(trial.log_weights), trial.long_plays)
        return _as_result(visits._asdict())
    games, samples = trial.sizes
    return {
        "sequences": sequences(index, trial.seed, games).tolist(),
        "boards": [
            distinct_boards(index, trial.seed + n, n, math.ceil(samples / part))
            for n, part in ((2, 8), (3, 1))
        ],
    }


def _as_result(fields: dict[str, Any]) -> Result:
    return {name: np.asarray(value).tolist() for name, value in fields.items()}
