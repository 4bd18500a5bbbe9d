"""The first estimator: a random walk over valid boards, weighted to visit every size alike.

The visits to each size, divided by its weight, are in proportion to its number of boards. Only
the visits at which a search proves the board reachable are counted.
"""

from typing import NamedTuple

import numpy as np

from boardspace.census.editor import (
    SIZE,
    Editor,
    make_editor,
    most_tiles,
    random_fraction,
    save,
)
from boardspace.census.steps import make_gains, step
from boardspace.lexicon.index import Index
from boardspace.moves.inverse import read_shape
from boardspace.moves.reach import UNDECIDED, Reach, find_plays, make_reach
from boardspace.run.kernels import Array, kernel

BUDGET = 100_000  # of a search for reachability, here and in `growth`
MEMORY = 1 << 12


class Visits(NamedTuple):
    """What a walk saw when it looked, by size."""

    valid: Array
    reachable: Array
    undecided: Array
    sample: Array  # (side, side): one of the reachable boards, drawn by 1 / weight


def walk(index: Index, seed: int, steps: int, log_weights: Array) -> Visits:
    """From the empty board, for at least `steps`, and then until it is empty again.

    Whole tours are independent and alike, so the result has no bias from where it started.
    """
    game, sizes = index.game, len(log_weights)
    board = np.full((game.side, game.side), -1, np.int8)
    valid, reachable, undecided = np.zeros((3, sizes), np.int64)
    visits = Visits(valid, reachable, undecided, board.copy())
    interval = 8 * most_tiles(game) + most_tiles(game) ** 2 // 4  # so that looking is a small cost
    worth = np.exp(log_weights.min() - log_weights)
    editor, reach = make_editor(index, seed), make_reach(game, MEMORY)
    _walk(editor, reach, make_gains(game, log_weights), steps, interval, worth, board, visits)
    return visits


@kernel
def _walk(
    editor: Editor,
    reach: Reach,
    gains: Array,
    steps: int,
    interval: int,
    worth: Array,
    board: Array,
    visits: Visits,
) -> int:
    taken, wait, seen = 0, interval, 0.0
    while taken < steps or (editor.state[SIZE] and taken < 4 * steps):
        step(editor, gains)
        taken, wait = taken + 1, wait - 1
        if wait == 0:
            size, wait = editor.state[SIZE], interval
            save(editor, board)
            read_shape(reach.shape, board, editor.trie)
            plays = find_plays(reach, BUDGET)
            visits.valid[size] += 1
            visits.undecided[size] += plays == UNDECIDED
            if plays > 0:
                visits.reachable[size] += 1
                seen += worth[size]
                if random_fraction(editor) * seen <= worth[size]:
                    save(editor, visits.sample)
    return taken
