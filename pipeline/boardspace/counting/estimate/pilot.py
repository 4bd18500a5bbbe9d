"""The short first runs of an estimate, which fit the steps and the walk's weights to the game."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from boardspace.counting.estimate.trial import Result, Trial, stream
from boardspace.engine.index.index import Index
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tasks.progress import with_progress

LONG_PLAY_STEPS = 1.2e8  # at the least, where boards need long plays: few of those steps succeed
_LONG = 5  # tiles; ordinary steps try so many once in 32 times
_SMALL_SPACE = 30  # digits
_POPULATION, _WANDER = 40, 300  # at effort 1
_SMALLEST_POPULATION = 8  # fewer die out too soon to show the sizes
_LARGEST_SCALE = 3  # a longer pilot would only delay the prediction
_WALKS = 2

Run = Callable[[Trial], Result]


class Pilot(NamedTuple):
    """It affects only the precision of an estimate, and its time."""

    log_weights: Array  # under which a walk sees every size
    digits: float  # of the number of boards, roughly
    long_plays: bool  # as in `Editor`
    timings: dict[str, tuple[Trial, float]]  # a run of each method, and its seconds


def run_pilot(index: Index, seed: int, effort: float, run: Run) -> Pilot:
    """Like the runs that follow, its own are longer by the square root of the effort."""
    return _last(_stages(index, stream(seed, "pilot", 0), _scale(effort), run), "pilot")


def run_history_pilot(seed: int, effort: float, boards: Pilot, run: Run) -> Pilot:
    """The same for the runs among histories, with what the pilot of the `boards` has found."""
    stages = _history_stages(boards, stream(seed, "history pilot", 0), _scale(effort), run)
    return _last(stages, "pilot of games")


def _scale(effort: float) -> float:
    return min(math.sqrt(effort), _LARGEST_SCALE)


def _last(stages: Iterator[Pilot], label: str) -> Pilot:
    *_, pilot = with_progress(stages, 1 + _WALKS, label)
    # Small boards change size seldom, so they need more time; sizes far past the peak need less.
    weights, sizes = pilot.log_weights, np.arange(len(pilot.log_weights))
    past = np.where(sizes > weights.argmin(), weights - weights.min(), 0)
    return pilot._replace(log_weights=weights - (np.log(sizes + 2) / 2 + np.minimum(past / 3, 1)))


def _stages(index: Index, seed: int, scale: float, run: Run) -> Iterator[Pilot]:
    """What is known after each run: a growth guesses the weights, and walks correct them."""
    population = max(round(_POPULATION * scale), _SMALLEST_POPULATION)
    grown = run(trial := Trial("growth", seed, (population, _WANDER), timed=True))
    logs = np.array(grown["logs"])
    seen, digits = np.flatnonzero(np.isfinite(logs)), float(logs.max() / np.log(10))
    later = np.array(grown["singles"])[seen[2:]]  # past the empty board and the shortest opening
    long_plays = _needs_long_plays(index, later, digits)
    steps = max(2e5 + 2000 * min(digits, 110) ** 2, LONG_PLAY_STEPS / 24 * long_plays)
    yield from _corrections(trial, grown, digits, long_plays, steps * scale, run)


def _history_stages(boards: Pilot, seed: int, scale: float, run: Run) -> Iterator[Pilot]:
    digits, long_plays = boards.digits, boards.long_plays
    population = max(round(_POPULATION / 2 * scale), _SMALLEST_POPULATION)
    sizes = population, round(100 + 10 * min(digits, 110))
    trial = Trial("growth", seed, sizes, long_plays=long_plays, timed=True, histories=True)
    steps = max(2e5 + 800 * min(digits, 110) ** 2, LONG_PLAY_STEPS / 100 * long_plays)
    yield from _corrections(trial, run(trial), digits, long_plays, steps * scale, run)


def _corrections(
    growth: Trial, grown: Result, digits: float, long_plays: bool, steps: float, run: Run
) -> Iterator[Pilot]:
    """The guess of a growth, and then the same after each walk."""
    logs, timings = np.array(grown["logs"]), {"growth": (growth, grown["seconds"])}
    sizes, seen = np.arange(len(logs)), np.flatnonzero(np.isfinite(logs))
    weights = -np.interp(sizes, seen, logs[seen])
    yield Pilot(weights, digits, long_plays, timings)

    first = growth._replace(method="walk", sizes=(max(int(steps), 1),), long_plays=long_plays)
    for attempt in range(1, _WALKS + 1):
        trial = first._replace(seed=first.seed + attempt, log_weights=tuple(weights.tolist()))
        walked = run(trial)
        visits = np.array(walked["reachable" if trial.histories else "valid"])
        correction = np.log(visits / (visits.mean() or 1) + 0.05)
        weights = weights - np.interp(sizes, seen, correction[seen])
        # A walk runs on until its board is empty, so a short one takes more than its share.
        timings = timings | {"walk": (trial._replace(sizes=(walked["steps"],)), walked["seconds"])}
        yield Pilot(weights, digits, long_plays, timings)


def _needs_long_plays(index: Index, singles: Array, digits: float) -> bool:
    """`singles` is, for each size, the share of the boards that one tile can finish.

    In a small space, a few boards with a long word may lead to most of the others, and be too few
    for the pilot to find. In a large one, chains of short words outnumber them at every size.
    """
    if not len(singles) or singles.min() < 1 / 3:
        return True
    return digits < _SMALL_SPACE and _has_long_play(index)


def _has_long_play(index: Index) -> bool:
    """Whether some word cannot be made by adding a few tiles to a shorter word, or to one tile."""

    def has_core(word: bytes) -> bool:
        cuts = ((front, total - front) for total in range(1, _LONG) for front in range(total + 1))
        return any(word[front : len(word) - back] in index for front, back in cuts)

    numbers = np.flatnonzero((index.lengths > _LONG) & (index.lengths <= index.game.side))
    return index.game.rack_size >= _LONG and not all(has_core(index.word(int(n))) for n in numbers)
