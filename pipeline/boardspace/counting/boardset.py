"""A set of boards, each held as the tiles that were added to one starting board."""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import lowest_bit
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.moves.recorders import BOARD, DOWN, LINE, NEW, START, Found
from boardspace.openings.bag import Bag, blank_ways

PAD = 0xFFFF
LABEL = 2  # columns that tell apart the boards under different first plays


class Rows(NamedTuple):
    # (capacity, LABEL + width): the label; then square * 64 + letter, rising, padded with PAD
    tiles: Array
    sequences: Array  # (capacity,): those that have led to the board since it was last set to 0
    slots: Array  # (a power of 2,): a hash table of row numbers plus 1
    size: Array  # (1,)


class BoardSet:
    """Rows keep the order in which their boards were first seen. Row 0 is the starting board."""

    def __init__(self, start: Array, width: int) -> None:
        self._start = start
        tiles = np.full((2, LABEL + width), PAD, np.uint16)
        self.rows = Rows(tiles, np.array([1, 0]), np.zeros(0, np.int32), np.ones(1, np.int64))

    def __len__(self) -> int:
        return int(self.rows.size[0])

    def add(self, found: Found, parents: Array, sequences: Array, label: bool) -> None:
        """Add the board after each play. `parents` and `sequences` go with the plays' boards.

        With `label`, every board is new, and it and its descendants are labelled with its row.
        """
        if 2 * (needed := len(self) + len(found.scores) + 1) > len(self.rows.slots):
            capacity, old = 1 << needed.bit_length(), self.rows
            tiles = np.zeros((capacity, old.tiles.shape[1]), np.uint16)
            self.rows = Rows(
                tiles, np.zeros(capacity, np.int64), np.zeros(2 * capacity, np.int32), old.size
            )
            tiles[: len(self)], self.rows.sequences[: len(self)] = (
                old.tiles[: len(self)],
                old.sequences[: len(self)],
            )
            _enter_all(self.rows)
        _add(self.rows, found, len(self._start), parents, sequences, int(label))

    def sizes(self, rows: Array) -> Array:
        """The number of tiles added."""
        return np.count_nonzero(self.rows.tiles[rows, LABEL:] != PAD, axis=1)

    def labels(self, rows: Array) -> Array:
        return self.rows.tiles[rows, 0].astype(np.int64) << 16 | self.rows.tiles[rows, 1]

    def boards(self, rows: Array) -> Array:
        boards, tiles = np.tile(self._start.ravel(), (len(rows), 1)), self.rows.tiles[rows, LABEL:]
        board, column = np.nonzero(tiles != PAD)
        boards[board, tiles[board, column] >> 6] = tiles[board, column] & 63
        return boards.reshape(len(rows), *self._start.shape)

    def ways(self, rows: Array, bag: Bag) -> Array:
        """The ways to choose each board's blank squares."""
        old, ways = self._start[self._start >= 0], np.empty(len(rows), np.int64)
        letters = np.append(old, np.zeros(self.rows.tiles.shape[1] - LABEL, np.int8))
        _ways(
            self.rows.tiles, rows, bag, letters, np.zeros(64, np.int64), bag.worth[0].copy(), ways
        )
        return ways


@helper
def _find(rows: Rows, row: int) -> int:
    """The slot that holds a board like this row's, or the empty one where it belongs."""
    tiles, slot = rows.tiles[row], 0
    for tile in tiles:
        slot = (slot + tile) * 0x2545F4914F6CDD1D
        slot ^= slot >> 32
    while True:
        slot &= len(rows.slots) - 1
        different = 0
        for i in range(len(tiles) if rows.slots[slot] else 0):
            different += tiles[i] != rows.tiles[rows.slots[slot] - 1, i]
        if not different:
            return slot
        slot += 1


@kernel
def _enter_all(rows: Rows) -> int:
    for row in range(rows.size[0]):
        rows.slots[_find(rows, row)] = row + 1
    return 0


@kernel
def _add(rows: Rows, found: Found, side: int, parents: Array, sequences: Array, label: int) -> int:
    for play in range(len(found.scores)):
        row, facts = rows.size[0], found.places[play]
        old, new = rows.tiles[parents[facts[BOARD]]], rows.tiles[row]
        new[0], new[1] = old[0], old[1]
        if label:
            new[0], new[1] = row >> 16, row & 0xFFFF
        places, i = facts[NEW], LABEL
        for column in range(LABEL, len(new)):  # merge the old tiles with the new
            tile = PAD
            if places:
                place = lowest_bit(places)
                square = place * side + facts[LINE] if facts[DOWN] else facts[LINE] * side + place
                tile = 64 * square + found.words[play, place - facts[START]]
            if tile < old[i]:
                new[column], places = tile, places & (places - 1)
            else:
                new[column], i = old[i], i + 1
        slot = _find(rows, row)
        if rows.slots[slot] == 0:
            rows.slots[slot], rows.size[0] = row + 1, row + 1
        rows.sequences[rows.slots[slot] - 1] += sequences[facts[BOARD]]
    return 0


@kernel
def _ways(
    tiles: Array, rows: Array, bag: Bag, letters: Array, held: Array, pair: Array, ways: Array
) -> int:
    for i in range(len(rows)):
        size = len(letters) - tiles.shape[1] + LABEL
        for tile in tiles[rows[i]][LABEL:]:
            if tile != PAD:
                letters[size], size = tile & 63, size + 1
        ways[i] = blank_ways(bag, letters[:size], held, pair)
    return 0
