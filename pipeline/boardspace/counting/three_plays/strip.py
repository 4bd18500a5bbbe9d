"""What the lexicon allows around a hub, and the search for the words that can lie beside it."""

from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.meetings import Lists
from boardspace.counting.three_plays.shapes import ABOVE, BELOW, Layout
from boardspace.counting.three_plays.suffixes import FROM_ANY_TILE, FROM_FIRST_TILE, Walk
from boardspace.counting.two_plays.short_words import ShortWords
from boardspace.engine.index.hooks import BACK, FRONT
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

GAP = 0  # what a word shows in a column is its letter + 1, or this


def letters_beside(words: ShortWords, letter_hooks: Array) -> Array:
    """By row, a letter of the hub and what the opposite row shows: the letters allowed there.

    With a GAP opposite, they are *plain*: they make words of two letters.
    """
    kinds = len(letter_hooks)
    allowed = np.zeros((2, kinds, kinds + 1), np.int64)
    allowed[ABOVE, :, GAP], allowed[BELOW, :, GAP] = letter_hooks[:, FRONT], letter_hooks[:, BACK]
    for top, middle, bottom in words.tiles[words.lengths == 3, :3].tolist():
        allowed[ABOVE, middle, bottom + 1] |= 1 << top
        allowed[BELOW, middle, top + 1] |= 1 << bottom
    return allowed


class _Extent(Record):
    row: int
    first: int  # column
    last: int


class Strip(NamedTuple):
    """Some columns of a row beside the hub, and the letters that each allows.

    A word may go on beyond either end, with any letters.
    """

    extent: _Extent
    letters: Array  # by column, from `margin` before the hub
    margin: int
    walk: Walk

    @helper
    def lay_plain(self, allowed: Array, row: int, tiles: Array, first: int) -> None:
        """Beside these tiles, the first of which is in that column."""
        self.extent.row, self.extent.first, self.extent.last = row, first, first + len(tiles) - 1
        for i in range(len(tiles)):
            self.letters[self.margin + first + i] = allowed[row, tiles[i], GAP]

    @helper
    def allow(self, column: int, letters: int) -> None:
        """In one of its columns, or in one more at either end."""
        self.letters[self.margin + column] = letters
        self.extent.first = min(self.extent.first, column)
        self.extent.last = max(self.extent.last, column)

    @helper
    def add_words(
        self, nodes: Array, lists: Lists, layout: Layout, starts: tuple[int, int], reach: int
    ) -> None:
        """Those of a suffix table that enter the strip in a range of columns, and reach another."""
        for start in range(starts[0], starts[1] + 1):
            self.begin(start)
            for column in range(start, self.extent.last + 1):
                if not self.walk.step(nodes, column - start, self.letters[self.margin + column]):
                    break
                if column >= reach:
                    self.add_reached(nodes, lists, layout, start, column)

    @helper
    def begin(self, start: int) -> None:
        self.walk.begin(FROM_ANY_TILE if start == self.extent.first else FROM_FIRST_TILE)

    @helper
    def add_reached(
        self, nodes: Array, lists: Lists, layout: Layout, start: int, column: int
    ) -> None:
        """The words of the walk that leave the strip after this column."""
        depth, place = column + 1 - start, layout.beside_place(self.extent.row, start)
        is_last = column == self.extent.last
        if_not_plain = layout.if_not_plain()
        for reached in self.walk.reached[self.walk.at(depth)]:
            node, moved = nodes[reached >> 1], (reached & 1) * if_not_plain
            lists.add(node.first, node.stop if is_last else node.ended, place + moved, start)


def new_strip(side: int, walk: Walk) -> Strip:
    return Strip(_Extent.new(), np.zeros(3 * side, np.int64), side, walk)
