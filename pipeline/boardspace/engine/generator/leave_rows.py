"""Every leave of a rack, spelled once, so that a play has only to know the number of its own."""

from typing import NamedTuple

import numpy as np

from boardspace.game.game import END
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.memory import copy_bytes
from boardspace.runtime.kernels.records import Array

NO_LEAVE = 0  # the number of the empty one


class LeaveRows(NamedTuple):
    """By the leaves' numbers."""

    tiles: Array  # (leaves, width): the codes, then END
    sizes: Array

    @helper
    def add(self, code: int, first: int, stride: int) -> None:
        """Spell the leaves that end in a tile, from the `stride` leaves from `first` without it."""
        for shorter in range(first, first + stride):
            leave, size = self.tiles[shorter + stride], self.sizes[shorter]
            copy_bytes(leave, self.tiles[shorter], 0)
            leave[size], self.sizes[shorter + stride] = code, size + 1


def make_leave_rows(leaves: int, width: int) -> LeaveRows:
    return LeaveRows(np.full((leaves, width), END, np.int8), np.zeros(leaves, np.int8))
