"""Do the 95% intervals hold the exact answers as often as they should?

Runs both estimators at the default effort on every small game, for seeds 0 to 99. The intervals
for the total, the finished boards and the games are judged, wherever the answer is known; those
for each number of tiles are reported.
"""

import argparse
import math
import sys
from collections import defaultdict
from functools import partial

from boardspace import open_index
from boardspace.counting.estimate.pilot import run_history_pilot, run_pilot
from boardspace.counting.estimate.plan_trials import history_trials, main_trials
from boardspace.counting.estimate.summary import (
    TOTAL_METHODS,
    Summary,
    estimates_table,
    smallest_boards,
)
from boardspace.counting.estimate.trial import run_trial
from boardspace.runtime.tasks.job import Job
from tests.support.cases import SMALL_GAMES, exact_measures, small_game

JUDGED = "total", "finished", "games"


def summarise(index, seed, effort=1, methods=TOTAL_METHODS):
    """The boards, as `estimate` does, without the playouts."""
    pilot = run_pilot(index, seed, effort, partial(run_trial, index))
    trials = (trial for trial in main_trials(index, seed, effort, pilot) if trial.method in methods)
    return _summary(index, pilot, trials)


def estimates(index, seed, effort):
    """The rows of `estimates` that have an interval of any width, without the playouts'."""
    boards = summarise(index, seed, effort)
    pilot = run_history_pilot(seed, effort, boards.pilot, partial(run_trial, index))
    histories = _summary(index, pilot, history_trials(seed, effort, pilot))
    rows = estimates_table(boards, histories).to_pylist()
    return [row for row in rows if row["log10_low"] is not None and width(row) > 1e-9]


def _summary(index, pilot, trials):
    results = ((trial, run_trial(index, trial)) for trial in trials)
    return Summary(smallest_boards(index), pilot, results)


def width(row):
    return row["log10_high"] - row["log10"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=SMALL_GAMES)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--effort", type=float, default=1)
    options = parser.parse_args()
    seeds, held, good = range(options.seeds), defaultdict(list), True
    task = partial(estimates, effort=options.effort)
    for name in options.games:
        index, exact = open_index(**small_game(name).source), exact_measures(name)
        measures = {measure for measure, _ in exact}
        found = defaultdict(list)  # each row's error and width
        found |= {(m, method): [] for m in JUDGED if m in measures for method in TOTAL_METHODS}
        for rows in Job(options.workers).results(task, index, seeds, name):
            for row in (row for row in rows if row["measure"] in measures):
                answer = math.log10(exact[row["measure"], row["n"]])
                found[row["measure"], row["method"]].append((row["log10"] - answer, width(row)))
        limit = math.inf if options.effort < 1 else 0.1 if name == "deep-9" else 0.05
        for (measure, method), pairs in found.items():
            errors, widths = zip(*pairs or [(math.nan, math.inf)], strict=True)
            hits = sum(abs(error) <= half + 1e-9 for error, half in pairs)
            tries = len(seeds if measure in JUDGED else pairs)  # to give no interval is to miss
            if measure in JUDGED:
                held[measure, method].append(hits / tries)
                good &= hits >= 0.86 * tries and max(widths) <= limit
            print(
                f"{name:<15}{measure:<19}{method:<7}held {hits}/{tries}, "
                f"widest ±{max(widths):.3f}, mean error {sum(errors) / len(errors):+.4f}",
                flush=True,
            )
    overall = {key: sum(shares) / len(shares) for key, shares in held.items()}
    for (measure, method), share in overall.items():
        print(f"{measure} by {method}: {share:.1%}")
    sys.exit(not (good and min(overall.values()) >= 0.92))


if __name__ == "__main__":
    main()
