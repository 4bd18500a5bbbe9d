"""Sums the meeting of the case apart, whose weights are of too high a rank for a few lanes.

Each side counts its plays by slot and shape. Most slots have many shapes on one side at most.
"""

from typing import NamedTuple

from boardspace.kernels.arrays import Array, Halt, halted
from boardspace.kernels.bits import lowest_bit, without_lowest
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.kernels.lanes import LANES, add_up, load, occupied, store, widen
from boardspace.sequences.linked import Side
from boardspace.sequences.tickets import FITTING


class Tally(NamedTuple):
    """One side's plays. A *row* of shapes is as many as there are lanes."""

    counts: Array  # (rows of shapes, slots) of ROW; all 0 between sums
    weights: Array  # (shapes, rows of the other side's shapes) of ROW
    in_use: Array  # the rows of shapes that one slot has

    @helper
    def add_plays(self, side: Side) -> None:
        listed = side.lists.lists[0]
        for some in side.lists.ranges[listed.first : listed.stop]:
            for cell in side.cells[some.first : some.stop]:
                shape = some.place + cell.form
                self.counts[shape // LANES, cell.slot].lanes[shape % LANES] += cell.times

    @helper
    def find_rows(self, slot: int) -> int:
        """Fill `in_use`, and say with how many."""
        rows = 0
        for row in range(len(self.counts)):
            self.in_use[rows] = row
            rows += occupied(load(self.counts[row, slot])) != 0
        return rows

    @helper
    def clear(self, slot: int, rows: int) -> None:
        for row in self.in_use[:rows]:
            store(self.counts[row, slot], load(self.counts[row, slot]) * 0)


@kernel
def sum_apart(partners: Side, thirds: Side, ours: Tally, theirs: Tally, halt: Halt) -> int:
    """The total of the first meeting."""
    ours.add_plays(partners)
    theirs.add_plays(thirds)
    total = 0
    for slot in range(FITTING, ours.counts.shape[1]):
        if halted(halt):
            break
        our_rows, their_rows = ours.find_rows(slot), theirs.find_rows(slot)
        if our_rows <= their_rows:
            total += _weigh(slot, ours, our_rows, theirs, their_rows)
        else:
            total += _weigh(slot, theirs, their_rows, ours, our_rows)
        ours.clear(slot, our_rows)
        theirs.clear(slot, their_rows)
    return total


@helper
def _weigh(slot: int, sparse: Tally, sparse_rows: int, dense: Tally, dense_rows: int) -> int:
    total = 0
    for row in sparse.in_use[:sparse_rows]:
        counts = load(sparse.counts[row, slot])
        lanes = occupied(counts)
        while lanes:
            lane, lanes = lowest_bit(lanes), without_lowest(lanes)
            weights, weighed = sparse.weights[row * LANES + lane], widen(counts * 0)
            for other in dense.in_use[:dense_rows]:
                weighed = weighed + widen(load(weights[other])) * widen(
                    load(dense.counts[other, slot])
                )
            total += sparse.counts[row, slot].lanes[lane] * add_up(weighed)
    return total
