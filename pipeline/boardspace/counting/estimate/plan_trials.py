"""The independent runs that make an estimate: how many, how long, and the time they will take."""

import math
from typing import NamedTuple

import numpy as np

from boardspace.counting.estimate.pilot import LONG_PLAY_STEPS, Pilot, Run
from boardspace.counting.estimate.trial import Trial, stream
from boardspace.engine.index.index import Index
from boardspace.runtime.kernels.records import Array

_FEWEST_RUNS = 8  # for an interval
_BREEDING = 150  # the time to breed a board, in visits of its wandering
_TRIAL = 4  # playouts are timed on a run that is so many times shorter


class _Sizes(NamedTuple):
    """The work at effort 1, for a game whose pilot finds about 10 ** `digits` boards."""

    digits: float
    runs: float  # of each method
    steps: float  # of all walks together
    population: float  # of all growths together
    wander: float  # how far a grown board wanders


_SIZES = np.array(
    [
        _Sizes(4, 24, 2.4e7, 6500, 50),
        _Sizes(6, 32, 6.5e7, 10000, 60),
        _Sizes(11, 32, 4e7, 4200, 90),
        _Sizes(22, 24, 4e7, 1800, 170),
        _Sizes(110, 20, 2e9, 3200, 1000),
    ]
)
_HISTORY_SIZES = np.array(
    [
        _Sizes(4, 24, 6e6, 3000, 30),
        _Sizes(6, 24, 1.2e7, 4000, 40),
        _Sizes(11, 24, 2e7, 2000, 90),
        _Sizes(22, 24, 3e7, 800, 250),
        _Sizes(110, 10, 1.3e8, 240, 3000),
    ]
)


def main_trials(index: Index, seed: int, effort: float, pilot: Pilot) -> list[Trial]:
    large = min(len(index.lengths) / 100_000, 1)  # a large lexicon's plays vary more, and cost more
    runs, lengths = _shared_out(effort, 32, 1280 - 770 * large, 530 + 5900 * large)
    playouts = Trial("playouts", seed, lengths, long_plays=pilot.long_plays)
    trials = _walks_and_growths(_SIZES, LONG_PLAY_STEPS, seed, effort, pilot)
    return trials + _seeded(playouts, runs)


def history_trials(seed: int, effort: float, pilot: Pilot) -> list[Trial]:
    """`pilot` is that of the histories."""
    seed = stream(seed, "histories", 0)
    trials = _walks_and_growths(_HISTORY_SIZES, LONG_PLAY_STEPS / 4, seed, effort, pilot)
    return [trial._replace(histories=True) for trial in trials]


def _walks_and_growths(
    table: Array, long_play_steps: float, seed: int, effort: float, pilot: Pilot
) -> list[Trial]:
    sizes = _Sizes(*(float(np.interp(pilot.digits, table[:, 0], column)) for column in table.T))
    steps = max(sizes.steps, long_play_steps * pilot.long_plays)
    runs, (steps, population) = _shared_out(effort, sizes.runs, steps, sizes.population)
    walk = Trial("walk", seed, (steps,), tuple(pilot.log_weights.tolist()), pilot.long_plays)
    growth = Trial("growth", seed, (population, math.ceil(sizes.wander)), (), pilot.long_plays)
    return _seeded(walk, runs) + _seeded(growth, runs)


def _shared_out(effort: float, runs: float, *work: float) -> tuple[int, tuple[int, ...]]:
    """The runs, and each one's share of the work. Both grow with the square root of the effort.

    More short runs alone would narrow an interval and leave any bias in it.
    """
    runs = max(round(runs * math.sqrt(effort)), _FEWEST_RUNS)
    return runs, tuple(max(math.ceil(effort * size / runs), 1) for size in work)


def _seeded(trial: Trial, runs: int) -> list[Trial]:
    return [trial._replace(seed=stream(trial.seed, trial.method, run)) for run in range(runs)]


def predict_seconds(trials: list[Trial], pilot: Pilot, run: Run) -> float:
    """On one worker, at the pace of the pilot's runs and of a short trial of the playouts."""
    timings = dict(pilot.timings)
    if playouts := next((trial for trial in trials if trial.method == "playouts"), None):
        sizes = tuple(math.ceil(size / _TRIAL) for size in playouts.sizes)
        trial = playouts._replace(seed=0, sizes=sizes, timed=True)
        timings["playouts"] = trial, run(trial)["seconds"]
    pace = {method: seconds / _work(trial) for method, (trial, seconds) in timings.items()}
    return sum(pace[trial.method] * _work(trial) for trial in trials)


def _work(trial: Trial) -> float:
    """In proportion to its time, among the runs of one method."""
    if trial.method == "growth":
        population, wander = trial.sizes
        return population * (wander + _BREEDING)
    return sum(trial.sizes)
