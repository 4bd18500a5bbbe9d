"""Lanes: eight integers that a kernel adds or multiplies at once.

They are loaded from, and stored in, a row of eight `int32`. Lanes add to lanes, and multiply by
lanes or by an integer, with `+` and `*`. Unlike other numbers in a kernel, they may wrap.
"""

import numpy as np

from boardspace.kernels.arrays import Array

LANES = 8


def load(row: Array) -> Array:
    return row.copy()


def store(row: Array, lanes: Array) -> None:
    row[:] = lanes


def widen(lanes: Array) -> Array:
    """The same numbers, in 64 bits each."""
    return lanes.astype(np.int64)


def add_up(lanes: Array) -> int:
    return int(lanes.sum())
