"""Tile numbers as Arrow text, in bulk."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from boardspace.game.game import END, LETTER, Game
from boardspace.game.squares import SQUARE_CODES, Square, pack
from boardspace.runtime.kernels.bits import lowest_bit
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.memory import OCTET, read_octet, write_octet
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tables.columns import packed_texts, pooled

_SIGNS = -0x7F7F7F7F7F7F7F80  # the top bit of each byte of an octet, which only END has


class Texts(NamedTuple):
    """A column for a kernel to write, from the labels of codes."""

    labels: Array  # see `padded_labels`
    sizes: Array
    utf8: Array
    offsets: Array

    def column(self, valid: Array | None = None) -> pa.Array:
        return packed_texts(self.utf8[: self.offsets[-1]], self.offsets, valid)

    @helper
    def put_label(self, row: int, code: int, size: int) -> int:
        """As the text of a row, after `size` bytes. Returns the new size."""
        self.offsets[row + 1] = size = append_label(self.labels, self.sizes, code, self.utf8, size)
        return size

    @helper
    def put_words(self, codes: Array, width: int) -> None:
        """Each has `width` codes and stops at any END; or, if that is 0, is followed by END."""
        first = self._put_plainly(codes, width) if width and self.labels.shape[1] == 1 else 0
        size, position = int(self.offsets[first]), first * width
        for row in range(first, len(self.offsets) - 1):
            stop = position + width if width else len(codes)
            if self.labels.shape[1] == 1:
                while position < stop and codes[position] != END:
                    self.utf8[size] = self.labels[codes[position], 0]
                    size, position = size + 1, position + 1
            while position < stop and codes[position] != END:
                size = append_label(self.labels, self.sizes, codes[position], self.utf8, size)
                position += 1
            position = stop if width else position + 1
            self.offsets[row + 1] = size

    @helper
    def _put_plainly(self, codes: Array, width: int) -> int:
        """Where every label is one byte, gather the codes by octets, and then translate them.

        Returns the rows that are done: an octet must not reach past the last.
        """
        utf8, size, rows = self.utf8, 0, max(len(codes) - OCTET, 0) // width
        for row in range(rows):
            length = ends = 0
            while not ends and length < width:
                octet = read_octet(codes, row * width + length)
                write_octet(utf8, size + length, octet)
                ends = octet & _SIGNS
                length += lowest_bit(ends) >> 3 if ends else OCTET
            self.offsets[row + 1] = size = size + min(length, width)
        for i in range(size):
            utf8[i] = self.labels[utf8[i], 0]
        return rows


def room_for_words(game: Game, count: int, tiles: int, upper: bool = False) -> Texts:
    return _room(*_tile_labels(game, upper), count, tiles)


def room_for_squares(count: int) -> Texts:
    return _room(*_square_labels(), count, count)


def _room(labels: Array, sizes: Array, count: int, codes: int) -> Texts:
    most = codes * labels.shape[1]
    offsets = pooled(count + 1, np.int32 if most < 2**31 else np.int64)
    offsets[0] = 0
    return Texts(labels, sizes, pooled(most, np.uint8), offsets)


def spell(game: Game, tiles: Array, valid: Array | None = None, upper: bool = False) -> pa.Array:
    """Spell words: a flat array with END after each, or a matrix whose rows stop at any END."""
    count = len(tiles) if tiles.ndim == 2 else int(np.count_nonzero(tiles == END))
    texts = room_for_words(game, count, tiles.size, upper)
    _spell(
        texts, tiles.astype(np.int8, copy=False).ravel(), tiles.shape[1] if tiles.ndim == 2 else 0
    )
    return texts.column(valid)


def spell_squares(
    lines: Array | int, starts: Array, down: Array | int, valid: Array | None = None
) -> pa.Array:
    """Name the squares of plays, each given by its row or column and its start along that."""
    codes = pack(*(np.asarray(part, np.int32) for part in (down, lines, starts)))
    texts = room_for_squares(len(codes))
    _name(texts, codes)
    return texts.column(valid)


@cache
def _tile_labels(game: Game, upper: bool) -> tuple[Array, Array]:
    return padded_labels(
        [game.labels.get(code & LETTER if upper else code, "") for code in range(128)]
    )


@cache
def _square_labels() -> tuple[Array, Array]:
    return padded_labels([Square.from_code(code).name for code in range(SQUARE_CODES)])


def padded_labels(labels: list[str]) -> tuple[Array, Array]:
    """The labels' UTF-8 as the padded rows of a matrix, and their sizes."""
    encoded = [label.encode() for label in labels]
    return np.array(encoded).view(np.uint8).reshape(len(labels), -1), np.array([*map(len, encoded)])


@kernel
def _spell(texts: Texts, codes: Array, width: int) -> int:
    texts.put_words(codes, width)
    return 0


@kernel
def _name(texts: Texts, codes: Array) -> int:
    size = 0
    for row in range(len(codes)):
        size = texts.put_label(row, codes[row], size)
    return size


@helper
def append_label(table: Array, sizes: Array, code: int, utf8: Array, size: int) -> int:
    for i in range(table.shape[1]):  # the padding too: a branch on the size would be slower
        utf8[size + i] = table[code, i]
    return size + sizes[code]
