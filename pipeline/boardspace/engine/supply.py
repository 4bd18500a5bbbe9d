"""The bag rule, for kernels: a letter uses a real tile while there is one, and then a blank.

A *supply* is the tiles that a play may use: a rack or, for counting, what is left in the bag.
`left` has the real tiles of each letter, and falls below 0 by the blanks that stand in for it.
`letters` has a bit for each letter with a real tile left, and `blanks` is the number still free.
"""

from typing import NamedTuple

import numpy as np

from boardspace.game.game import BLANK, Game
from boardspace.runtime.kernels.bits import has
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

CODES = BLANK + 1  # the length of an array of counts: each letter, and then the blank


@helper
def blanks_for(left: int) -> int:
    """The blanks that stand in for a letter."""
    return max(-left, 0)


@helper
def after_draw(left: int, letter: int, letters: int, blanks: int) -> tuple[int, int]:
    """The letters and blanks once a tile is drawn that leaves `left` of its letter."""
    return letters ^ (left == 0) << letter, blanks - (left < 0)


@helper
def drawn(left: Array, letter: int, letters: int, blanks: int) -> tuple[int, int]:
    """Take a letter. For hot loops, which keep the letters and blanks in variables."""
    left[letter] -= 1
    return after_draw(left[letter], letter, letters, blanks)


@helper
def returned(left: Array, letter: int, letters: int, blanks: int) -> tuple[int, int]:
    """Undo `drawn`."""
    left[letter] += 1
    return letters | (left[letter] == 1) << letter, blanks + (left[letter] <= 0)


@helper
def usable(letters: int, blanks: int) -> int:
    """The letters that can be drawn. It does not branch: only -blanks below 0 has its sign set."""
    return letters | (-blanks >> 63)


class Stock(Record):
    letters: int
    blanks: int  # below 0 if what was drawn does not fit


class Supply(NamedTuple):
    left: Array  # (CODES,); at BLANK, the blanks that it was filled with
    stock: Stock

    @helper
    def fill(self, counts: Array) -> None:
        """`counts` is (CODES,), and none is below 0."""
        letters = 0
        for letter in range(BLANK):
            self.left[letter] = counts[letter]
            letters |= (counts[letter] > 0) << letter
        self.left[BLANK] = counts[BLANK]
        self.stock.letters, self.stock.blanks = letters, counts[BLANK]

    @helper
    def draw(self, letter: int) -> None:
        stock = self.stock
        stock.letters, stock.blanks = drawn(self.left, letter, stock.letters, stock.blanks)

    @helper
    def put_back(self, letter: int) -> None:
        stock = self.stock
        stock.letters, stock.blanks = returned(self.left, letter, stock.letters, stock.blanks)

    @helper
    def take_out(self, word: Array, skipped: int) -> int:
        """Lower `left` alone, by the tiles that are not `skipped`. Returns the blanks needed."""
        needed = 0
        for i in range(len(word)):
            if not has(skipped, i):
                self.left[word[i]] -= 1
                needed += self.left[word[i]] < 0
        return needed

    @helper
    def put_in(self, word: Array, skipped: int) -> None:
        """Undo `take_out`."""
        for i in range(len(word)):
            self.left[word[i]] += not has(skipped, i)

    @helper
    def at_least(self, count: int) -> int:
        """The letters with so many real tiles left."""
        letters = 0
        for letter in range(BLANK):
            letters |= (self.left[letter] >= count) << letter
        return letters

    @helper
    def usable(self) -> int:
        return usable(self.stock.letters, self.stock.blanks)

    @helper
    def fits(self) -> bool:
        return self.stock.blanks >= 0

    @helper
    def blanks_needed(self) -> int:
        return self.left[BLANK] - self.stock.blanks


def bag_counts(game: Game) -> Array:
    """The full bag, as (CODES,)."""
    counts = np.zeros(CODES, np.int64)
    counts[: len(game.counts)], counts[BLANK] = game.counts, game.blanks
    return counts


def make_supply(game: Game) -> Supply:
    """The full bag."""
    counts = bag_counts(game)
    letters = sum(1 << letter for letter, count in enumerate(game.counts) if count)
    return Supply(counts, Stock.new(letters=letters, blanks=game.blanks))
