"""Sums the linked meetings, in time that grows with the two lists and not with their product.

One list adds its plays' lanes to their slots. A play of the other then adds up its own slots, and
has the lanes of all those that it fits with.
"""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array, Halt, halted
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.kernels.lanes import add_up, load, store, widen
from boardspace.sequences.blocks import APART, Factors
from boardspace.sequences.meetings import Lists
from boardspace.sequences.tickets import FITTING

# A third is in each of its slots once, so its loops are compiled without the multiplications.
_PARTNERS, _THIRDS = True, False


class Side(NamedTuple):
    """The partners, or the thirds."""

    lists: Lists
    forms: Array  # of each entry; and its class
    classes: Array
    tickets: Array
    factors: Factors


@kernel
def sum_linked(
    partners: Side, thirds: Side, names: Array, table: Array, totals: Array, halt: Halt
) -> int:
    """Add to each case's total. The table has a row of lanes for each slot, and is all 0."""
    nothing = load(table[FITTING]) * 0
    for meeting in range(len(names)):
        name = names[meeting]
        if name.case == APART or halted(halt):
            continue
        ours = partners.factors.blocks[name.case, name.row, name.number]
        theirs = thirds.factors.blocks[name.case, name.row, name.number]
        # Spreading takes longer than gathering, so it is the shorter list that is spread.
        spread_partners = _plays(partners, meeting) <= 2 * _plays(thirds, meeting)
        for turn in range(ours.rounds):
            our_row, their_row = (
                ours.start + turn * ours.shapes,
                theirs.start + turn * theirs.shapes,
            )
            if spread_partners:
                _spread(partners, meeting, our_row, table, _PARTNERS)
                totals[name.case] += _gather(thirds, meeting, their_row, table, _THIRDS)
            else:
                _spread(thirds, meeting, their_row, table, _THIRDS)
                totals[name.case] += _gather(partners, meeting, our_row, table, _PARTNERS)
            for slot in range(len(table)):
                store(table[slot], nothing)
    return 0


@helper
def _plays(side: Side, meeting: int) -> int:
    plays, listed = 0, side.lists.lists[meeting]
    for some in side.lists.ranges[listed.first : listed.stop]:
        plays += some.stop - some.first
    return plays


@helper
def _spread(side: Side, meeting: int, first_row: int, table: Array, has_times: bool) -> None:
    listed, fitting = side.lists.lists[meeting], load(table[FITTING])
    for some in side.lists.ranges[listed.first : listed.stop]:
        place = first_row + some.place
        for entry in range(np.int64(some.first), np.int64(some.stop)):
            lanes = load(side.factors.lanes[place + side.forms[entry]])
            ticket = side.tickets[side.classes[entry]]
            fitting = fitting + lanes * ticket.fits
            while True:
                _add(table[ticket.slot0], _scaled(lanes, ticket.times0, has_times))
                _add(table[ticket.slot1], _scaled(lanes, ticket.times1, has_times))
                _add(table[ticket.slot2], _scaled(lanes, ticket.times2, has_times))
                _add(table[ticket.slot3], _scaled(lanes, ticket.times3, has_times))
                if not ticket.more:
                    break
                ticket = side.tickets[ticket.more]
    store(table[FITTING], fitting)


@helper
def _gather(side: Side, meeting: int, first_row: int, table: Array, has_times: bool) -> int:
    listed, fitting = side.lists.lists[meeting], load(table[FITTING])
    total = widen(fitting * 0)
    for some in side.lists.ranges[listed.first : listed.stop]:
        place = first_row + some.place
        for entry in range(np.int64(some.first), np.int64(some.stop)):
            ticket = side.tickets[side.classes[entry]]
            others = fitting * ticket.fits
            while True:
                others = others + _scaled(load(table[ticket.slot0]), ticket.times0, has_times)
                others = others + _scaled(load(table[ticket.slot1]), ticket.times1, has_times)
                others = others + _scaled(load(table[ticket.slot2]), ticket.times2, has_times)
                others = others + _scaled(load(table[ticket.slot3]), ticket.times3, has_times)
                if not ticket.more:
                    break
                ticket = side.tickets[ticket.more]
            lanes = load(side.factors.lanes[place + side.forms[entry]])
            total = total + widen(others) * widen(lanes)
    return add_up(total)


@helper
def _scaled(lanes: Array, times: int, has_times: bool) -> Array:
    return lanes * times if has_times else lanes


@helper
def _add(row: Array, lanes: Array) -> None:
    store(row, load(row) + lanes)
