"""The ways to play a shape, given which of its spans are words.

A *stage* is a set of the shape's squares that some plays could have covered. It is a board if all
its runs are words. The bag has no say, since any part of a board that fits it fits too.
"""

from typing import NamedTuple

import numpy as np

from boardspace.counting.by_tiles.polyominoes import ShapeRun
from boardspace.counting.spans_of_runs import is_play_on, is_run_of, span_count, span_number
from boardspace.runtime.kernels.bits import count_bits
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Record


class _ShapeSpan(Record):
    squares: int
    ends: int  # the squares of its run that are just before and after it


class _SquareSet(Record):
    as_opening: int  # the centres that it covers, if one play can make it
    last_from: int  # the squares of the last stage that was found to lead to it
    stage: int


class _Stage(Record):
    flags: int  # its runs
    as_opening: int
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
    stages = _find_stages(spans, centres, rack_size, orders, _SquareSet.array(sets))
    return orders._replace(stages=orders.stages[: stages + 1])


@helper
def _runs_of(spans: Array, squares: int) -> int:
    flags = 0
    for number, span in enumerate(spans):
        flags |= is_run_of(span.squares, span.ends, squares) << number
    return flags


@helper
def _neighbours(spans: Array, squares: int) -> int:
    near = 0
    for span in spans:
        if count_bits(span.squares) == 2 and span.squares & squares:
            near |= span.squares
    return near


@kernel
def _find_stages(
    spans: Array, centres: int, rack_size: int, orders: BuildOrders, sets: Array
) -> int:
    """Returns their number, which is 0 if nothing can open."""
    for span in spans:
        if count_bits(span.squares) <= rack_size:
            sets[span.squares].as_opening = span.squares & centres
    count = plays = 0
    for squares, found in enumerate(sets):
        if not found.as_opening and not found.last_from:
            continue
        stage, found.stage = orders.stages[count], count
        stage.flags, stage.as_opening = _runs_of(spans, squares), found.as_opening
        stage.first_play, count, near = plays, count + 1, _neighbours(spans, squares)
        for span in spans:
            is_play = is_play_on(span.squares, span.ends, squares, near, rack_size)
            after = span.squares | squares
            # One tile can make two words, and is still one play.
            if is_play and sets[after].last_from != squares:
                orders.plays[plays], sets[after].last_from = after, squares
                plays += 1
    orders.stages[count].first_play = plays
    for play in range(plays):
        orders.plays[play] = sets[orders.plays[play]].stage
    return count


@kernel
def _count_orders(orders: BuildOrders, flags: Array, boards: Array, sequences: Array) -> int:
    stages, last = orders.stages, len(orders.stages) - 2
    for filling in range(len(flags) if last >= 0 else 0):
        for stage in stages:
            stage.centres, stage.sequences = stage.as_opening, count_bits(stage.as_opening)
        for number in range(last):
            stage = stages[number]
            all_words = (stage.flags & flags[filling]) == stage.flags
            if stage.centres != 0 and all_words:
                for play in range(stage.first_play, stages[number + 1].first_play):
                    after = stages[orders.plays[play]]
                    after.centres |= stage.centres
                    after.sequences += stage.sequences
        boards[filling] = count_bits(stages[last].centres)
        sequences[filling] = stages[last].sequences
    return 0
