"""The starts of words that a supply spells on its own."""

from typing import NamedTuple

import numpy as np

from boardspace.engine.index.trie import ROOT, Trie, child, endings, next_letters
from boardspace.engine.supply import Supply, after_draw, usable
from boardspace.runtime.kernels.bits import EVERYTHING, lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record


class Prefix(Record):
    last: int  # a bit for its last letter
    endings: int  # the trie's
    following: int  # the letters that the trie has next
    in_reach: int  # those of them that the rest of the supply can pay for
    node: int
    letters: int  # what is left of the supply
    blanks: int


class Starts(NamedTuple):
    """The prefixes, shortest first. Every anchor shares them."""

    prefixes: Array
    tiles: Array  # (prefixes, rack)
    bounds: Array  # (rack + 2,): the prefixes of k tiles are from bounds[k] to bounds[k + 1]

    @helper
    def fill(self, trie: Trie, supply: Supply, longest: int) -> None:
        """A size's nodes are all read before any is gone on from, so that no read awaits another."""
        prefixes, stock = self.prefixes, supply.stock
        _begin(prefixes[0], ROOT, EVERYTHING, stock.letters, stock.blanks)
        self.bounds[0], count = 0, 1
        for size in range(longest + 1):
            first, self.bounds[size + 1] = self.bounds[size], count
            for number in range(first, count):
                _read_node(prefixes[number], trie)
            for number in range(first, count if size < longest else first):
                parent = prefixes[number]
                options = parent.in_reach
                while options:
                    letter, options = lowest_bit(options), without_lowest(options)
                    left = supply.left[letter] - 1
                    for i in range(size):
                        self.tiles[count, i] = self.tiles[number, i]
                        left -= self.tiles[number, i] == letter
                    self.tiles[count, size] = letter
                    letters, blanks = after_draw(left, letter, parent.letters, parent.blanks)
                    node = child(trie, parent.node, letter)
                    _begin(prefixes[count], node, 1 << letter, letters, blanks)
                    count += 1

    @helper
    def word_lengths(self, longest: int) -> int:
        """Those of the prefixes that are words."""
        lengths = 0
        for size in range(longest + 1):
            for number in range(self.bounds[size], self.bounds[size + 1]):
                if self.prefixes[number].endings & 1:
                    lengths |= 1 << size
                    break
        return lengths


def make_starts(trie: Trie, rack_size: int) -> Starts:
    """Room for every prefix of the lexicon."""
    return Starts(
        prefixes=Prefix.unfilled(len(trie.nodes)),
        tiles=np.empty((len(trie.nodes), rack_size), np.int8),
        bounds=np.empty(rack_size + 2, np.int64),
    )


@helper
def _begin(prefix: Prefix, node: int, last: int, letters: int, blanks: int) -> None:
    prefix.last, prefix.node, prefix.letters, prefix.blanks = last, node, letters, blanks


@helper
def _read_node(prefix: Prefix, trie: Trie) -> None:
    prefix.following, prefix.endings = next_letters(trie, prefix.node), endings(trie, prefix.node)
    prefix.in_reach = prefix.following & usable(prefix.letters, prefix.blanks)
