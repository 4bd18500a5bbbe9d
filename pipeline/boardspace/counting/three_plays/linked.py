"""Sums the linked meetings, in time that grows with the two lists and not with their product.

One list adds its cells' lanes to their slots. A cell of the other then finds in its slot the sum of
all those that it pairs with.
"""

from typing import NamedTuple

from boardspace.counting.three_plays.blocks import Factors
from boardspace.counting.three_plays.meetings import Lists
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.lanes import MOST_IN_A_LANE, add_up, load, store, widen
from boardspace.runtime.kernels.records import Array, Halt, halted


class Side(NamedTuple):
    """The partners, or the thirds."""

    lists: Lists  # whose ranges are of the cells
    cells: Array
    factors: Factors


@kernel
def sum_linked(
    partners: Side, thirds: Side, names: Array, table: Array, totals: Array, halt: Halt
) -> int:
    """Add to each case's total. The table has a row of lanes for each slot, and is all 0.

    Returns 1, and stops, if a lane could overflow.
    """
    for meeting in range(len(names)):
        name = names[meeting]
        rounds = partners.factors.blocks[name.case, name.row, name.number].rounds
        if not rounds or halted(halt):  # the case apart has none
            continue
        our_cells, our_mass = _size(partners, meeting)
        their_cells, their_mass = _size(thirds, meeting)
        # Spreading takes longer than gathering, so it is the shorter list that is spread.
        few, many = (thirds, partners) if our_cells > their_cells else (partners, thirds)
        ours = few.factors.blocks[name.case, name.row, name.number]
        theirs = many.factors.blocks[name.case, name.row, name.number]
        if max(our_mass, their_mass) * max(ours.largest, theirs.largest) >= MOST_IN_A_LANE:
            return 1
        for turn in range(rounds):
            _spread(few, meeting, ours.start + turn * ours.shapes, table)
            totals[name.case] += _gather(many, meeting, theirs.start + turn * theirs.shapes, table)
            for slot in range(len(table)):
                store(table[slot], load(table[slot]) * 0)
    return 0


@helper
def _size(side: Side, meeting: int) -> tuple[int, int]:
    """A list's cells, and its mass."""
    cells, mass, listed = 0, 0, side.lists.lists[meeting]
    for some in side.lists.ranges[listed.first : listed.stop]:
        cells, mass = cells + some.stop - some.first, mass + some.mass
    return cells, mass


@helper
def _spread(side: Side, meeting: int, first_row: int, table: Array) -> None:
    listed = side.lists.lists[meeting]
    for some in side.lists.ranges[listed.first : listed.stop]:
        place = first_row + some.place
        for cell in side.cells[some.first : some.stop]:
            lanes = load(side.factors.lanes[place + cell.form])
            store(table[cell.slot], load(table[cell.slot]) + lanes * cell.times)


@helper
def _gather(side: Side, meeting: int, first_row: int, table: Array) -> int:
    listed, total = side.lists.lists[meeting], widen(load(table[0]) * 0)
    for some in side.lists.ranges[listed.first : listed.stop]:
        place = first_row + some.place
        for cell in side.cells[some.first : some.stop]:
            lanes = load(side.factors.lanes[place + cell.form])
            total = total + widen(lanes * cell.times) * widen(load(table[cell.slot]))
    return add_up(total)
