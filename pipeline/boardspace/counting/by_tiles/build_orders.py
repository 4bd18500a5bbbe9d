"""The ways to play a shape, given which of its spans are words.

A *stage* is a set of the shape's squares that some plays could have covered. It is a board if all
its runs are words. The bag has no say, since any part of a board that fits it fits too.
"""

from typing import NamedTuple

import numpy as np

from boardspace.counting.by_tiles.polyominoes import ShapeRun, span_count, span_number
from boardspace.runtime.kernels.bits import count_bits, several
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Record


class _ShapeSpan(Record):
    squares: int
    ends: int  # the squares of its run that are just before and after it


class _Stage(Record):
    squares: int
    flags: int  # its runs
    as_opening: int  # the centres that it covers, if one play can make it
    first_play: int
    centres: int  # for one filling: those with which some sequence reaches the stage
    sequences: int  # and the number of such sequences


class BuildOrders(NamedTuple):
    stages: Array  # of _Stage, from the smallest to the whole shape; then one that ends its plays
    plays: Array  # the stage that each leads to

    def of_fillings(self, flags: Array) -> tuple[Array, Array]:
        """The boards and the sequences that a filling gives, for the flags of each."""
        boards, sequences = np.zeros((2, len(flags)), np.int64)
        _count_orders(self, flags, boards, sequences)
        return boards, sequences


def build_orders(runs: list[ShapeRun], centres: int, rack_size: int) -> BuildOrders:
    spans = _ShapeSpan.array(sum(span_count(len(run.squares)) for run in runs))
    for squares, first_span in runs:
        bits = [0, *(1 << square for square in squares), 0]
        for stop in range(2, len(squares) + 1):
            for start in range(stop - 1):
                span = sum(bits[start + 1 : stop + 1]), bits[start] | bits[stop + 1]
                spans[first_span + span_number(start, stop)] = span
    sets = 2 << max(max(run.squares) for run in runs)
    orders = BuildOrders(_Stage.unfilled(sets + 1), np.empty(sets * len(spans), np.int32))
    stages = _find_stages(spans, centres, rack_size, orders, np.zeros(sets, np.int32))
    return orders._replace(stages=orders.stages[: stages + 1])


@helper
def _runs_of(spans: Array, squares: int) -> int:
    flags = 0
    for number, span in enumerate(spans):
        flags |= (squares & (span.squares | span.ends) == span.squares) << number
    return flags


@helper
def _touches(spans: Array, squares: int, new: int) -> bool:
    for span in spans:
        if count_bits(span.squares) == 2 and span.squares & squares and span.squares & new:
            return True
    return False


@kernel
def _find_stages(
    spans: Array, centres: int, rack_size: int, orders: BuildOrders, seen: Array
) -> int:
    """Returns their number, which is 0 if nothing can open.

    `seen` is all 0, with a place for each set of squares. It comes to hold the last stage that was
    found to lead there and, once the set has had its turn, its own number as a stage.
    """
    for span in spans:
        seen[span.squares] = count_bits(span.squares) <= rack_size and span.squares & centres != 0
    count = plays = 0
    for squares in range(len(seen)):
        if not seen[squares]:
            continue
        stage = orders.stages[count]
        stage.squares, stage.flags, stage.first_play = squares, _runs_of(spans, squares), plays
        is_opening = not several(stage.flags) and count_bits(squares) <= rack_size
        stage.as_opening = squares & centres if is_opening else 0
        for span in spans:
            new, after = span.squares & ~squares, span.squares | squares
            is_its_word = not span.ends & squares and 1 <= count_bits(new) <= rack_size
            # One tile can make two words, and is still one play.
            if is_its_word and seen[after] != squares and _touches(spans, squares, new):
                orders.plays[plays], seen[after] = after, squares
                plays += 1
        seen[squares] = count
        count += 1
    orders.stages[count].first_play = plays
    for play in range(plays):
        orders.plays[play] = seen[orders.plays[play]]
    return count


@kernel
def _count_orders(orders: BuildOrders, flags: Array, boards: Array, sequences: Array) -> int:
    stages, last = orders.stages, len(orders.stages) - 2
    for filling in range(len(flags) if last >= 0 else 0):
        for stage in stages:
            stage.centres, stage.sequences = stage.as_opening, count_bits(stage.as_opening)
        for number in range(last):
            stage = stages[number]
            if stage.centres != 0 and stage.flags & ~flags[filling] == 0:
                for play in range(stage.first_play, stages[number + 1].first_play):
                    after = stages[orders.plays[play]]
                    after.centres |= stage.centres
                    after.sequences += stage.sequences
        boards[filling], sequences[filling] = (
            count_bits(stages[last].centres),
            stages[last].sequences,
        )
    return 0
