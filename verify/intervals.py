"""Do the 95% intervals for the total hold the exact answer as often as they should?

Runs both estimators at the default effort on every small game, for seeds 0 to 99.
"""

import argparse
import math
import sys
from functools import partial

from boardspace import open_index
from boardspace.census.estimate import smallest_boards, totals_by_method
from boardspace.census.plan import main_jobs, pilot_job, run_job
from boardspace.run.tasks import run_tasks
from tests.cases import SMALL_GAMES, known, small_game


def totals(index, seed, effort=1):
    """Each method's interval, as `estimate` gives it, without the runs that it does not need."""
    pilot, results = run_job(index, pilot_job(seed)), {"walk": [], "growth": []}
    for job in main_jobs(index, seed, effort, pilot):
        if job.method in results:
            results[job.method].append(run_job(index, job))
    return totals_by_method(results, pilot, smallest_boards(index))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=SMALL_GAMES)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--effort", type=float, default=1)
    options = parser.parse_args()
    seeds, held, good = range(options.seeds), {"walk": 0, "growth": 0}, True
    for name in options.games:
        index, exact = open_index(**small_game(name).source), math.log10(known(name)["total"])
        found = list(
            run_tasks(
                partial(totals, effort=options.effort),
                index,
                seeds,
                label=name,
                workers=options.workers,
            )
        )
        limit = math.inf if options.effort < 1 else 0.1 if name == "deep-9" else 0.05
        for method in held:
            intervals = [by_method[method] for by_method in found]
            hits = sum(low <= exact <= high for _, low, high in intervals)
            widest = max(high - centre for centre, _, high in intervals)
            bias = sum(centre - exact for centre, _, _ in intervals) / len(seeds)
            held[method] += hits
            good &= hits >= 0.86 * len(seeds) and widest <= limit
            line = f"held {hits}/{len(seeds)}, widest ±{widest:.3f}, mean error {bias:+.4f}"
            print(f"{name:<15}{method:<8}{line}", flush=True)
    trials = len(seeds) * len(options.games)
    print(", ".join(f"{method}: {hits / trials:.1%}" for method, hits in held.items()))
    sys.exit(not (good and min(held.values()) >= 0.92 * trials))


if __name__ == "__main__":
    main()
