"""A seeded sample of replies, with the squares that each one covers."""

import random
from collections import Counter

import numpy as np
import pyarrow as pa

from boardspace.game.notation import read_letters
from boardspace.lexicon.index import Index
from boardspace.openings.listing import DOWN_SQUARE, EVERY, ReplyLister

SEED, OPENINGS, REPLIES_EACH = 0, 300, 50


def sample_replies(index: Index, placements: pa.Table) -> pa.Table:
    """A row for each new tile of each reply drawn: `reply`, `board_row` and `board_column`.

    The pairs of a placement and a reply are cut into equal parts. Each part gives one placement,
    in proportion to its replies, and some of those are drawn uniformly. So every pair is as likely
    as any other.
    """
    game, lister = index.game, ReplyLister(index)
    stream = random.Random(SEED)  # only `random()` gives the same values in every Python
    ends = np.cumsum(placements["replies"].to_numpy(), dtype=float)
    marks = [(i + stream.random()) / OPENINGS * ends[-1] for i in range(OPENINGS)]
    drawn = np.searchsorted(ends[:-1], marks, "right")
    covered: list[list[tuple[int, int]]] = []
    for placement, times in Counter(drawn.tolist()).items():
        tiles = read_letters(game, placements["word"][placement].as_py(), "an opening")
        word, first = index.find(tiles), placements["start_column"][placement].as_py() - 1
        assert word is not None
        taken = {(game.centre, first + i) for i in range(len(tiles))}
        squares, words = lister.expand(lister.replies(word, first, EVERY))
        for _ in range(times * REPLIES_EACH):
            reply = int(stream.random() * len(words))
            cells = _cells(int(squares[reply]), int(index.lengths[words[reply]]))
            covered.append([cell for cell in cells if cell not in taken])
    rows = [(n, row + 1, column + 1) for n, cells in enumerate(covered) for row, column in cells]
    return pa.table(list(np.array(rows).T), names=["reply", "board_row", "board_column"])


def _cells(square: int, length: int) -> list[tuple[int, int]]:
    """The row and the column of each tile of a word."""
    line, start = divmod(square % DOWN_SQUARE, 32)
    along = range(start, start + length)
    return [(i, line) if square >= DOWN_SQUARE else (line, i) for i in along]
