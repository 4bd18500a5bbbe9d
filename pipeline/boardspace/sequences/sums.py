"""Sums meetings, in time that grows with the two lists and not with their product."""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array, Halt, halted
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper, long_loops
from boardspace.kernels.lanes import add_up, load, store, widen
from boardspace.sequences.blocks import APART, Factors
from boardspace.sequences.meetings import Lists
from boardspace.sequences.slots import FITTING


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
    for meeting in range(len(names)):
        name = names[meeting]
        if name.case == APART or halted(halt):
            continue
        # The shorter list is spread over the slots, which takes longer than gathering from them.
        swap = _plays(partners, meeting) > _plays(thirds, meeting)
        few, many = (thirds, partners) if swap else (partners, thirds)
        ours = few.factors.blocks[name.case, name.row, name.number]
        theirs = many.factors.blocks[name.case, name.row, name.number]
        for turn in range(ours.rounds):
            _spread(few, meeting, ours.start + turn * ours.shapes, table)
            totals[name.case] += _gather(many, meeting, theirs.start + turn * theirs.shapes, table)
            nothing = load(table[FITTING]) * 0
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
def _spread(side: Side, meeting: int, first_row: int, table: Array) -> None:
    """Add each play's lanes to its slots."""
    listed, fitting = side.lists.lists[meeting], load(table[FITTING])
    for some in side.lists.ranges[listed.first : listed.stop]:
        place = first_row + some.place
        for entry in range(some.first, some.stop):
            lanes = load(side.factors.lanes[place + side.forms[entry]])
            ticket = side.tickets[side.classes[entry]]
            fitting = fitting + lanes * ticket.fits
            while True:
                _add(table[ticket.slot0], lanes * ticket.times0)
                _add(table[ticket.slot1], lanes * ticket.times1)
                _add(table[ticket.slot2], lanes * ticket.times2)
                _add(table[ticket.slot3], lanes * ticket.times3)
                if not ticket.more:
                    break
                ticket = side.tickets[ticket.more]
    store(table[FITTING], fitting)


@helper
def _add(row: Array, lanes: Array) -> None:
    store(row, load(row) + lanes)


@helper
def _gather(side: Side, meeting: int, first_row: int, table: Array) -> int:
    """A play's slots add up to the lanes of all the others that it fits with."""
    listed, fitting = side.lists.lists[meeting], load(table[FITTING])
    total = widen(fitting * 0)
    for some in side.lists.ranges[listed.first : listed.stop]:
        place = first_row + some.place
        for entry in range(some.first, some.stop):
            ticket = side.tickets[side.classes[entry]]
            others = fitting * ticket.fits
            while True:
                others = others + load(table[ticket.slot0]) * ticket.times0
                others = others + load(table[ticket.slot1]) * ticket.times1
                others = others + load(table[ticket.slot2]) * ticket.times2
                others = others + load(table[ticket.slot3]) * ticket.times3
                if not ticket.more:
                    break
                ticket = side.tickets[ticket.more]
            total = total + widen(others) * widen(
                load(side.factors.lanes[place + side.forms[entry]])
            )
    return add_up(total)


class Tally(NamedTuple):
    """For the case apart, whose weights are of too high a rank for lanes."""

    counts: Array  # (slots, shapes); all 0 between sums
    weights: Array  # (shapes, the other side's shapes)


@kernel
@long_loops
def sum_apart(partners: Side, thirds: Side, ours: Tally, theirs: Tally, halt: Halt) -> int:
    """The first meeting's total: count the shapes in each slot, and weigh them slot by slot."""
    _count_shapes(partners, ours.counts)
    _count_shapes(thirds, theirs.counts)
    total = 0
    for slot in range(len(ours.counts)):
        if halted(halt):
            break
        swap = _occupied(ours.counts[slot]) > _occupied(theirs.counts[slot])
        sparse, dense = (theirs, ours) if swap else (ours, theirs)
        counts, others = sparse.counts[slot], dense.counts[slot]
        for shape in range(len(counts)):
            if counts[shape]:
                total += counts[shape] * _dot(sparse.weights[shape], others)
                counts[shape] = 0
        for shape in range(len(others)):
            others[shape] = 0
    return total


@helper
def _count_shapes(side: Side, counts: Array) -> None:
    listed = side.lists.lists[0]
    for some in side.lists.ranges[listed.first : listed.stop]:
        for entry in range(some.first, some.stop):
            shape, ticket = some.place + side.forms[entry], side.tickets[side.classes[entry]]
            counts[FITTING, shape] += ticket.fits
            while True:
                counts[ticket.slot0, shape] += ticket.times0
                counts[ticket.slot1, shape] += ticket.times1
                counts[ticket.slot2, shape] += ticket.times2
                counts[ticket.slot3, shape] += ticket.times3
                if not ticket.more:
                    break
                ticket = side.tickets[ticket.more]


@helper
def _occupied(counts: Array) -> int:
    occupied = 0
    for shape in range(len(counts)):
        occupied += counts[shape] != 0
    return occupied


@helper
def _dot(weights: Array, counts: Array) -> int:
    total = 0
    for shape in range(len(counts)):
        total += np.int64(weights[shape]) * counts[shape]
    return total
