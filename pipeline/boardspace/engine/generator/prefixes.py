"""The starts of words that a supply spells on its own."""

from typing import NamedTuple

import numpy as np

from boardspace.engine.index.trie import ROOT, Trie, child, endings, next_letters, repeats
from boardspace.engine.supply import Supply, after_draw, usable
from boardspace.runtime.kernels.bits import EVERYTHING, lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.memory import OCTET, prefetch, read_octet, write_octet
from boardspace.runtime.kernels.records import Array, Record


class Prefix(Record):
    last: int  # a bit for its last letter
    endings: int  # the trie's
    following: int  # the letters that the trie has next
    in_reach: int  # those of them that the rest of the supply can pay for
    node: int
    letters: int  # what is left of the supply
    blanks: int


class _Withheld(Record):
    blanks: int  # that the words of the span in hand are not to spend


class Starts(NamedTuple):
    """The prefixes, shortest first. Every anchor shares them."""

    prefixes: Array
    tiles: Array  # (prefixes, whole octets for a rack)
    bounds: Array  # (rack + 2,): the prefixes of k tiles are from bounds[k] to bounds[k + 1]
    withheld: _Withheld

    @helper
    def fill(self, trie: Trie, supply: Supply, longest: int) -> None:
        """All the prefixes of a size are listed, and their nodes sent for, before any is read."""
        prefixes, stock = self.prefixes, supply.stock
        root = prefixes[0]
        root.last, root.node = EVERYTHING, ROOT
        _describe(root, trie, stock.letters, stock.blanks)
        self.bounds[0], self.bounds[1], count = 0, 1, 1
        for size in range(longest):
            for number in range(self.bounds[size], self.bounds[size + 1]):
                parent = prefixes[number]
                options = parent.in_reach
                while options:
                    letter, options = lowest_bit(options), without_lowest(options)
                    new = prefixes[count]
                    new.last, new.node = 1 << letter, child(trie, parent.node, letter)
                    new.letters, new.blanks = parent.letters, parent.blanks
                    prefetch(trie.nodes, new.node)
                    for start in range(0, size, OCTET):
                        write_octet(self.tiles[count], start, read_octet(self.tiles[number], start))
                    self.tiles[count, size] = letter
                    count += 1
            self.bounds[size + 2] = count
            for number in range(self.bounds[size + 1], count):
                new = prefixes[number]
                letter = lowest_bit(new.last)
                left = supply.left[letter] - repeats(trie, new.node)
                letters, blanks = after_draw(left, letter, new.letters, new.blanks)
                _describe(new, trie, letters, blanks)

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
        tiles=np.empty((len(trie.nodes), rack_size + -rack_size % OCTET), np.int8),
        bounds=np.empty(rack_size + 2, np.int64),
        withheld=_Withheld.new(),
    )


@helper
def _describe(prefix: Prefix, trie: Trie, letters: int, blanks: int) -> None:
    prefix.letters, prefix.blanks = letters, blanks
    prefix.following, prefix.endings = next_letters(trie, prefix.node), endings(trie, prefix.node)
    prefix.in_reach = prefix.following & usable(letters, blanks)
