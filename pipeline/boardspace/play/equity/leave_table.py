"""A table of leave values: a graph of the leaves, which numbers them, and a value for each number.

Tiles are numbered as in a KLV: 0 is the blank, and the rest are as in a KWG. Leaves
are numbered in dictionary order. Messages go on from a file's name.
"""

from typing import NamedTuple

import numpy as np

from boardspace.engine.generator.leave_numbers import POINT
from boardspace.engine.supply import CODES
from boardspace.formats.wordlist.kwg import numbered_tiles
from boardspace.game.game import BLANK, END, Game
from boardspace.runtime.errors import BoardspaceError
from boardspace.runtime.kernels.bits import below, count_bits, has
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Record

MOST_POINTS = 10**6  # that a leave may be worth, either way
MOST_TILES = 16  # in a leave
_MOST_LEAVES = 2**32


class LeaveNode(Record):
    siblings: int  # a bit for its tile, and for that of each later sibling
    onward: int  # the leaves that go through it, or through a later sibling
    arc: np.int32  # its first child, or 0
    accepts: np.int32  # whether a leave ends here


class LeaveTable(NamedTuple):
    nodes: Array  # of `LeaveNode`; the arc of the first leads to the leaves
    worths: Array  # in thousandths
    numbers: Array  # of each code

    def values(self, leaves: Array) -> Array:
        """As `Leaves.values`. A leave that is not in the table is worth 0."""
        values = np.empty(len(leaves), np.int64)
        tiles = np.empty(leaves.shape[1], np.int64)
        _look_up(self, np.ascontiguousarray(leaves, np.int8), tiles, values)
        return values

    def holds(self, leaves: Array) -> Array:
        """Whether each leave is in the table."""
        return self._replace(worths=np.ones_like(self.worths)).values(leaves).astype(bool)

    @helper
    def rank(self, tiles: Array, size: int) -> int:
        """A leave's number, from 1; or 0 if it is not in the table."""
        nodes, node, passed = self.nodes, 0, 0
        for i in range(size):
            first = nodes[node].arc
            if not has(nodes[first].siblings, tiles[i]):
                return 0
            node = first + count_bits(below(nodes[first].siblings, tiles[i]))
            passed += nodes[first].onward - nodes[node].onward + nodes[node].accepts
        return passed if nodes[node].accepts else 0


@kernel
def _look_up(table: LeaveTable, leaves: Array, tiles: Array, values: Array) -> int:
    for row in range(len(leaves)):
        size = 0
        while size < len(tiles) and leaves[row, size] != END:
            tile, place = table.numbers[leaves[row, size]], size
            while place and tiles[place - 1] > tile:  # the game's order may not be the codes'
                tiles[place], place = tiles[place - 1], place - 1
            tiles[place], size = tile, size + 1
        values[row] = table.rank(tiles, size)
    for row in range(len(leaves)):  # in a loop of their own, these scattered reads overlap
        values[row] = table.worths[values[row] - 1] if values[row] else 0
    return 0


class LeaveGraph(NamedTuple):
    """The fields of a word graph's nodes. Every arc leads to a whole list of siblings."""

    tiles: Array
    accepts: Array
    arcs: Array
    lasts: Array  # the nodes that end their lists


class Survey(NamedTuple):
    """What a table shows of the game that it was made for."""

    leaves: int
    longest: int
    copies: Array  # of each tile number, the most in one leave


def numbered_codes(game: Game) -> list[int]:
    """The code of each tile number."""
    return [BLANK, *numbered_tiles(game.alphabet)]


def tile_numbers(game: Game) -> Array:
    """The number of each code."""
    codes, numbers = numbered_codes(game), np.zeros(CODES, np.int8)
    numbers[codes] = range(len(codes))
    return numbers


