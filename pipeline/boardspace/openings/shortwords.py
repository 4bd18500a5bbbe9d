"""The words that one rack can make, alone or through a tile, laid out for the kernels."""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import END
from boardspace.kernels.arrays import Array
from boardspace.lexicon.hooks import load_hooks
from boardspace.lexicon.index import Index


class ShortWords(NamedTuple):
    """Some of the lexicon's words, a row each."""

    numbers: Array  # (words,): in the lexicon
    tiles: Array  # (words, width), padded with END
    lengths: Array  # (words,)
    held: Array  # (words, kinds): how many of each letter
    excess: Array  # (words,): the blanks it needs
    hooks: Array  # (words, 2)

    def take(self, rows: Array | slice) -> "ShortWords":
        return ShortWords(*(array[rows] for array in self))


def short_words(index: Index, longest: int) -> ShortWords:
    """The words of at most `longest` tiles, in alphabetical order."""
    numbers = np.flatnonzero(index.lengths <= longest)
    tiles = index.padded(numbers, longest)
    held = np.zeros((len(numbers), len(index.game.letters) + 1), np.int8)
    rows = np.arange(len(numbers))
    for column in tiles.T:
        held[rows, column] += 1
    held = held[:, :END].copy()
    counts = np.minimum(index.game.counts, longest).astype(np.int8)
    excess = np.maximum(held - counts, 0).sum(axis=1)
    hooks = load_hooks(index).of_words[numbers]
    return ShortWords(numbers, tiles, index.lengths[numbers], held, excess, hooks)


def positions(lengths: Array, side: int) -> Array:
    """The number of ways that words of these lengths lie across the centre, on the board."""
    return np.maximum(np.minimum(lengths, side + 1 - lengths), 0)
