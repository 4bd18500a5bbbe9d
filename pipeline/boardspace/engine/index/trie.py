"""The words as a tree of their prefixes."""

from typing import NamedTuple

import numpy as np

from boardspace.engine.index.flat_words import extent, word_count
from boardspace.engine.index.index import Index, Words
from boardspace.runtime.kernels.bits import below, count_bits, has
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.memory import prefetch
from boardspace.runtime.kernels.records import Array, Halt, Record, halted

ROOT = 0
NOWHERE = -1
_FURTHEST_ENDING = 25  # the highest bit of `endings`; no board has a longer line
_REPEATS = 5  # the bits of `repeats`


class _TrieNode(Record):
    letters: int  # a bit for each child
    facts: np.int32  # `endings`, above `repeats`
    first_child: np.int32


class Trie(NamedTuple):
    """A node per prefix. A node's children stand side by side, in the order of their letters."""

    nodes: Array  # (nodes,) of _TrieNode
    word_numbers: Array  # (nodes,): the first word that starts with the prefix


def load_trie(index: Index) -> Trie:
    return index.part(Trie, _build)


@helper
def next_letters(trie: Trie, node: int) -> int:
    return trie.nodes[node]["letters"]


@helper
def endings(trie: Trie, node: int) -> int:
    """Bit k is set if a word ends k tiles further on; bit 0, if this is one."""
    return trie.nodes[node]["facts"] >> _REPEATS


@helper
def repeats(trie: Trie, node: int) -> int:
    """How many times the prefix has its last letter, if it is short enough for a board."""
    return below(trie.nodes[node]["facts"], _REPEATS)


@helper
def expect_children(trie: Trie, node: int) -> None:
    """Start to fetch them from memory."""
    prefetch(trie.nodes, trie.nodes[node]["first_child"])


@helper
def child(trie: Trie, node: int, letter: int) -> int:
    """The node after a letter that is among `next_letters`."""
    return trie.nodes[node]["first_child"] + count_bits(below(next_letters(trie, node), letter))


@helper
def follow(trie: Trie, node: int, letter: int) -> int:
    """The node after any letter, or NOWHERE."""
    if node != NOWHERE and has(next_letters(trie, node), letter):
        return child(trie, node, letter)
    return NOWHERE


@helper
def is_word(trie: Trie, node: int) -> bool:
    return node != NOWHERE and has(endings(trie, node), 0)


class _WordRange(Record):
    """While the trie is built. A node's words are those from its `word_numbers` up to `stop`."""

    length: np.int32
    stop: np.int32


def _build(index: Index) -> Trie:
    most = len(index.words.tiles)  # pages that are never touched cost nothing
    trie = Trie(_TrieNode.array(most), np.zeros(most, np.int32))
    count = _fill(index.words, trie, _WordRange.array(most), Halt.new())
    # The type that the nodes have when read from the cache, so that one kernel serves for both.
    nodes = trie.nodes[:count].view(np.dtype(trie.nodes.dtype.descr))
    return Trie(nodes, trie.word_numbers[:count])


@kernel
def _fill(words: Words, trie: Trie, prefixes: Array, halt: Halt) -> int:
    """Breadth first: a node covers a range of the sorted words, which its children divide."""
    prefixes[ROOT].stop = word_count(words)
    count, number = 1, 0
    while number < count and not halted(halt):
        node, prefix = trie.nodes[number], prefixes[number]
        node.first_child = count
        for word in range(trie.word_numbers[number], prefix.stop):
            tiles = words.tiles[extent(words, word)]
            rest = tiles[prefix.length :]
            if len(rest) <= _FURTHEST_ENDING:
                node.facts |= 1 << len(rest) << _REPEATS
            if len(rest):
                if not has(node.letters, rest[0]):
                    node.letters |= 1 << rest[0]
                    trie.word_numbers[count], prefixes[count].length = word, prefix.length + 1
                    for i in range(min(prefix.length + 1, _FURTHEST_ENDING)):
                        trie.nodes[count].facts += tiles[i] == rest[0]
                    count += 1
                prefixes[count - 1].stop = word + 1
        number += 1
    return count
