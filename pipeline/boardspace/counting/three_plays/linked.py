"""Sums the linked meetings, in time that grows with the two lists and not with their product.

One list adds its cells' lanes to their slots. A cell of the other then finds in its slot the sum of
all those that it pairs with.
"""

from typing import NamedTuple

from boardspace.counting.three_plays.blocks import BOARDS, SEQUENCES, Factors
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
    partners: Side,
    thirds: Side,
    names: Array,
    is_live: Array,
    table: Array,
    totals: Array,
    halt: Halt,
) -> int:
    """Add to the totals of each case. The table has lanes for each slot and measure, and is all 0.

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
            _spread(few, meeting, ours.start + turn * ours.shapes, is_live, table)
            _gather(many, meeting, theirs.start + turn * theirs.shapes, table, totals[name.case])
            _wipe(few, meeting, table)
    return 0


@helper
def _size(side: Side, meeting: int) -> tuple[int, int]:
    """A list's cells, and its mass."""
    cells, mass, listed = 0, 0, side.lists.lists[meeting]
    for some in side.lists.ranges[listed.first : listed.stop]:
        cells, mass = cells + some.stop - some.first, mass + some.mass
    return cells, mass


@helper
def _spread(side: Side, meeting: int, first_row: int, is_live: Array, table: Array) -> None:
    listed = side.lists.lists[meeting]
    for some in side.lists.ranges[listed.first : listed.stop]:
        place = first_row + some.place
        for cell in side.cells[some.first : some.stop]:
            lanes, sums = side.factors.lanes[place + cell.form], table[cell.slot]
            times = cell.times * is_live[cell.slot]
            for measure in SEQUENCES, BOARDS:
                store(sums[measure], load(sums[measure]) + load(lanes[measure]) * times)


@helper
def _gather(side: Side, meeting: int, first_row: int, table: Array, totals: Array) -> None:
    listed = side.lists.lists[meeting]
    sequences = boards = widen(load(table[0, 0]) * 0)
    for some in side.lists.ranges[listed.first : listed.stop]:
        place = first_row + some.place
        for cell in side.cells[some.first : some.stop]:
            lanes, sums = side.factors.lanes[place + cell.form], table[cell.slot]
            sequences = sequences + _product(lanes[SEQUENCES], cell.times, sums[SEQUENCES])
            boards = boards + _product(lanes[BOARDS], cell.times, sums[BOARDS])
    totals[SEQUENCES] += add_up(sequences)
    totals[BOARDS] += add_up(boards)


@helper
def _product(lanes: Array, times: int, sums: Array) -> Array:
    return widen(load(lanes) * times) * widen(load(sums))


@helper
def _wipe(side: Side, meeting: int, table: Array) -> None:
    """The slots that a list was spread into."""
    listed = side.lists.lists[meeting]
    for some in side.lists.ranges[listed.first : listed.stop]:
        for cell in side.cells[some.first : some.stop]:
            for sums in table[cell.slot]:
                store(sums, load(sums) * 0)
