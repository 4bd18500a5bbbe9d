"""Tile numbers as Arrow text, in bulk."""

import numpy as np
import pyarrow as pa

from boardspace.game.notation import square_name
from boardspace.game.rules import LETTER, Game
from boardspace.lexicon.index import END
from boardspace.run.columns import packed_texts
from boardspace.run.kernels import Array, kernel


def spell(game: Game, tiles: Array, valid: Array | None = None, upper: bool = False) -> pa.Array:
    """Spell words: a flat array with END after each, or a matrix with a padded row for each."""
    labels = game.labels
    return _label({c: labels[c & LETTER] for c in labels} if upper else labels, tiles, valid)


def spell_squares(
    lines: Array | int, starts: Array, down: Array | int, valid: Array | None = None
) -> pa.Array:
    """Name the squares of plays, each given by its row or column and its start along that."""
    labels = {n: square_name(n, 0)[:-1] for n in range(32)}
    labels |= {32 + n: square_name(0, n)[1:] for n in range(32)}
    codes = np.empty((len(starts), 2), np.int8)
    codes[:, 0], codes[:, 1] = lines + 32 * down, starts + 32 * (1 - down)
    return _label(labels, codes, valid)


def _label(labels: dict[int, str], codes: Array, valid: Array | None) -> pa.Array:
    encoded = [labels.get(code, "").encode() for code in range(128)]
    table = np.array(encoded).view(np.uint8).reshape(128, -1)
    sizes = np.array([len(label) for label in encoded])
    count = len(codes) if codes.ndim == 2 else np.count_nonzero(codes == END)
    utf8, offsets = np.empty(codes.size * table.shape[1], np.uint8), np.zeros(count + 1, np.int64)
    width = codes.shape[1] if codes.ndim == 2 else 0
    size = _write_labels(codes.ravel(), width, table, sizes, utf8, offsets)
    return packed_texts(utf8[:size], offsets, valid)


@kernel
def _write_labels(
    codes: Array, width: int, table: Array, sizes: Array, utf8: Array, offsets: Array
) -> int:
    size = position = 0
    for row in range(len(offsets) - 1):
        stop = position + width if width else len(codes)
        while position < stop and codes[position] != END:
            code = codes[position]
            utf8[size] = table[code, 0]
            for i in range(1, sizes[code]):
                utf8[size + i] = table[code, i]
            size += sizes[code]
            position += 1
        position = stop if width else position + 1
        offsets[row + 1] = size
    return size
