"""The words of a block that a supply can spell: the rule of `moves/supply`, on 64 words at once."""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import Game
from boardspace.kernels.arrays import Array, Record
from boardspace.kernels.bits import EVERYTHING
from boardspace.kernels.helpers import helper
from boardspace.moves.supply import Supply, make_supply
from boardspace.openings.wordsets import WordSets

NO_TILE = -1


class _Marked(Record):
    blanks: int


class Fitting(NamedTuple):
    sets: WordSets
    bag: Supply  # full between calls
    needing: Array  # (blanks + 2,): the words of one block that need at least k blanks
    short: Array  # (blocks,): the words, up to one longer than the rack, that were last marked
    real: Array  # (kinds,): the tiles that they could use
    marked: _Marked  # and the blanks

    @helper
    def alone(self, block: int) -> int:
        """The words of any block that fit the full bag."""
        return self._spelled(block, self.bag.left, self.bag.stock.blanks, self.sets.most_of_all)

    @helper
    def mark_beside(self, opening: Array, shared: int) -> None:
        """Set `short` to the words that fit with the opening's tiles, other than tile `shared`."""
        for i in range(len(opening)):
            if i != shared:
                self.bag.draw(opening[i])
        if self._note_what_is_left():  # most letters are too plentiful to make a difference
            real, blanks, most = self.real, self.marked.blanks, self.sets.most
            for block in range(len(self.short)):
                self.short[block] = self._spelled(block, real, blanks, most)
        for i in range(len(opening)):
            if i != shared:
                self.bag.put_back(opening[i])

    @helper
    def _note_what_is_left(self) -> bool:
        """Says whether that has changed, as far as any short word can tell."""
        changed = self.marked.blanks != self.bag.stock.blanks
        self.marked.blanks = self.bag.stock.blanks
        for letter in range(len(self.real)):
            real = min(max(self.bag.left[letter], 0), self.sets.most[letter])
            changed |= real != self.real[letter]
            self.real[letter] = real
        return changed

    @helper
    def _spelled(self, block: int, real: Array, blanks: int, most: Array) -> int:
        """`most` is how many of each letter any of these words holds."""
        needing = self.needing
        for k in range(len(needing)):
            needing[k] = EVERYTHING if k == 0 else 0
        for letter in range(len(most)):
            for have in range(real[letter], most[letter]):
                one_more = self.sets.holds[letter, have, block]
                if one_more == 0:
                    break
                for k in range(blanks + 1, 0, -1):
                    needing[k] |= needing[k - 1] & one_more
        return ~needing[blanks + 1]


def make_fitting(game: Game, sets: WordSets) -> Fitting:
    return Fitting(
        sets,
        make_supply(game),
        needing=np.zeros(game.blanks + 2, np.int64),
        short=np.zeros(sets.bounds[game.rack_size + 2], np.int64),
        real=np.zeros(len(game.letters), np.int64),
        marked=_Marked.new(blanks=-1),  # as no supply has, so the first call marks them
    )
