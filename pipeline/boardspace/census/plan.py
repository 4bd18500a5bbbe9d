"""The independent runs that make an estimate: how long they are, and what each returns."""

import math
from typing import Any, NamedTuple

import numpy as np

from boardspace.census.growth import grow
from boardspace.census.playouts import distinct_boards, sequences
from boardspace.census.walk import walk
from boardspace.lexicon.index import Index
from boardspace.run.cache import digest

Result = dict[str, Any]  # as JSON holds it
_FEWEST_RUNS = 8  # for an interval


class Job(NamedTuple):
    method: str
    seed: int
    sizes: tuple[int, ...]
    log_weights: tuple[float, ...] = ()  # of a walk


def pilot_job(seed: int) -> Job:
    return Job("pilot", _stream(seed, "pilot", 0), ())


def main_jobs(index: Index, seed: int, effort: float, pilot: Result) -> list[Job]:
    """A larger effort makes more runs and longer ones, each by its square root.

    More short runs alone would narrow an interval and leave any bias in it. The lengths grow with
    `digits`, the pilot's rough log10 of the total, up to that of a full game.
    """
    depth = min(pilot["digits"], 110) / 110
    large = min(len(index.lengths) / 100_000, 1)  # a large lexicon's plays vary more, and cost more
    # Games between the tiny and the full are quick enough to be worth a sharper answer.
    extra = float(np.interp(depth, [0.03, 0.1, 0.2, 0.4], [0, 1, 0.3, 0]))
    steps = (2.4e7 + 1.2e9 * depth**1.7) * (1 + 2 * extra)
    boards = (9000 / (1 + 120 * depth**2) + 4000 * depth) * (1 + extra)
    plans = {  # the runs at effort 1, and the sizes of one, times 24
        "walk": (24 - 9 * depth, (steps,)),
        "growth": (24 - 9 * depth, (boards,)),
        "playouts": (32, (960 - 760 * large, 400 + 4600 * large)),
    }
    jobs = []
    for method, (standard, sizes) in plans.items():
        runs = max(round(standard * math.sqrt(effort)), _FEWEST_RUNS)
        share = min(math.sqrt(effort), effort * standard / _FEWEST_RUNS) / 24
        lengths = tuple(math.ceil(share * size) for size in sizes)
        lengths += (math.ceil(20 + 1000 * depth),) * (method == "growth")  # how far boards wander
        weights = tuple(pilot["log_weights"]) * (method == "walk")
        jobs += [Job(method, _stream(seed, method, run), lengths, weights) for run in range(runs)]
    return jobs


def _stream(seed: int, method: str, run: int) -> int:
    return int(digest(seed, method, run)[:15], 16)


def run_job(index: Index, job: Job) -> Result:
    if job.method == "pilot":
        return _pilot(index, job.seed)
    if job.method == "growth":
        return {"logs": grow(index, job.seed, *job.sizes).tolist()}
    if job.method == "walk":
        visits = walk(index, job.seed, job.sizes[0], np.array(job.log_weights))
        return {name: array.tolist() for name, array in visits._asdict().items()}
    games, samples = job.sizes
    return {
        "sequences": sequences(index, job.seed, games).tolist(),
        "boards": [
            distinct_boards(index, job.seed + n, n, math.ceil(samples / part))
            for n, part in ((2, 8), (3, 1))
        ],
    }


def _pilot(index: Index, seed: int) -> Result:
    """Weights under which a walk sees every size about as often. They affect only its precision."""
    logs = grow(index, seed, 40, 300)
    seen = np.flatnonzero(np.isfinite(logs))
    weights, digits = -np.interp(np.arange(len(logs)), seen, logs[seen]), logs.max() / np.log(10)
    for attempt in (1, 2):
        visits = walk(index, seed + attempt, int(2e5 + 2000 * min(digits, 110) ** 2), weights).valid
        correction = np.log(visits / visits.mean() + 0.05)
        weights -= np.interp(np.arange(len(logs)), seen, correction[seen])
    return {"log_weights": weights.tolist(), "digits": float(digits)}