def make_table(game: Game, graph: LeaveGraph, points: Array) -> tuple[LeaveTable, Survey]:
    """`points` has the value of each leave, in their order."""
    if not len(points) or not graph.arcs[0]:
        raise BoardspaceError("it has no leaves.")
    if not -MOST_POINTS <= points.min() <= points.max() <= MOST_POINTS:
        raise damaged(f"a value is not a number, or is beyond {MOST_POINTS:,} points")
    tiles, accepts, arcs, lasts = graph
    stops = np.repeat(lasts + 1, np.diff(lasts, prepend=-1))  # of each node's list
    depths = _depths(graph, stops)
    nodes = LeaveNode.array(len(stops))
    onward, repeats = np.zeros(len(stops), np.int64), np.zeros(len(stops), np.int64)
    copies = np.zeros(CODES, np.int64)
    for here in reversed(depths):
        children = arcs[here]
        ends = np.searchsorted(here, stops[here])  # a list's later nodes are all here
        onward[here] = _sums(np.minimum(accepts[here] + onward[children], _MOST_LEAVES), ends)
        nodes["siblings"][here] = _sums(1 << tiles[here].astype(np.int64), ends)
        repeats[here] = 1 + repeats[children] * (tiles[children] == tiles[here])
        np.maximum.at(copies, tiles[here], repeats[here])
    if onward[arcs[0]] != len(points):
        raise damaged(f"it has {len(points):,} values for {onward[arcs[0]]:,} leaves")
    nodes["onward"], nodes["arc"] = onward, arcs[: len(nodes)]
    nodes["accepts"][1:] = accepts[1 : len(nodes)]
    worths = np.rint(np.multiply(points, POINT, dtype=np.float64)).astype(np.int32)
    return LeaveTable(nodes, worths, tile_numbers(game)), Survey(len(points), len(depths), copies)


def _depths(graph: LeaveGraph, stops: Array) -> list[Array]:
    """The nodes at each depth. One node can be at several."""
    tiles, arcs = graph.tiles, graph.arcs
    depths: list[Array] = []
    here = np.zeros(1, np.int64)
    while len(parents := here[arcs[here] > 0]):
        if len(depths) == MOST_TILES:
            raise damaged(f"it has a cycle, or a leave of more than {MOST_TILES} tiles")
        firsts, open_until = arcs[parents], np.zeros(len(stops), np.int64)
        open_until[firsts] = stops[firsts]
        here = np.flatnonzero(np.maximum.accumulate(open_until) > np.arange(len(stops)))
        elder = here[here + 1 < stops[here]]
        falls = bool(depths) and (tiles[firsts] < tiles[parents]).any()
        if falls or (tiles[elder] >= tiles[elder + 1]).any():
            raise damaged("its tiles are out of order")
        depths.append(here)
    return depths


def _sums(terms: Array, ends: Array) -> Array:
    """For each i, the sum of `terms[i:ends[i]]`."""
    running = np.concatenate([[0], np.cumsum(terms)])
    sums: Array = running[ends] - running[:-1]
    return sums


def graph_of(leaves: Array) -> LeaveGraph:
    """Of different rows of tile numbers, padded with END, in dictionary order."""
    leaves = np.pad(leaves, ((0, 0), (0, 1)), constant_values=END)
    parts = [(np.zeros(1, np.int8), np.zeros(1, bool), np.ones(1, np.int64), np.zeros(1, np.int64))]
    differs, made = np.arange(len(leaves)) == 0, 1  # from the row before, so far
    above = np.zeros(1, np.int64)  # the first row of each node at the depth before
    for depth in range(leaves.shape[1] - 1):
        column = leaves[:, depth]
        differs[1:] |= column[1:] != column[:-1]
        rows = np.flatnonzero(differs & (column != END))
        parents = np.searchsorted(above, rows, "right") - 1
        firsts = np.flatnonzero(np.diff(parents, prepend=-1))
        parts[-1][2][parents[firsts]] = made + firsts
        lasts = made + np.flatnonzero(np.diff(parents, append=-1))
        accepts = leaves[rows, depth + 1] == END
        parts.append((column[rows], accepts, np.zeros(len(rows), np.int64), lasts))
        above, made = rows, made + len(rows)
    return LeaveGraph(*map(np.concatenate, zip(*parts, strict=True)))


def damaged(fault: str) -> BoardspaceError:
    return BoardspaceError(f"it is cut short, damaged or not a KLV: {fault}. Get a fresh copy.")
