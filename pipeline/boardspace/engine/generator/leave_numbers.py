"""What each leave of a rack is worth, as the search takes it: a number for every sub-rack.

A rack's leaves are numbered in a mixed radix, with a digit for each kind of tile on it, the blank
first: how many of that kind are kept. So leave 0 is empty, and the last is the whole rack.
"""

from typing import NamedTuple

import numpy as np

from boardspace.engine.generator.leave_rows import LeaveRows, make_leave_rows
from boardspace.engine.supply import CODES
from boardspace.game.game import BLANK, Game
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array

POINT = 1000  # equity is counted in thousandths of a point


class Worths(NamedTuple):
    """Those of rack i are `values[firsts[i]:firsts[i + 1]]`. With none, equity is the score."""

    values: Array
    firsts: Array


def no_worths(racks: int) -> Worths:
    return Worths(np.zeros(0, np.int64), np.zeros(racks + 1, np.int64))


@helper
def in_rack_order(i: int) -> int:
    """The ith code, with the blank first."""
    return (i + BLANK) % CODES


def list_leaves(game: Game, racks: Array) -> tuple[Array, Array]:
    """Every leave of each rack, as a row of codes padded with END; and each rack's first row."""
    firsts = np.zeros(len(racks) + 1, np.int64)
    np.cumsum((racks + 1).prod(axis=1), out=firsts[1:])
    rows = make_leave_rows(firsts[-1], game.rack_size)
    _list(racks, firsts, rows)
    return rows.tiles, firsts


@kernel
def _list(racks: Array, firsts: Array, rows: LeaveRows) -> int:
    for rack in range(len(racks)):
        stride = 1
        for i in range(CODES):
            code = in_rack_order(i)
            for twins in range(racks[rack, code]):
                rows.add(code, firsts[rack] + twins * stride, stride)
            stride *= racks[rack, code] + 1
    return 0
