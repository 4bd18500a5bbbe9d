"""Plays from the bag, and the ways that a board can have come about."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boardspace.game.rules import BLANK
from boardspace.lexicon.index import Index
from boardspace.lexicon.trie import Trie, load_trie
from boardspace.moves.generator import Generator
from boardspace.moves.inverse import (
    TILES,
    WORK,
    Shape,
    flip,
    make_shape,
    next_last_play,
    read_shape,
    rewind,
)
from boardspace.moves.recorders import UNSCORED, Found
from boardspace.run.kernels import Array, kernel

_KEPT = 200  # plays in a sample, at the least, where there are that many


def bag_left(index: Index, boards: Array) -> Array:
    """The supply for each board: every tile that is not on it."""
    game = index.game
    rows, places = np.nonzero(boards.reshape(len(boards), -1) >= 0)
    used = 64 * rows + boards.reshape(len(boards), -1)[rows, places]
    left = -np.bincount(used, minlength=64 * len(boards)).reshape(len(boards), 64)
    left[:, : len(game.counts)] += game.counts
    left[:, BLANK] = game.blanks + np.minimum(left, 0).sum(axis=1)
    left[left[:, BLANK] < 0] = 0
    return np.maximum(left, 0)


class _Past(NamedTuple):
    shape: Shape
    trie: Trie
    rack_size: int
    cursors: Array


class Histories:
    """The buffers for one thread."""

    def __init__(self, index: Index, seed: int) -> None:
        self._index, self._generator = index, Generator(index, UNSCORED)
        self.random = random.Random(seed).random  # the one method that Python keeps stable
        self._stride = max(len(index.lengths) // (4 * _KEPT), 1)
        cursors = np.zeros((8, 6), np.int64)
        self._past = _Past(
            make_shape(index.game.side), load_trie(index), index.game.rack_size, cursors
        )

    def sample(self, board: Array, count: int, most: int = 99) -> tuple[int, list[Array]]:
        """An unbiased estimate of the number of plays, and the boards after `count` random ones."""
        boards, skip = board[None], int(self.random() * self._stride)
        supplies = bag_left(self._index, boards)
        (found,) = self._generator.plays(boards, supplies, np.array([most]), self._stride, skip)
        rows = [
            int(self.random() * len(found.scores)) for _ in range(count if len(found.scores) else 0)
        ]
        return len(found.scores) * self._stride, list(_after(board, found, rows))

    def sequences_to(self, board: Array, plays: int) -> int:
        """The sequences of exactly so many plays that make a board."""
        return _count_pasts(self._past, board, plays, 1)

    def last_plays(self, board: Array) -> int:
        """The plays that leave a valid board when taken back."""
        return _count_pasts(self._past, board, 1, 0)


def _after(board: Array, found: Found, rows: list[int]) -> Iterator[Array]:
    for row in rows:
        _, down, line, start, new = found.places[row].tolist()
        after, stop = board.copy(), new.bit_length()
        (after.T if down else after)[line, start:stop] = found.words[row, : stop - start]
        yield after


@kernel
def _count_pasts(past: _Past, board: Array, plays: int, to_empty: int) -> int:
    shape, depth, count = past.shape, 0, 0
    read_shape(shape, board, past.trie)
    shape.state[WORK] = 0
    rewind(past.cursors[0])
    while depth >= 0:
        hopeless = to_empty and shape.state[TILES] > (plays - depth) * past.rack_size
        if depth == plays:
            count += not hopeless
        elif not hopeless and next_last_play(
            shape, past.cursors[depth], past.rack_size, 0, 1 << 60
        ):
            flip(shape, past.cursors[depth], -1)
            depth += 1
            rewind(past.cursors[depth])
            continue
        depth -= 1
        if depth >= 0:
            flip(shape, past.cursors[depth], 1)
    return count
