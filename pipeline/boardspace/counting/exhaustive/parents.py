"""Which boards a search would expand, and from how many of them it would find a board."""

import numpy as np

from boardspace.engine.takeback.histories import Past
from boardspace.engine.takeback.last_plays import (
    Cursor,
    next_last_play,
    rewind,
    start_run_again,
)
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array

_WORK_PER_PLAY = 5000  # to find a way back from it
_WORK_PER_BOARD = 20_000  # the last plays that are left by then are taken to be like the others
_MOST_WORK = (
    100_000  # a run of n tiles has 2 ** n sets; the parents that are left then go uncounted
)


def count_parents(past: Past, boards: Array, roots: Array, plays: int) -> Array:
    """For each board, its last plays that end a way from its root of at most so many plays."""
    counts, root_tiles = np.zeros(len(boards), np.int64), (roots >= 0).sum(axis=(1, 2))
    _count_parents(past, boards, roots, root_tiles, plays, counts)
    return counts


@kernel
def _count_parents(
    past: Past, boards: Array, roots: Array, root_tiles: Array, plays: int, counts: Array
) -> int:
    shape, last = past.shape, past.cursors[0]
    for i in range(len(boards) if plays > 0 else 0):
        shape.read(boards[i], past.trie)
        rewind(last)
        shape.counts.work = last_plays = tried = good = 0
        while _take_back_next(past, last, roots[i], _MOST_WORK):
            if not tried or shape.counts.work < _WORK_PER_BOARD:
                tried, good = tried + 1, good + _leads_back(past, roots[i], root_tiles[i], plays)
            last_plays += 1
            shape.replay(last.down, last.line, last.places)
        counts[i] = last_plays * good // max(tried, 1)
    return 0


@helper
def _leads_back(past: Past, root: Array, root_tiles: int, plays: int) -> bool:
    """With one of the `plays` taken back, whether the rest can leave the root. Depth first.

    If the work runs out, the answer is yes where any way back would be short enough.
    """
    shape, depth, found = past.shape, 1, False
    limit = shape.counts.work + _WORK_PER_PLAY
    rewind(past.cursors[depth])
    while True:
        added = shape.counts.tiles - root_tiles
        found = found or added == 0
        hopeful = not found and added <= (plays - depth) * past.rack_size
        if hopeful and _take_back_next(past, past.cursors[depth], root, limit):
            depth += 1
            rewind(past.cursors[depth])
        elif depth == 1:
            return found or (shape.counts.work >= limit and added < plays)
        else:
            depth -= 1
            cursor = past.cursors[depth]
            shape.replay(cursor.down, cursor.line, cursor.places)


@helper
def _take_back_next(past: Past, cursor: Cursor, root: Array, limit: int) -> bool:
    """Take back the next last play that has no tile of the root, if there is one."""
    while next_last_play(past.shape, cursor, past.rack_size, 0, limit):
        movable = cursor.loose & ~_places_filled(root, cursor)
        if movable == cursor.loose:
            past.shape.take_back(cursor.down, cursor.line, cursor.places)
            return True
        start_run_again(cursor, movable)
    return False


@helper
def _places_filled(root: Array, play: Cursor) -> int:
    """Along the play's line."""
    filled = 0
    for place in range(len(root)):
        filled |= ((root[place, play.line] if play.down else root[play.line, place]) >= 0) << place
    return filled
