"""Whether a valid board is reachable: a depth-first search that takes plays back."""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import count_bits, first_run
from boardspace.kernels.helpers import helper
from boardspace.moves.inverse import (
    LINE,
    SAFE,
    TAKEN,
    TILES,
    WORK,
    Shape,
    flip,
    make_shape,
    next_last_play,
    rewind,
    split_line,
    twig_of,
)

UNREACHABLE, UNDECIDED = -1, -2


class Reach(NamedTuple):
    shape: Shape
    rack_size: int
    cursors: Array  # (plays, 6): the plays taken back, the last one first
    dead: Array  # (a power of 2,): the hashes of boards known to be unreachable
    searches: Array  # (1,): salts the hashes, so that `dead` never needs clearing


def make_reach(game: Game, memory: int) -> Reach:
    sizes = (game.side**2 + 1, 6), memory, 1
    return Reach(make_shape(game.side), game.rack_size, *(np.zeros(s, np.int64) for s in sizes))


@helper
def find_plays(reach: Reach, budget: int) -> int:
    """The number of plays that build the shape, left in `cursors`; or UNREACHABLE or UNDECIDED.

    A bad early choice can cost a long search, so it starts again from time to time, with the
    lines in another order and with what it has learnt. The shape ends as it began.
    """
    shape, cursors = reach.shape, reach.cursors
    reach.searches[0] += 1
    shape.state[WORK] = turn = depth = 0
    limit, arrived = min(20_000, budget), True
    while shape.state[TILES]:
        cursor, found = cursors[depth], False
        key = _hash(reach)
        if arrived:
            rewind(cursor)
            shape.state[WORK] += 16
            if reach.dead[key & (len(reach.dead) - 1)] == key:
                cursor[SAFE] = 1
            else:
                found = _find_twig(reach, cursor, cursors[depth - 1, LINE] if depth else 0)
        if not cursor[SAFE]:
            found = next_last_play(shape, cursor, reach.rack_size, turn, limit)
        arrived = found
        if found:
            flip(shape, cursor, -1)
            depth += 1
        elif cursor[SAFE] or shape.state[WORK] < limit:
            reach.dead[key & (len(reach.dead) - 1)] = key
            if depth == 0:
                return UNREACHABLE
            depth -= 1
            flip(shape, cursors[depth], 1)
        else:
            _restore(reach, depth)
            if limit >= budget:
                return UNDECIDED
            depth, turn, limit, arrived = 0, turn + 7, min(limit + limit // 2, budget), True
    _restore(reach, depth)
    return depth


@helper
def _restore(reach: Reach, depth: int) -> None:
    for i in range(depth):
        flip(reach.shape, reach.cursors[i], 1)


@helper
def _hash(reach: Reach) -> int:
    key = reach.searches[0] * 0x5851F42D4C957F2D
    for row in reach.shape.filled[0]:
        key = (key ^ key >> 29 ^ row) * 0x2545F4914F6CDD1D + 1
    return key ^ key >> 32


@helper
def _find_twig(reach: Reach, cursor: Array, first: int) -> bool:
    """Point the cursor at a twig, after which no other play need be tried."""
    shape, side = reach.shape, len(reach.shape.reached) - 2
    for step in range(2 * side):
        number = first + step - 2 * side * (first + step >= 2 * side)
        down, line = split_line(shape, number)
        tiles = shape.filled[down, line + 1]
        while tiles & ~(shape.filled[down, line] | shape.filled[down, line + 2]):
            run = first_run(tiles)
            tiles ^= run
            twig = twig_of(shape, down, line, run)
            if twig and count_bits(twig) <= reach.rack_size:
                cursor[LINE], cursor[TAKEN], cursor[SAFE] = number, twig, 1
                return True
    return False
