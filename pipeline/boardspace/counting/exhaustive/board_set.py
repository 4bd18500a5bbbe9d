"""A set of boards, each held as the tiles that were added to one starting board."""

from typing import Any, NamedTuple

import numpy as np

from boardspace.counting.two_plays.polynomials import Polynomials, blank_ways
from boardspace.engine.generator.found import Found
from boardspace.engine.supply import CODES
from boardspace.runtime.kernels.bits import lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Halt, Record, halted

_PAD = 0xFFFF  # above every tile
_VACANT = 0
_LIMB_BITS = 62  # a count of sequences is written in base 2**62, with its lowest *limb* first
_LIMB = (1 << _LIMB_BITS) - 1


class _RowsUsed(Record):
    rows: int


class _SetRows(NamedTuple):
    tiles: Array  # (capacity, width): as `_tile` gives them, rising, and then _PAD
    labels: Array  # (capacity,): they tell apart the boards under different first plays
    sequences: Array  # (capacity, limbs): those that have led to the board since it last forgot
    slots: Array  # (2 * capacity,): a hash table of row numbers plus 1, or _VACANT
    used: _RowsUsed
    halt: Halt


def _make_rows(capacity: int, width: int, limbs: int, used: int) -> _SetRows:
    """`capacity` is a power of 2."""
    return _SetRows(
        tiles=np.zeros((capacity, width), np.uint16),
        labels=np.zeros(capacity, np.int32),
        sequences=np.zeros((capacity, limbs), np.int64),
        slots=np.zeros(2 * capacity, np.int32),
        used=_RowsUsed.new(rows=used),
        halt=Halt.new(),
    )


class _Scratch(NamedTuple):
    """For `blank_ways`."""

    letters: Array  # those of the starting board, and room for the added ones
    held: Array
    pair: Array


class BoardSet:
    """Rows keep the order in which their boards were first seen. Row 0 is the starting board."""

    def __init__(self, start: Array, width: int) -> None:
        self._start, self._width, self._rows = start, width, _make_rows(1, width, 1, used=1)
        self._rows.tiles[0], self._rows.sequences[0] = _PAD, 1
        self._passed = 0  # no board has more sequences than all its possible parents had

    def __len__(self) -> int:
        return int(self._rows.used.rows)

    def sequences(self, rows: Array) -> Array:
        """In 64 bits while one limb is enough, and then as Python's integers."""
        lowest, *higher = self._rows.sequences[rows].T
        return lowest + sum(
            limb.astype(object) << _LIMB_BITS * place for place, limb in enumerate(higher, 1)
        )

    def with_sequences(self) -> Array:
        """The rows that have any."""
        return np.flatnonzero(self._rows.sequences[: len(self)].any(axis=1))

    def forget_sequences(self, rows: Array) -> None:
        self._rows.sequences[rows] = 0

    def sequences_to_pass(self, parents: Array) -> Array:
        """Their sequences as `add` takes them, with limbs enough for whatever they add up to."""
        held = self._rows.sequences
        for place, total in enumerate(held[parents].sum(axis=0, dtype=float)):
            self._passed += int(total) << _LIMB_BITS * place
        limbs = (2 * self._passed).bit_length() // _LIMB_BITS + 1  # doubled, for the rounding
        if limbs > held.shape[1]:
            wider = np.pad(held, [(0, 0), (0, limbs - held.shape[1])])
            self._rows = self._rows._replace(sequences=wider)
        return self._rows.sequences[parents]

    def add(self, found: Found, parents: Array, sequences: Array, label: bool) -> None:
        """Add the board after each play. `parents` and `sequences` go with the plays' boards.

        With `label`, every board is new, and it and its descendants are labelled with its row.
        """
        if (needed := len(self) + len(found.plays) + 1) > len(self._rows.tiles):
            self._grow(1 << needed.bit_length())
        _add(self._rows, found, len(self._start), parents, sequences, int(label))

    def _grow(self, capacity: int) -> None:
        new = _make_rows(capacity, self._width, self._rows.sequences.shape[1], len(self))
        _move_all(self._rows, new)
        self._rows = new

    def sizes(self, rows: Array) -> Array:
        """The number of tiles added."""
        return np.count_nonzero(self._rows.tiles[rows] != _PAD, axis=1)

    def labels(self, rows: Array) -> Array:
        return self._rows.labels[rows].astype(np.int64)

    def boards(self, rows: Array) -> Array:
        boards, tiles = np.tile(self._start.ravel(), (len(rows), 1)), self._rows.tiles[rows]
        board, column = np.nonzero(tiles != _PAD)
        boards[board, _place_of(tiles[board, column])] = _letter_of(tiles[board, column])
        return boards.reshape(len(rows), *self._start.shape)

    def ways(self, rows: Array, bag: Polynomials) -> Array:
        """The ways to choose each board's blank squares."""
        letters = np.append(self._start[self._start >= 0], np.zeros(self._width, np.int8))
        scratch = _Scratch(letters, held=np.zeros(CODES, np.int64), pair=bag.worth[0].copy())
        ways = np.empty(len(rows), np.int64)
        _count_ways(self._rows, rows, bag, scratch, ways)
        return ways


