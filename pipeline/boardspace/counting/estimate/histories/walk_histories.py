"""The walk, among histories: weighted visits to each size, in proportion to its sequences."""

from typing import NamedTuple

from boardspace.counting.estimate.endings import Ending, can_end, make_ending
from boardspace.counting.estimate.histories.history_steps import Odds, make_odds, step_history
from boardspace.counting.estimate.histories.timeline import Timeline, make_timeline
from boardspace.counting.estimate.walk import OVERTIME
from boardspace.engine.index.index import Index
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Halt, Record, halted

_INTERVAL = 64  # steps


class HistoryVisits(NamedTuple):
    """By size, the times that a walk looked at its history and found one of that size."""

    reachable: Array  # as the board of every history is
    finished: Array
    steps: int  # in all


class _Seen(Record):
    reachable: int
    finished: int


def walk_histories(
    index: Index, seed: int, steps: int, log_weights: Array, long_plays: bool
) -> HistoryVisits:
    """From no plays, for at least `steps`, and then until there are none again."""
    timeline, seen = make_timeline(index, seed, long_plays), _Seen.array(len(log_weights))
    odds = make_odds(index.game, log_weights, long_plays)
    taken = _walk(timeline, odds, make_ending(index.game), steps, seen, Halt.new())
    return HistoryVisits(seen["reachable"], seen["finished"], taken)


@kernel
def _walk(
    timeline: Timeline, odds: Odds, ending: Ending, steps: int, seen: Array, halt: Halt
) -> int:
    editor, taken = timeline.editor, 0
    while taken < steps or (editor.size() and taken < OVERTIME * steps):
        step_history(timeline, odds)
        taken += 1
        if taken % _INTERVAL == 0:
            if halted(halt):
                break
            seen[editor.size()].reachable += 1
            seen[editor.size()].finished += can_end(editor, ending)
    return taken
