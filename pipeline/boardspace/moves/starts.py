"""The tiles that a play may use, and the starts of words that they spell on their own.

The supply is a rack or, for counting, all that is left in the bag. A blank is used only when a
letter has run out; the other ways to use blanks are left to the recorder.
"""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import BLANK
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import lowest_bit
from boardspace.kernels.helpers import helper
from boardspace.lexicon.trie import ROOT, Trie, child, endings, next_letters

LAST, ENDINGS, NEXT, REACH, NODE, LETTERS, BLANKS = range(7)


class Starts(NamedTuple):
    """The prefixes that the supply can spell, shortest first. Every anchor shares them."""

    # (prefixes, 7): a bit for the LAST letter; the trie's ENDINGS and NEXT letters; those of them
    # within REACH of the tiles left; the NODE; the LETTERS that have a real tile left; the BLANKS.
    facts: Array
    tiles: Array  # (prefixes, rack)
    bounds: Array  # (rack + 2,): the prefixes of k tiles are from bounds[k] to bounds[k + 1]


def make_starts(most: int, rack_size: int) -> Starts:
    """Room for every prefix of the lexicon. Pages that are never touched cost nothing."""
    shapes = ((most, 7), np.int64), ((most, rack_size), np.int8), ((rack_size + 2,), np.int64)
    return Starts(*(np.empty(shape, kind) for shape, kind in shapes))


@helper
def list_starts(starts: Starts, trie: Trie, held: Array, longest: int) -> None:
    """`held` (64,) is the number of each letter in the supply, and of BLANKs."""
    facts, letters = starts.facts, 0
    for letter in range(BLANK):
        letters |= (held[letter] > 0) << letter
    _describe(facts[0], trie, ROOT, -1, letters, held[BLANK])
    starts.bounds[0], starts.bounds[1], count = 0, 1, 1
    for size in range(longest):
        for parent in range(starts.bounds[size], starts.bounds[size + 1]):
            letters, blanks = facts[parent, LETTERS], facts[parent, BLANKS]
            options = facts[parent, REACH]
            while options:
                letter = lowest_bit(options)
                options &= options - 1
                left = held[letter] - 1
                for i in range(size):
                    starts.tiles[count, i] = starts.tiles[parent, i]
                    left -= starts.tiles[parent, i] == letter
                starts.tiles[count, size] = letter
                node, remaining = (
                    child(trie, facts[parent, NODE], letter),
                    letters ^ (left == 0) << letter,
                )
                _describe(facts[count], trie, node, 1 << letter, remaining, blanks - (left < 0))
                count += 1
        starts.bounds[size + 2] = count


@helper
def _describe(facts: Array, trie: Trie, node: int, last: int, letters: int, blanks: int) -> None:
    facts[LAST], facts[NEXT], facts[ENDINGS] = last, next_letters(trie, node), endings(trie, node)
    facts[NODE], facts[LETTERS], facts[BLANKS] = node, letters, blanks
    facts[REACH] = facts[NEXT] & (-1 if blanks else letters)
