"""Sums the meeting of the case apart, whose weights are of too high a rank for a few lanes.

Each side counts its plays by slot and shape. Most slots have many shapes on one side at most.
"""

from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.blocks import BOARDS, SEQUENCES
from boardspace.counting.three_plays.linked import Side
from boardspace.counting.three_plays.tickets import FITTING
from boardspace.runtime.kernels.bits import lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.lanes import LANES, ROW, add_up, load, occupied, store, widen
from boardspace.runtime.kernels.memory import AHEAD, prefetch
from boardspace.runtime.kernels.records import Array, Halt, halted, mapped_zeros

_MARKS = 32  # in one integer


class SidePlays(NamedTuple):
    """One side's plays. A *row* of shapes is as many as there are lanes."""

    ranges: Array  # of the cells
    cells: Array
    weights: Array  # (shapes, rows of the other side's shapes, measures) of ROW
    counts: Array  # (slots, rows of shapes) of ROW; all 0 between sums, as are the marks
    marks: Array  # (slots, enough integers): a bit for each row that the slot has
    in_use: Array  # the rows that one slot has

    @helper
    def add_plays(self) -> None:
        for some in self.ranges:
            for number in range(some.first, some.stop):
                cell, later = self.cells[number], self.cells[min(number + AHEAD, some.stop - 1)]
                prefetch(self.counts[later.slot], (some.place + later.form) // LANES)
                row, lane = divmod(some.place + cell.form, LANES)
                self.counts[cell.slot, row].lanes[lane] += cell.times
                self.marks[cell.slot, row // _MARKS] |= 1 << row % _MARKS

    @helper
    def take_rows(self, slot: int) -> int:
        """Move a slot's marks to `in_use`, and say how many there were."""
        rows = 0
        for part in range(self.marks.shape[1]):
            marks, self.marks[slot, part] = self.marks[slot, part], 0
            while marks:
                self.in_use[rows], marks = part * _MARKS + lowest_bit(marks), without_lowest(marks)
                rows += 1
        return rows

    @helper
    def clear(self, slot: int, rows: int) -> None:
        for row in self.in_use[:rows]:
            store(self.counts[slot, row], load(self.counts[slot, row]) * 0)


class ShapeTally:
    """One side's buffers for the counts and the marks, which grow to suit."""

    def __init__(self) -> None:
        self._counts, self._marks = np.zeros(0, ROW), np.zeros(0, np.int64)

    def of_plays(self, side: Side, weights: Array, slots: int) -> SidePlays:
        """Those of the side's first meeting."""
        rows = -(-len(weights) // LANES)
        parts = -(-rows // _MARKS)
        if len(self._counts) < slots * rows:
            self._counts = mapped_zeros(2 * slots * rows, ROW)
        if len(self._marks) < slots * parts:
            self._marks = np.zeros(2 * slots * parts, np.int64)
        return SidePlays(
            side.lists.ranges[slice(*side.lists.lists[0].item())],
            side.cells,
            weights,
            self._counts[: slots * rows].reshape(slots, rows),
            self._marks[: slots * parts].reshape(slots, parts),
            np.empty(rows, np.int64),
        )


@kernel
def sum_apart(ours: SidePlays, theirs: SidePlays, is_live: Array, totals: Array, halt: Halt) -> int:
    """Add to the total of each measure."""
    ours.add_plays()
    theirs.add_plays()
    for slot in range(FITTING, len(ours.counts)):
        if halted(halt):
            break
        our_rows, their_rows = ours.take_rows(slot), theirs.take_rows(slot)
        if is_live[slot]:
            if our_rows <= their_rows:
                _weigh(slot, ours, our_rows, theirs, their_rows, totals)
            else:
                _weigh(slot, theirs, their_rows, ours, our_rows, totals)
        ours.clear(slot, our_rows)
        theirs.clear(slot, their_rows)
    return 0


@helper
def _weigh(
    slot: int, sparse: SidePlays, sparse_rows: int, dense: SidePlays, dense_rows: int, totals: Array
) -> None:
    for row in sparse.in_use[:sparse_rows]:
        counts = load(sparse.counts[slot, row])
        lanes = occupied(counts)
        while lanes:
            lane, lanes = lowest_bit(lanes), without_lowest(lanes)
            weights = sparse.weights[row * LANES + lane]
            sequences = boards = widen(counts * 0)
            for other in dense.in_use[:dense_rows]:
                others = widen(load(dense.counts[slot, other]))
                sequences = sequences + widen(load(weights[other, SEQUENCES])) * others
                boards = boards + widen(load(weights[other, BOARDS])) * others
            totals[SEQUENCES] += sparse.counts[slot, row].lanes[lane] * add_up(sequences)
            totals[BOARDS] += sparse.counts[slot, row].lanes[lane] * add_up(boards)
