"""The words of a block that a supply can spell: the rule of `moves/supply`, on 64 words at once."""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import Game
from boardspace.kernels.arrays import Array, Record
from boardspace.kernels.helpers import helper
from boardspace.moves.supply import Supply, make_supply
from boardspace.openings.wordsets import WordSets

NO_TILE = -1


class _Marked(Record):
    blanks: int


class Fitting(NamedTuple):
    sets: WordSets
    bag: Supply  # full between calls
    needing: Array  # (blanks + 1, blocks): the words that need more than k blanks
    short: Array  # (blocks,): the words, up to one longer than the rack, that were last marked
    real: Array  # (kinds,): the tiles that they could use
    marked: _Marked  # and the blanks

    @helper
    def alone(self, block: int) -> int:
        """The words of any block that fit the full bag."""
        blanks = self.bag.stock.blanks
        self._count_needs(block, block + 1, self.bag.left, blanks, self.sets.most_of_all)
        return ~self.needing[blanks, block]

    @helper
    def mark_beside(self, opening: Array, shared: int) -> None:
        """Set `short` to the words that fit with the opening's tiles, other than tile `shared`."""
        for i in range(len(opening)):
            if i != shared:
                self.bag.draw(opening[i])
        if self._note_what_is_left():  # most letters are too plentiful to make a difference
            self._count_needs(0, len(self.short), self.real, self.marked.blanks, self.sets.most)
            for block in range(len(self.short)):
                self.short[block] = ~self.needing[self.marked.blanks, block]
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
    def _count_needs(self, first: int, stop: int, real: Array, blanks: int, most: Array) -> None:
        """Of a range of blocks. `most` is how many of each letter any of their words holds."""
        for k in range(blanks + 1):
            for block in range(first, stop):
                self.needing[k, block] = 0
        for letter in range(len(most)):
            for have in range(real[letter], most[letter]):
                self._need_a_blank(first, stop, self.sets.holds[letter, have], blanks)

    @helper
    def _need_a_blank(self, first: int, stop: int, words: Array, blanks: int) -> None:
        for block in range(first, stop):
            if words[block]:
                for k in range(blanks, 0, -1):
                    self.needing[k, block] |= self.needing[k - 1, block] & words[block]
                self.needing[0, block] |= words[block]


def make_fitting(game: Game, sets: WordSets) -> Fitting:
    return Fitting(
        sets,
        make_supply(game),
        needing=np.zeros((game.blanks + 1, len(sets.numbers)), np.int64),
        short=np.zeros(sets.bounds[game.rack_size + 2], np.int64),
        real=np.zeros(len(game.letters), np.int64),
        marked=_Marked.new(blanks=-1),  # as no supply has, so the first call marks them
    )
