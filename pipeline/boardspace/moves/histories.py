"""Plays from the bag, and the ways that a board can have come about."""

import random
from typing import NamedTuple

import numpy as np

from boardspace.game.rules import BLANK
from boardspace.kernels.arrays import Array
from boardspace.kernels.calling import kernel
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
from boardspace.moves.recorders import BOARD, NEW, UNSCORED, Found

_WORDS_PER_STRIDE = 20_000  # a larger lexicon has so many plays that a part of them will do
_WORDS_AT_ONCE = 2000  # and a smaller one so few that several boards share a search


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
        self._stride = max(len(index.lengths) // _WORDS_PER_STRIDE, 1)
        cursors = np.zeros((8, 6), np.int64)
        self._past = _Past(
            make_shape(index.game.side), load_trie(index), index.game.rack_size, cursors
        )

    def sample(self, boards: Array, count: int, most: int = 99) -> tuple[Array, Array]:
        """An unbiased estimate of each board's plays, and the boards after `count` random ones.

        Those are shaped (boards, count, side, side), and are unchanged where there is no play.
        """
        kept, children = np.zeros(len(boards), np.int64), np.repeat(boards[:, None], count, axis=1)
        step = max(_WORDS_AT_ONCE // len(self._index.lengths), 1)
        for group in (slice(first, first + step) for first in range(0, len(boards), step)):
            some = boards[group]
            skips = (self._fractions(len(some)) * self._stride).astype(np.int64)
            supplies, limits = bag_left(self._index, some), np.full(len(some), most)
            for found in self._generator.plays(some, supplies, limits, self._stride, skips):
                sizes = np.bincount(found.places[:, BOARD], minlength=len(some))
                kept[group] += sizes
                firsts, sizes = (np.cumsum(sizes) - sizes)[sizes > 0, None], sizes[sizes > 0, None]
                offsets = self._fractions(len(sizes) * count).reshape(-1, count) * sizes
                _lay(found, firsts + offsets.astype(np.int64), children[group])
        return kept * self._stride, children

    def _fractions(self, count: int) -> Array:
        return np.array([self.random() for _ in range(count)])

    def sequences_to(self, board: Array, plays: int) -> int:
        """The sequences of exactly so many plays that make a board."""
        return _count_pasts(self._past, board, plays, 1)

    def last_plays(self, board: Array) -> int:
        """The plays that leave a valid board when taken back."""
        return _count_pasts(self._past, board, 1, 0)


def _lay(found: Found, rows: Array, children: Array) -> None:
    """Make the play in `rows[i, j]` on child j of its board."""
    facts, side = found.places[rows], children.shape[-1]
    i, j, place = np.nonzero(facts[..., NEW, None] >> np.arange(side) & 1)
    board, down, line, start, _ = facts[i, j].T
    row, column = np.where(down, (place, line), (line, place))
    children[board, j, row, column] = found.words[rows[i, j], place - start]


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
