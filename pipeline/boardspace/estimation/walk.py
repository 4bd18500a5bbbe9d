"""The first estimator: a random walk over valid boards, weighted to visit every size alike.

The visits to each size, divided by its weight, are in proportion to its number of boards. Now and
then a board is searched, and only the share that is proved reachable is counted.
"""

from typing import NamedTuple

import numpy as np

from boardspace.estimation.editor import (
    SIZE,
    Editor,
    make_editor,
    random_below,
    random_fraction,
    save,
)
from boardspace.estimation.steps import make_gains, step
from boardspace.kernels.arrays import Array
from boardspace.kernels.calling import kernel
from boardspace.lexicon.index import Index
from boardspace.moves.inverse import read_shape
from boardspace.moves.reach import UNDECIDED, Reach, find_plays, make_reach

BUDGET = 100_000  # of a search for reachability, here and in `growth`
MEMORY = 1 << 12


class Visits(NamedTuple):
    """The steps that a walk spent on boards of each size."""

    valid: Array
    reachable: Array
    undecided: Array
    sample: Array  # (side, side): one of the reachable boards, drawn by 1 / weight


class _Tally(NamedTuple):
    """By size. Every step is counted, and one board in `interval` is searched."""

    interval: int
    steps: Array
    due: Array  # the step of the next search
    searches: Visits


def walk(index: Index, seed: int, steps: int, log_weights: Array, long_plays: bool) -> Visits:
    """From the empty board, for at least `steps`, and then until it is empty again.

    Whole tours are independent and alike, so the result has no bias from where it started.
    """
    game, sizes = index.game, len(log_weights)
    board = np.full((game.side, game.side), -1, np.int8)
    spent, due, valid, reachable, undecided = np.zeros((5, sizes), np.int64)
    interval = 8 * game.most_tiles + game.most_tiles**2 // 4  # so that searches are a small cost
    tally = _Tally(interval, spent, due, Visits(valid, reachable, undecided, board.copy()))
    worth = np.exp(log_weights.min() - log_weights)
    editor, reach = make_editor(index, seed, long_plays), make_reach(game, MEMORY)
    _walk(editor, reach, make_gains(game, log_weights), steps, worth, board, tally)
    # A size seen for less than an interval is searched only by chance; this makes up for that.
    each = np.maximum(spent, interval) / np.maximum(valid, 1)
    return Visits(valid * each, reachable * each, undecided * each, tally.searches.sample)


@kernel
def _walk(
    editor: Editor,
    reach: Reach,
    gains: Array,
    steps: int,
    worth: Array,
    board: Array,
    tally: _Tally,
) -> int:
    taken, seen, searches = 0, 0.0, tally.searches
    for size in range(len(tally.due)):
        tally.due[size] = 1 + random_below(editor, tally.interval)
    while taken < steps or (editor.state[SIZE] and taken < 4 * steps):
        step(editor, gains)
        taken, size = taken + 1, editor.state[SIZE]
        tally.steps[size] += 1
        if tally.steps[size] == tally.due[size]:
            tally.due[size] += tally.interval
            save(editor, board)
            read_shape(reach.shape, board, editor.trie)
            plays = find_plays(reach, BUDGET)
            searches.valid[size] += 1
            searches.undecided[size] += plays == UNDECIDED
            if plays > 0:
                searches.reachable[size] += 1
                seen += worth[size]
                if random_fraction(editor) * seen <= worth[size]:
                    save(editor, searches.sample)
    return taken
