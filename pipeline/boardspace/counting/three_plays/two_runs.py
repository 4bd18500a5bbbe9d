"""The boards of three plays that one run or two can cover.

They have a play to spare, so any span of a word may matter, and a few flags would not do. But they
are few enough to take one pair of words at a time.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from boardspace.counting.spans_of_runs import as_bits, span_count, span_number
from boardspace.counting.three_plays.hub_tables import HubTables
from boardspace.counting.three_plays.shapes import BELOW
from boardspace.counting.three_plays.sketch import Box, Sketch, is_needed, make_sketch
from boardspace.counting.three_plays.strip import GAP
from boardspace.counting.three_plays.word_pairs import Link, PairClaims, count_pairs, meets
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array

_WORDS_PER_TASK = 1000  # of the lexicon; it sets only the number of tasks


class TwoRuns(NamedTuple):
    """A shape. The first run lies across from square (0, 0)."""

    first: int  # its length; and that of the second, or 0
    second: int
    box: Box  # of the second, which goes down through the first or lies just below it
    copies: int  # 2, unless its transpose is listed too

    @property
    def is_beside(self) -> bool:
        return self.box.top == 1


RunsTask = Sequence[TwoRuns]


def runs_tasks(tables: HubTables) -> list[RunsTask]:
    shapes = list(_shapes(tables))
    tasks = len(tables.vocabulary().words.lengths) // _WORDS_PER_TASK + 1
    return [shapes[task::tasks] for task in range(min(tasks, len(shapes)))]


def _shapes(tables: HubTables) -> Iterator[TwoRuns]:
    """Some run is made by one play, so it has a rack of tiles at most, and one more."""
    lengths = np.unique(tables.vocabulary().words.lengths).tolist()
    for first in lengths:
        yield TwoRuns(first, 0, Box(0, 0, 0, 0), 2)
        for second in (n for n in lengths if min(n, first) <= tables.game.rack_size + 1):
            for left in range(1 - second, first):
                is_square = (first, second, left) == (2, 2, 0)
                yield TwoRuns(first, second, Box(1, 1, left, left + second - 1), 2 - is_square)
            for column in range(first if second <= first else 0):
                for top in range(1 - second, 1):
                    box = Box(top, top + second - 1, column, column)
                    yield TwoRuns(first, second, box, 1 + (second < first))


def count_two_runs(tables: HubTables, shapes: RunsTask) -> dict[str, int]:
    """The `boards` of these shapes, and how many of them are `old`: made by fewer plays too."""
    sketch, totals = make_sketch(tables.game), np.zeros(2, object)
    for shape in shapes:
        _sketch_histories(sketch, Box(0, 0, 0, shape.first - 1), shape.box)
        if (sketch.histories["plays"][: sketch.drawn.histories] == 3).any():
            words = tables.words_of_length(shape.first), tables.words_of_length(shape.second)
            found = count_pairs(tables.game, *words, _link(tables, shape), _claims(sketch, shape))
            totals += shape.copies * found.astype(object)
    return dict(zip(("boards", "old"), totals.tolist(), strict=True))


@kernel
def _sketch_histories(sketch: Sketch, first: Box, second: Box) -> int:
    sketch.clear()
    sketch.draw(first)
    sketch.draw(second)
    sketch.survey()
    sketch.find_histories()
    return 0


def _link(tables: HubTables, shape: TwoRuns) -> Link:
    """Where the second word's letters depend on the first's."""
    top, _, left, right = shape.box
    if shape.is_beside:
        below = tuple(tables.vocabulary().allowed[BELOW, :, GAP].tolist())
        sieves = tables.sieves(shape.second, below)[
            max(-left, 0) : min(right + 1, shape.first) - left
        ]
        return Link(max(left, 0), sieves, shared=0)
    same = tuple(1 << letter for letter in range(len(tables.game.letters)))
    sieves = tables.sieves(shape.second, same)[-top : 1 - top]
    return Link(left, sieves, shared=len(sieves) << left)


def _claims(sketch: Sketch, shape: TwoRuns) -> PairClaims:
    """Each history's needs and centres, less those that another gives with no more needs."""
    histories, spans = (
        sketch.histories[: sketch.drawn.histories],
        sketch.spans[: sketch.drawn.spans],
    )
    spans = spans[spans["ends"] != 0]
    stages = histories["first"][:, None], histories["second"][:, None]
    needs = is_needed(spans["squares"], spans["ends"], *stages)
    # With two plays or one, there are few enough squares to give their centres further bits.
    shifts = sketch.drawn.squares * (histories["plays"] < 3)
    centres = (histories["first"] & sketch.drawn.centres) << shifts
    in_first, sides = (spans["down"] == 0) & (spans["line"] == 0), []
    second_start = shape.box.left if shape.is_beside else shape.box.top
    for these, length, start in (in_first, shape.first, 0), (~in_first, shape.second, second_start):
        marks = np.zeros((len(histories), span_count(length)), bool)
        numbers = span_number(spans["start"][these] - start, spans["stop"][these] - start)
        marks[:, numbers] = needs[:, these]
        sides.append(as_bits(marks))
    both = np.hstack(sides)
    _drop_covered(both, centres)
    kept = centres != 0
    return PairClaims(sides[0][kept], sides[1][kept], centres[kept], int(sketch.drawn.squares))


@kernel
def _drop_covered(needs: Array, centres: Array) -> int:
    for history in range(len(needs)):
        for other in range(len(needs)):
            if other != history and meets(needs[history], needs[other]):
                centres[history] &= ~centres[other]
    return 0
