"""The independent runs that make an estimate: how long they are, and what each returns."""

import math
from typing import Any, NamedTuple

import numpy as np

from boardspace.disk.cache import digest
from boardspace.estimation.growth import grow
from boardspace.estimation.pilot import LONG_PLAY_STEPS, run_pilot
from boardspace.estimation.playouts import distinct_boards, sequences
from boardspace.estimation.walk import walk
from boardspace.lexicon.index import Index

Result = dict[str, Any]  # as JSON holds it
_FEWEST_RUNS = 8  # for an interval


class Job(NamedTuple):
    method: str
    seed: int
    sizes: tuple[int, ...]
    log_weights: tuple[float, ...] = ()  # of a walk
    long_plays: bool = False  # as in `Editor`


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


def pilot_job(seed: int) -> Job:
    return Job("pilot", _stream(seed, "pilot", 0), ())


def main_jobs(index: Index, seed: int, effort: float, pilot: Result) -> list[Job]:
    """A larger effort makes more runs and longer ones, each by its square root.

    More short runs alone would narrow an interval and leave any bias in it.
    """
    sizes = _Sizes(
        *(float(np.interp(pilot["digits"], _SIZES[:, 0], column)) for column in _SIZES.T)
    )
    large = min(len(index.lengths) / 100_000, 1)  # a large lexicon's plays vary more, and cost more
    long_plays = pilot["long_plays"]
    steps = max(sizes.steps, LONG_PLAY_STEPS * long_plays)
    plans = {  # the runs at effort 1, and the work that they share
        "walk": (sizes.runs, (steps,)),
        "growth": (sizes.runs, (sizes.population,)),
        "playouts": (32, (1280 - 770 * large, 530 + 5900 * large)),
    }
    jobs = []
    for method, (standard, work) in plans.items():
        runs = max(round(standard * math.sqrt(effort)), _FEWEST_RUNS)
        lengths = tuple(math.ceil(effort * size / runs) for size in work)
        lengths += (math.ceil(sizes.wander),) * (method == "growth")
        weights = tuple(pilot["log_weights"]) * (method == "walk")
        streams = (_stream(seed, method, run) for run in range(runs))
        jobs += [Job(method, stream, lengths, weights, long_plays) for stream in streams]
    return jobs


def _stream(seed: int, method: str, run: int) -> int:
    return int(digest(seed, method, run)[:15], 16)


def run_job(index: Index, job: Job) -> Result:
    if job.method == "pilot":
        return run_pilot(index, job.seed)
    if job.method == "growth":
        return {
            "logs": grow(index, job.seed, job.sizes[0], job.sizes[1], job.long_plays).logs.tolist()
        }
    if job.method == "walk":
        visits = walk(index, job.seed, job.sizes[0], np.array(job.log_weights), job.long_plays)
        return {name: array.tolist() for name, array in visits._asdict().items()}
    games, samples = job.sizes
    return {
        "sequences": sequences(index, job.seed, games).tolist(),
        "boards": [
            distinct_boards(index, job.seed + n, n, math.ceil(samples / part))
            for n, part in ((2, 8), (3, 1))
        ],
    }
