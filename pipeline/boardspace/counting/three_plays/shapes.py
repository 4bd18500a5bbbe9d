"""Shapes: where a word lies around the hub, without its letters.

The hub lies across, in row 0 and the columns from 0. A play's *form* is the part of its shape that
goes with it from hub to hub. Its *place* is the column that it goes down, or the row and column
where it meets the hub's side. Shapes are numbered so that place + form = shape.
"""

from typing import NamedTuple

import numpy as np

from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

ABOVE, BELOW = 0, 1  # the rows next to the hub; as with FRONT and BACK, the first comes before
IN_LINE, BESIDE, DOWN = 0, 1, 2


class WordForm(Record):
    """A word in line with the hub, beside it, or going down."""

    # In line: the tiles that it has beyond each end of the hub; fewer than 0 if it is the shorter.
    # Beside: 0, and its tiles after the first. Down: its tiles above row 0, and below it.
    before: np.int16
    after: np.int16
    opens: np.int8
    rest_opens: np.int8  # a down word that ends on the hub, without that tile
    rests: np.int16  # from `tell_of_rests`


class WordForms(NamedTuple):
    """Those that the partners have, or the thirds."""

    in_line: Array
    beside: Array
    down: Array


def tell_of_rests(are_words: Array, wanted: Array) -> Array:
    """A word's *rests* are it without its FRONT tile, and without its BACK: the last axis.

    Each rest that is told of makes more forms, so only those are `wanted` that an owner may ask.
    """
    return (wanted * (1 + 2 * are_words)) @ np.array([1, 4])


@helper
def told_of_rest(rests: int, end: int) -> tuple[int, int]:
    """Whether it is told of, and whether it is then a word."""
    return (rests >> 2 * end) & 1, (rests >> (2 * end + 1)) & 1


def rests_across(are_words: Array, lengths: Array, rack: int) -> Array:
    """Of words in the hub's row or beside it."""
    return tell_of_rests(are_words, ((lengths == 3) | (lengths > rack))[..., None])


def number_forms(before: Array | int, after: Array, **facts: Array | int) -> tuple[Array, Array]:
    """The distinct forms of some plays, and the number of each play's."""
    plays = WordForm.array(len(after), before=before, after=after, **facts)
    distinct, numbers = np.unique(plays.view(np.int64), return_inverse=True)
    return distinct.view(plays.dtype), numbers


class Layout(NamedTuple):
    """How the shapes around a hub are numbered: those in line, then beside, then down.

    The thirds have more, for what depends on their place: see `Shapes.hooks_rest` and `is_plain`.
    """

    length: int  # of the hub
    overhang: int  # the most columns by which a word beside it can start before it
    in_line: int  # the number of forms, as are the next two
    beside: int
    down: int

    @helper
    def beside_place(self, row: int, start: int) -> int:
        starts = self.overhang + self.length
        return self.in_line + (row * starts + self.overhang + start) * self.beside

    @helper
    def down_place(self, column: int) -> int:
        """The columns are from -1 to the hub's length."""
        return self.beside_place(BELOW, self.length) + (column + 1) * self.down

    @helper
    def hooks_rest_place(self) -> int:
        return self.down_place(self.length + 1)

    @helper
    def plain_shapes(self) -> int:
        return self.down_place(self.length + 2)

    @helper
    def if_not_plain(self) -> int:
        """What is added to a place beside the hub."""
        return self.plain_shapes() - self.in_line


class Shapes(NamedTuple):
    """An array for each fact, with an item for each shape."""

    kind: Array  # IN_LINE, BESIDE or DOWN
    top: Array  # its first row; and its last row, first column and last column
    bottom: Array
    left: Array
    right: Array
    opens: Array
    rest_opens: Array
    rests: Array
    is_plain: Array  # only a third in a stack may not be
    hooks_rest: Array  # a third that hooks the hub's front: would it hook the hub less its back?

    @property
    def tiles(self) -> Array:
        return self.bottom - self.top + self.right - self.left + 1

    def covers_row(self, row: Array | int) -> Array:
        return (self.top <= row) & (row <= self.bottom)

    def covers_column(self, column: Array | int) -> Array:
        return (self.left <= column) & (column <= self.right)

    def as_rows(self) -> "Shapes":
        """So that with other shapes, these broadcast to a matrix."""
        return Shapes(*(fact[:, None] for fact in self))


def lay_out(forms: WordForms, length: int, rack: int, are_thirds: bool) -> tuple[Layout, Shapes]:
    in_line, beside, down = forms

    def going_down(column: int, hooks_rest: bool = False) -> Array:
        return _group(DOWN, down, (-down["before"], down["after"], column, column), 1, hooks_rest)

    def lying_beside(is_plain: bool) -> list[Array]:
        return [
            _group(BESIDE, beside, (row, row, start, start + beside["after"]), is_plain, 0)
            for row in (-1, 1)
            for start in range(-rack, length)
        ]

    ends = -in_line["before"], length - 1 + in_line["after"]
    groups = [_group(IN_LINE, in_line, (0, 0, *ends), 1, 0), *lying_beside(True)]
    groups += map(going_down, range(-1, length + 1))
    if are_thirds:
        groups += [going_down(-1, hooks_rest=True), *lying_beside(False)]
    shapes = Shapes(*np.concatenate(groups, axis=1).astype(np.int8))
    shapes = shapes._replace(opens=shapes.opens > 0, rest_opens=shapes.rest_opens > 0)
    return Layout(length, rack, *map(len, forms)), shapes


def _group(kind: int, forms: Array, box: tuple[Array | int, ...], *more: int) -> Array:
    facts = (forms[name] for name in ("opens", "rest_opens", "rests"))
    return np.array(np.broadcast_arrays(kind, *box, *facts, *more))
