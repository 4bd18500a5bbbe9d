"""The words as a tree of their prefixes."""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import END
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import count_bits
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.lexicon.index import Index, Words

ROOT = 0
NOWHERE = -1
_LENGTH_BITS = 0x7FFFFFFF


class Trie(NamedTuple):
    """A node per prefix. A node's children stand side by side, in the order of their letters."""

    # (nodes, 2): a bit per child's letter; then the first child << 32, with bit k set if some
    # word ends k tiles further on (bit 0: the prefix is a word).
    nodes: Array
    word_numbers: Array  # (nodes,): the first word that starts with the prefix


def load_trie(index: Index) -> Trie:
    return index.part(Trie, _build)


@helper
def next_letters(trie: Trie, node: int) -> int:
    return trie.nodes[node, 0]


@helper
def endings(trie: Trie, node: int) -> int:
    return trie.nodes[node, 1] & _LENGTH_BITS


@helper
def child(trie: Trie, node: int, letter: int) -> int:
    """The node after a letter that is among `next_letters`."""
    earlier = next_letters(trie, node) & ((1 << letter) - 1)
    return (trie.nodes[node, 1] >> 32) + count_bits(earlier)


@helper
def follow(trie: Trie, node: int, letter: int) -> int:
    """The node after any letter, or NOWHERE."""
    if node != NOWHERE and next_letters(trie, node) >> letter & 1:
        return child(trie, node, letter)
    return NOWHERE


@helper
def is_word(trie: Trie, node: int) -> bool:
    return node != NOWHERE and endings(trie, node) & 1 == 1


def _build(index: Index) -> Trie:
    most = len(index.words.tiles)  # pages that are never touched cost nothing
    trie = Trie(np.zeros((most, 2), np.int64), np.zeros(most, np.int32))
    count = _fill(index.words, trie, np.zeros((most, 2), np.int32))
    return Trie(trie.nodes[:count], trie.word_numbers[:count])


@kernel
def _fill(words: Words, trie: Trie, spans: Array) -> int:
    """Breadth first: a node covers a range of the sorted words, which its children divide.

    `spans` holds each node's depth and the end of its range.
    """
    spans[ROOT, 1] = len(words.starts) - 1
    count, node = 1, 0
    while node < count:
        depth, first, letters, ends = spans[node, 0], count, 0, 0
        for word in range(trie.word_numbers[node], spans[node, 1]):
            start = words.starts[word]
            ends |= (1 << min(words.starts[word + 1] - start - 1 - depth, 31)) & _LENGTH_BITS
            letter = words.tiles[start + depth]
            if letter != END:
                if not letters >> letter & 1:
                    letters |= 1 << letter
                    trie.word_numbers[count], spans[count, 0] = word, depth + 1
                    count += 1
                spans[count - 1, 1] = word + 1
        trie.nodes[node, 0], trie.nodes[node, 1] = letters, first << 32 | ends
        node += 1
    return count