@helper
def _tile(place: int, letter: int) -> int:
    """A letter on a square, in 16 bits. The squares are numbered row by row."""
    return place * CODES + letter


@helper
def _place_of(tile: Any) -> Any:
    return tile // CODES


@helper
def _letter_of(tile: Any) -> Any:
    return tile % CODES


@helper
def _slot_for(rows: _SetRows, row: int) -> int:
    """The slot that holds a board like this row's, or the vacant one where it belongs."""
    key = rows.labels[row] << 16
    for tile in rows.tiles[row]:
        key = (key + tile) * 0x2545F4914F6CDD1D
        key ^= key >> 32
    while True:
        slot = key & (len(rows.slots) - 1)
        if rows.slots[slot] == _VACANT or _alike(rows, row, rows.slots[slot] - 1):
            return slot
        key += 1


@helper
def _alike(rows: _SetRows, row: int, other: int) -> bool:
    different = 0
    for i in range(rows.tiles.shape[1]):
        different += rows.tiles[row, i] != rows.tiles[other, i]
    # Where there are no labels, all are 0, and the other's need not be fetched.
    label = rows.labels[row]
    return different == 0 and (label == 0 or label == rows.labels[other])


@kernel
def _move_all(old: _SetRows, new: _SetRows) -> int:
    for row in range(old.used.rows):
        if halted(new.halt):
            break
        for i in range(old.tiles.shape[1]):
            new.tiles[row, i] = old.tiles[row, i]
        new.labels[row] = old.labels[row]
        _increase(new.sequences[row], old.sequences[row])
        new.slots[_slot_for(new, row)] = row + 1
    return 0


@kernel
def _add(
    rows: _SetRows, found: Found, side: int, parents: Array, sequences: Array, label: int
) -> int:
    for i in range(len(found.plays)):
        if halted(rows.halt):
            break
        row, board = rows.used.rows, found.plays[i].board
        rows.labels[row] = row if label else rows.labels[parents[board]]
        _merge(rows.tiles[parents[board]], found, i, side, rows.tiles[row])
        slot = _slot_for(rows, row)
        if rows.slots[slot] == _VACANT:
            rows.slots[slot] = rows.used.rows = row + 1
        _increase(rows.sequences[rows.slots[slot] - 1], sequences[board])
    return 0


@helper
def _increase(total: Array, more: Array) -> None:
    carry = 0
    for limb in range(len(total)):
        carry += total[limb] + more[limb]
        total[limb], carry = carry & _LIMB, carry >> _LIMB_BITS


@helper
def _merge(old: Array, found: Found, number: int, side: int, merged: Array) -> None:
    """Put a board's old tiles and a play's new ones in rising order."""
    play, word = found.plays[number], found.words[number]
    places, copied = play.fresh, 0
    for i in range(len(merged)):
        tile = _PAD
        if places:
            along = lowest_bit(places)
            row, column = (along, play.line) if play.down else (play.line, along)
            tile = _tile(row * side + column, word[along - play.start])
        if tile < old[copied]:
            merged[i], places = tile, without_lowest(places)
        else:
            merged[i], copied = old[copied], copied + 1


@kernel
def _count_ways(
    rows: _SetRows, chosen: Array, bag: Polynomials, scratch: _Scratch, ways: Array
) -> int:
    letters = scratch.letters
    for i in range(len(chosen)):
        if halted(rows.halt):
            break
        size = len(letters) - rows.tiles.shape[1]
        for tile in rows.tiles[chosen[i]]:
            if tile != _PAD:
                letters[size], size = _letter_of(tile), size + 1
        ways[i] = blank_ways(bag, letters[:size], scratch.held, scratch.pair)
    return 0
