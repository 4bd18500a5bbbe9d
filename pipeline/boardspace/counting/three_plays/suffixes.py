"""Suffix tables, which find the words that can lie beside a hub as a few ranges of a list.

The list has each word once for each of its tiles, sorted by the letters from that tile on; and
then each word once more, from its first tile. A trie stands over each of the two parts.
"""

from typing import NamedTuple

import numpy as np

from boardspace.game.game import END
from boardspace.runtime.kernels.bits import EVERYTHING, count_bits, only_lowest, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.memory import prefetch
from boardspace.runtime.kernels.records import Array, Record, mapped_zeros

FROM_ANY_TILE, FROM_FIRST_TILE = 0, 1  # the roots


class _SuffixNode(Record):
    letters: int  # a bit for each child
    first_child: np.int32
    first: np.int32  # its range of the list
    ended: np.int32  # the words before this one have no more letters
    stop: np.int32


def sort_suffixes(suffixes: Array, is_whole: Array, offset: int) -> tuple[Array, Array]:
    """The list, as rows of `suffixes`, and the nodes. In the nodes, it starts at `offset`.

    `suffixes` is padded with END, and `is_whole` says which start at their word's first tile.
    """
    order = np.lexsort(suffixes.T[::-1])
    order = np.concatenate([order, order[is_whole[order]]])
    levels = [_SuffixNode.array(2, first=[0, len(suffixes)], stop=[len(suffixes), len(order)])]
    differs = np.zeros(len(order) + 1, bool)
    differs[[0, len(suffixes), len(order)]] = True
    for column in suffixes.T:
        letters, parents = column[order], levels[-1]
        differs[1:-1] |= letters[1:] != letters[:-1]
        edges = np.flatnonzero(differs)
        goes_on = letters[edges[:-1]] != END
        first, stop = edges[:-1][goes_on], edges[1:][goes_on]
        parent = parents["first"].searchsorted(first, side="right") - 1
        np.add.at(parents["letters"], parent, 1 << letters[first].astype(np.int64))
        parents["first_child"] = sum(map(len, levels)) + first.searchsorted(parents["first"])
        levels.append(_SuffixNode.array(len(first), first=first, stop=stop))
    nodes = np.concatenate(levels, dtype=levels[0].dtype)
    has_children = nodes["letters"] != 0
    nodes["ended"] = nodes["stop"]
    nodes["ended"][has_children] = nodes["first"][nodes["first_child"][has_children]]
    for field in "first", "ended", "stop":
        nodes[field] += offset
    return order, nodes


class Walk(NamedTuple):
    """The nodes that are reached at each depth, when each depth allows only some letters."""

    reached: Array  # one depth after another: twice a node, + 1 if a letter so far is not plain
    starts: Array  # of each depth in `reached`

    @helper
    def begin(self, root: int) -> None:
        self.reached[0], self.starts[1] = 2 * root, 1

    @helper
    def at(self, depth: int) -> slice:
        return slice(self.starts[depth], self.starts[depth + 1])

    @helper
    def step(self, nodes: Array, depth: int, allowed: int, plain: int = EVERYTHING) -> bool:
        """Go from this depth to the next. Is any node reached?"""
        stop = self.starts[depth + 1]
        for reached in self.reached[self.at(depth)]:
            number, plain_here = reached >> 1, 0 if reached & 1 else plain
            letters, first_child = nodes[number].letters, nodes[number].first_child
            chosen = letters & allowed
            while chosen:
                child = first_child + count_bits(letters & (only_lowest(chosen) - 1))
                prefetch(nodes, child)
                self.reached[stop] = 2 * child + ((only_lowest(chosen) & plain_here) == 0)
                stop, chosen = stop + 1, without_lowest(chosen)
        self.starts[depth + 2] = stop
        return stop > self.starts[depth + 1]


def new_walk(longest: int, nodes: int) -> Walk:
    return Walk(mapped_zeros(nodes, np.int32), np.zeros(longest + 3, np.int64))
