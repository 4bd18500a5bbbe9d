"""Lanes: eight integers that a kernel adds or multiplies at once.

They are loaded from, and stored in, a `ROW`. Lanes add to lanes, and multiply by lanes or by an
integer, with `+` and `*`. Unlike other numbers in a kernel, they may wrap.
"""

import numpy as np

from boardspace.runtime.kernels.records import Array, mapped_zeros

LANES, MOST_IN_A_LANE = 8, 2**31 - 1
ROW = np.dtype((np.record, [("lanes", np.int32, LANES)]))


def as_rows(numbers: Array) -> Array:
    """With the last axis cut into rows, and filled out with 0s."""
    padding = [(0, 0)] * (numbers.ndim - 1) + [(0, -numbers.shape[-1] % LANES)]
    return np.ascontiguousarray(np.pad(numbers, padding), np.int32).view(ROW)


def aligned(rows: Array) -> Array:
    """A copy in which no row straddles two lines of the processor's cache."""
    copy = mapped_zeros(rows.size, ROW).reshape(rows.shape)
    copy[:] = rows
    return copy


def load(row: Array) -> Array:
    return row["lanes"].copy()


def store(row: Array, lanes: Array) -> None:
    row["lanes"] = lanes


def widen(lanes: Array) -> Array:
    """The same numbers in 64 bits each, the even lanes first: so they need no shuffling."""
    return np.concatenate([lanes[::2], lanes[1::2]], dtype=np.int64)


def add_up(wide_lanes: Array) -> int:
    return int(wide_lanes.sum())


def occupied(lanes: Array) -> int:
    """A bit for each that is not 0."""
    return sum(1 << lane for lane in np.flatnonzero(lanes).tolist())
