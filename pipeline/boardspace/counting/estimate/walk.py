"""The first estimator: a random walk over valid boards, weighted to visit every size alike.

The visits to each size, divided by its weight, are in proportion to its number of boards. Now and
then a board is searched, and only the share that is proved reachable is counted.
"""

from typing import NamedTuple

import numpy as np

from boardspace.counting.estimate.dice import random_below, random_fraction
from boardspace.counting.estimate.editor import Editor, make_editor
from boardspace.counting.estimate.endings import Ending, can_end, make_ending
from boardspace.counting.estimate.steps import make_gains, step
from boardspace.engine.index.index import Index
from boardspace.engine.takeback.reach import UNDECIDED, Reach, find_plays, make_reach
from boardspace.game.game import NO_TILE
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Record, halted

BUDGET = 100_000  # of a search for reachability, here and in `growth`
MEMORY = 1 << 12
OVERTIME = 4  # a walk that is not back at the empty board ends at so many times its length


class Visits(NamedTuple):
    """The steps that a walk spent on boards of each size."""

    valid: Array
    reachable: Array
    undecided: Array
    finished: Array
    sample: Array  # (side, side): one of the reachable boards, drawn by 1 / weight
    steps: int  # in all


class _SeenOfSize(Record):
    """What a walk has seen of the boards of one size."""

    steps: int
    due: int  # the step of the next search
    searched: int
    reachable: int
    undecided: int
    finished: int
    worth: float  # of a visit: 1 / weight


class _WalkTally(NamedTuple):
    """Every step is counted, and one board in `interval` is searched."""

    interval: int
    sizes: Array  # of _SeenOfSize
    board: Array  # (side, side): the one being searched
    sample: Array
    ending: Ending


def walk(index: Index, seed: int, steps: int, log_weights: Array, long_plays: bool) -> Visits:
    """From the empty board, for at least `steps`, and then until it is empty again.

    Whole tours are independent and alike, so the result has no bias from where it started.
    """
    game = index.game
    board = np.full((game.side, game.side), NO_TILE, np.int8)
    sizes = _SeenOfSize.array(len(log_weights), worth=np.exp(log_weights.min() - log_weights))
    interval = 8 * game.most_tiles + game.most_tiles**2 // 4  # so that searches are a small cost
    tally = _WalkTally(interval, sizes, board, sample=board.copy(), ending=make_ending(game))
    editor, reach = make_editor(index, seed, long_plays), make_reach(game, MEMORY)
    taken = _walk(editor, reach, make_gains(game, log_weights), steps, tally)
    # A size seen for less than an interval is searched only by chance; this makes up for that.
    each = np.maximum(sizes["steps"], interval) / np.maximum(sizes["searched"], 1)
    valid, reachable, undecided, finished = (
        sizes[name] * each for name in ("searched", "reachable", "undecided", "finished")
    )
    return Visits(valid, reachable, undecided, finished, tally.sample, taken)


@kernel
def _walk(editor: Editor, reach: Reach, gains: Array, steps: int, tally: _WalkTally) -> int:
    taken, worth_seen = 0, 0.0
    for size in range(len(tally.sizes)):
        tally.sizes[size].due = 1 + random_below(editor.dice, tally.interval)
    while taken < steps or (editor.size() and taken < OVERTIME * steps):
        step(editor, gains)
        taken, here = taken + 1, tally.sizes[editor.size()]
        here.steps += 1
        if here.steps != here.due:
            continue
        if halted(reach.shape.halt):
            break
        plays = count_plays(editor, reach, tally.board)
        here.due += tally.interval
        here.searched += 1
        here.undecided += plays == UNDECIDED
        if plays > 0:
            here.reachable += 1
            here.finished += can_end(editor, tally.ending)
            worth_seen += here.worth
            if random_fraction(editor.dice) * worth_seen <= here.worth:
                editor.save(tally.sample)
    return taken


@helper
def count_plays(editor: Editor, reach: Reach, board: Array) -> int:
    """Save the editor's board, and search it as `find_plays` does."""
    editor.save(board)
    reach.shape.read(board, editor.trie)
    return find_plays(reach, BUDGET)
