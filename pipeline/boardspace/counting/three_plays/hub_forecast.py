"""How long the tasks will take, from a seeded sample of their hubs."""

import random
from collections.abc import Sequence

from boardspace.counting.three_plays.hub_tables import HubTables
from boardspace.counting.three_plays.hubs import HubCounter, HubTask
from boardspace.counting.three_plays.two_runs import RunsTask, count_two_runs
from boardspace.counting.two_plays.terms import NO_CORRECTIONS, Share
from boardspace.runtime.tasks.progress import working_seconds

_FEW_WORDS = 200  # with so few, a count takes a few seconds at most, and nothing is timed
_SAMPLED_TASKS = 10  # shared among the companies, with one at least for each
_ONE_HUB_IN, _ONE_SHAPE_IN = 16, 200
_PATIENCE = 2  # seconds for the hubs of one task
_FEWER_TERMS = 8  # times, each time that the patience runs out


def predict_seconds(
    tables: HubTables, tasks: Sequence[HubTask], of_runs: Sequence[RunsTask]
) -> float:
    """On one worker; 0 if it is plainly short."""
    if len(tables.vocabulary().words.lengths) <= _FEW_WORDS:
        return 0
    seconds, timer = _seconds_of_runs(tables, of_runs), _HubTimer(tables)
    for company in sorted({task.company for task in tasks}):
        alike = [task for task in tasks if task.company == company]
        count = min(-(-_SAMPLED_TASKS * len(alike) // len(tasks)), len(alike))
        sample = [alike[(2 * i + 1) * len(alike) // (2 * count)] for i in range(count)]
        seconds += sum(map(timer.seconds, sample)) * len(alike) / count
    return seconds


def _seconds_of_runs(tables: HubTables, tasks: Sequence[RunsTask]) -> float:
    if not (shapes := [shape for task in tasks for shape in task]):
        return 0
    sample = random.Random(0).sample(shapes, len(shapes) // _ONE_SHAPE_IN + 1)
    for length in {length for shape in sample for length in shape[:2]}:
        tables.words_of_length(length)  # it is made only once
    began = working_seconds()
    count_two_runs(tables, sample)
    return (working_seconds() - began) * len(shapes) / len(sample)


class _HubTimer:
    def __init__(self, tables: HubTables) -> None:
        self._tables, self._stream = tables, random.Random(0)
        self._shares = 1  # where the bag is very scarce, only one share of the terms is timed

    def seconds(self, task: HubTask) -> float:
        # Hubs in a row, since those share their slots as they will in the count.
        count = -(-len(task.hubs) // _ONE_HUB_IN)
        first = self._stream.randrange(len(task.hubs) - count + 1)
        hubs, began = task.hubs[first : first + count], working_seconds()
        counter = HubCounter(self._tables, task)
        to_start = working_seconds() - began

        def timed(share: Share) -> float | None:
            """None if the slots take many batches, and the patience runs out."""
            began = working_seconds()
            for parts, _ in enumerate(counter.count(hubs, share)):
                if parts > 2 * count and working_seconds() - began > _PATIENCE:
                    return None
            return working_seconds() - began

        while (seconds := timed(Share(self._shares // 2, self._shares))) is None:
            self._shares *= _FEWER_TERMS
        if self._shares > 1:
            without_terms = timed(NO_CORRECTIONS) or 0
            seconds = without_terms + max(seconds - without_terms, 0) * self._shares
        return to_start + seconds * len(task.hubs) / count
