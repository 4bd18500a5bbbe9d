"""Plays from the bag, and the ways that a board can have come about."""

import random
from typing import NamedTuple

import numpy as np

from boardspace.engine.generator.found import Found
from boardspace.engine.generator.generator import Generator
from boardspace.engine.generator.recorders import Unscored
from boardspace.engine.index.index import Index
from boardspace.engine.index.trie import Trie, load_trie
from boardspace.engine.supply import CODES, Supply, bag_counts, make_supply
from boardspace.engine.takeback.last_plays import UNLIMITED, Cursor, next_last_play, rewind
from boardspace.engine.takeback.shape import Shape, make_shape
from boardspace.game.game import BLANK
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array

_WORDS_PER_STRIDE = 20_000  # a larger lexicon has so many plays that a part of them will do
_WORDS_AT_ONCE = 2000  # and a smaller one so few that several boards share a search


def sampling_stride(index: Index) -> int:
    """A sampled search finds one play in so many."""
    return max(len(index.lengths) // _WORDS_PER_STRIDE, 1)


def bag_left(index: Index, boards: Array) -> Array:
    """The supply for each board: every tile that is not on it, or none if it does not fit."""
    supplies = np.zeros((len(boards), CODES), np.int64)
    squares = np.ascontiguousarray(boards).reshape(len(boards), index.game.side**2)
    _empty_bags(make_supply(index.game), bag_counts(index.game), squares, supplies)
    return supplies


@kernel
def _empty_bags(bag: Supply, full: Array, boards: Array, supplies: Array) -> int:
    for i in range(len(boards)):
        bag.fill(full)
        for letter in boards[i]:
            if letter >= 0:
                bag.draw(letter)
        if bag.fits():
            for letter in range(BLANK):
                supplies[i, letter] = max(bag.left[letter], 0)
            supplies[i, BLANK] = bag.stock.blanks
    return 0


class Past(NamedTuple):
    shape: Shape
    trie: Trie
    rack_size: int
    cursors: Array  # (squares + 1,) of Cursor: the plays taken back


def make_past(index: Index) -> Past:
    side, rack_size = index.game.side, index.game.rack_size
    return Past(make_shape(side), load_trie(index), rack_size, Cursor.array(side**2 + 1))


class Histories:
    """The buffers for one thread."""

    def __init__(self, index: Index, seed: int) -> None:
        self._index, self._generator = index, Generator(index, Unscored)
        self.random = random.Random(seed).random  # the one method that Python keeps stable
        self._stride = sampling_stride(index)
        self._past = make_past(index)

    def sample(self, boards: Array, count: int, most: int | None = None) -> tuple[Array, Array]:
        """An unbiased estimate of each board's plays, and the boards after `count` random ones.

        Those are shaped (boards, count, side, side), and are unchanged where there is no play.
        """
        kept, children = np.zeros(len(boards), np.int64), np.repeat(boards[:, None], count, axis=1)
        most = self._index.game.rack_size if most is None else most
        step = max(_WORDS_AT_ONCE // len(self._index.lengths), 1)
        for group in (slice(first, first + step) for first in range(0, len(boards), step)):
            some = boards[group]
            skips = (self._fractions(len(some)) * self._stride).astype(np.int64)
            supplies, limits = bag_left(self._index, some), np.full(len(some), most)
            for found in self._generator.plays(some, supplies, limits, self._stride, skips):
                sizes = np.bincount(found.plays["board"], minlength=len(some))
                kept[group] += sizes
                firsts, sizes = (np.cumsum(sizes) - sizes)[sizes > 0, None], sizes[sizes > 0, None]
                offsets = self._fractions(len(sizes) * count).reshape(-1, count) * sizes
                lay_plays(found, firsts + offsets.astype(np.int64), children[group])
        return kept * self._stride, children

    def _fractions(self, count: int) -> Array:
        return np.array([self.random() for _ in range(count)])

    def sequences_to(self, boards: Array, plays: int) -> list[int]:
        """For each board, the sequences of exactly so many plays that make it."""
        counts = np.zeros(len(boards), np.int64)
        _count_sequences(self._past, boards, plays, counts)
        return counts.tolist()


def lay_plays(found: Found, rows: Array, children: Array) -> None:
    """Make the play in `rows[i, j]` on child j of its board."""
    plays, side = found.plays[rows], children.shape[-1]
    i, j, place = np.nonzero(plays["fresh"][..., None] >> np.arange(side) & 1)
    board, down, line, start = (plays[name][i, j] for name in ("board", "down", "line", "start"))
    row, column = np.where(down, (place, line), (line, place))
    children[board, j, row, column] = found.words[rows[i, j], place - start]


@kernel
def _count_sequences(past: Past, boards: Array, plays: int, counts: Array) -> int:
    for i in range(len(boards)):
        past.shape.read(boards[i], past.trie)
        counts[i] = _ways_to_empty(past, plays)
    return 0


@helper
def _ways_to_empty(past: Past, plays: int) -> int:
    """Depth first, by taking back exactly so many plays."""
    shape, depth, ways = past.shape, 0, 0
    rewind(past.cursors[0])
    while True:
        cursor, within_reach = (
            past.cursors[depth],
            shape.counts.tiles <= (plays - depth) * past.rack_size,
        )
        if depth == plays:
            ways += within_reach
        elif within_reach and next_last_play(shape, cursor, past.rack_size, 0, UNLIMITED):
            shape.take_back(cursor.down, cursor.line, cursor.places)
            depth += 1
            rewind(past.cursors[depth])
            continue
        if depth == 0:
            return ways
        depth -= 1
        cursor = past.cursors[depth]
        shape.replay(cursor.down, cursor.line, cursor.places)
