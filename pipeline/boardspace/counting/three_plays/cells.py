"""Cells: a range of entries, boiled down to how many times each form is in each slot.

A range comes up again and again: in many meetings of one hub, and for all the hubs that share its
slots. So its cells are made once, and remembered for as long as the slots stay the same.
"""

from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.meetings import Lists
from boardspace.counting.three_plays.slots import MOST_SLOTS
from boardspace.counting.three_plays.tickets import FITTING, PADDING_SLOTS
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.lanes import MOST_IN_A_LANE
from boardspace.runtime.kernels.memory import AHEAD, prefetch
from boardspace.runtime.kernels.records import Array, Halt, Record, halted, mapped_zeros

_ROW = MOST_SLOTS + 16  # at a power of 2, the rows would crowd each other out of the cache
_MOST_MEMOS = 1 << 18
_MOST_CELLS = 1 << 21  # that are kept from one hub to the next


class _Cell(Record):
    slot: np.uint16
    form: np.int16
    times: np.int32


class _Memo(Record):
    first: np.int32  # of the entries
    stop: np.int32
    first_cell: np.int32
    stop_cell: np.int32
    mass: np.int32
    era: np.int32  # one from an earlier era is free


class _State(Record):
    era: int
    memos: int  # in use, as are the cells
    cells: int


class _Boiler(NamedTuple):
    forms: Array  # of each entry; and its class
    classes: Array
    tickets: Array
    cells: Array
    memos: Array  # a hash table, whose size is a power of 2
    state: _State
    lowest_form: int
    times: Array  # by form and slot: twice the times, + 1 once touched; 0 between ranges
    touched: Array  # the places in `times` that may not be 0

    @helper
    def first_guess(self, first: int, stop: int) -> int:
        return (first * 0x9E3779B1 + stop * 0x85EBCA6B) >> 14 & (len(self.memos) - 1)

    @helper
    def recall(self, first: int, stop: int) -> int:
        """The number of this range's memo, or else of a free one."""
        number = self.first_guess(first, stop)
        while self.memos[number].era == self.state.era:
            if self.memos[number].first == first and self.memos[number].stop == stop:
                break
            number = (number + 1) & (len(self.memos) - 1)
        return number

    @helper
    def boil_down(self, first: int, stop: int) -> int:
        """Add the range's cells, and give their mass."""
        touched = 0
        for entry in range(np.int64(first), np.int64(stop)):
            prefetch(self.tickets, self.classes[min(entry + AHEAD, len(self.classes) - 1)])
            row = (self.forms[entry] - self.lowest_form) * _ROW
            ticket = self.tickets[self.classes[entry]]
            touched = self._add(row + FITTING, ticket.fits, touched)
            while True:
                touched = self._add(row + ticket.slot0, ticket.times0, touched)
                touched = self._add(row + ticket.slot1, ticket.times1, touched)
                touched = self._add(row + ticket.slot2, ticket.times2, touched)
                touched = self._add(row + ticket.slot3, ticket.times3, touched)
                if not ticket.more:
                    break
                ticket = self.tickets[ticket.more]
        used, mass = self.state.cells, 0
        for place in self.touched[:touched]:
            cell = self.cells[used]
            cell.slot, cell.form = place % _ROW, place // _ROW + self.lowest_form
            cell.times, self.times[place] = self.times[place] >> 1, 0
            used, mass = used + (cell.times != 0), mass + abs(cell.times)
        self.state.cells = used
        return min(mass, MOST_IN_A_LANE)

    @helper
    def _add(self, place: int, times: int, touched: int) -> int:
        """Without a branch, which could not be foreseen."""
        old = self.times[place]
        self.touched[touched], self.times[place] = place, (old | 1) + 2 * times
        return touched + 1 - (old & 1)


@kernel
def _to_cells(boiler: _Boiler, ranges: Array, halt: Halt) -> int:
    """Make ranges of entries into ranges of cells, until there is no more room. How many?"""
    state = boiler.state
    for done in range(len(ranges)):
        some, later = ranges[done], ranges[min(done + AHEAD, len(ranges) - 1)]
        prefetch(boiler.memos, boiler.first_guess(later.first, later.stop))
        memo = boiler.memos[boiler.recall(some.first, some.stop)]
        if memo.era != state.era:
            if state.cells + len(boiler.times) > len(boiler.cells) or halted(halt):
                return done
            memo.first, memo.stop, memo.first_cell = some.first, some.stop, state.cells
            memo.mass = boiler.boil_down(some.first, some.stop)
            memo.stop_cell = state.cells
            if 2 * state.memos < len(boiler.memos):
                memo.era = state.era
                state.memos += 1
        some.first, some.stop, some.mass = memo.first_cell, memo.stop_cell, memo.mass
    return len(ranges)


class Cells:
    """Those of the partners, or of the thirds."""

    def __init__(self, forms: Array, classes: Array, tickets: Array) -> None:
        lowest, highest = int(forms.min(initial=0)), int(forms.max(initial=0))
        times = mapped_zeros((highest + 1 - lowest) * _ROW, np.int32).reshape(-1, _ROW)
        times[:, :PADDING_SLOTS] = 1  # as if touched already, so that they never make a cell
        self._halt = Halt.new()
        self._boiler = _Boiler(
            forms,
            classes,
            tickets,
            _Cell.mapped(2 * _MOST_CELLS + times.size),
            _Memo.mapped(min(_MOST_MEMOS, 2 << len(forms).bit_length())),
            _State.new(era=1),
            lowest,
            times.ravel(),
            touched=mapped_zeros(times.size, np.int32),
        )

    def forget(self) -> None:
        """When the slots change."""
        state = self._boiler.state
        state.era, state.memos, state.cells = state.era + 1, 0, 0

    def convert(self, lists: Lists) -> Array:
        """Turn the lists' ranges into ranges of the cells that are returned."""
        state, ranges = self._boiler.state, lists.ranges[: lists.filled.used]
        if state.cells > _MOST_CELLS or 2 * state.memos >= len(self._boiler.memos):
            self.forget()
        while len(ranges := ranges[_to_cells(self._boiler, ranges, self._halt) :]):
            cells = _Cell.mapped(2 * len(self._boiler.cells))
            cells[: state.cells] = self._boiler.cells[: state.cells]
            self._boiler = self._boiler._replace(cells=cells)
        return self._boiler.cells
