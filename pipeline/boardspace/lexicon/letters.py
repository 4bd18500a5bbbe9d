"""How many of each letter every word has. It needs no kernel, so a rack never waits for one."""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.lexicon.index import Index
from boardspace.tasks.stopping import raise_if_stopped

_MOST = 255


class Letters(NamedTuple):
    held: Array  # (kinds, words): uint8, which stops at _MOST


def load_letters(index: Index) -> Array:
    return index.part(Letters, _build).held


def holding(index: Index, numbers: Array, letter: int, count: int) -> Array:
    """Whether each of these words has at least so many of a letter."""
    enough: Array = load_letters(index)[letter][numbers] >= min(count, _MOST)
    if count > _MOST:
        enough[enough] = [index.word(n).count(letter) >= count for n in numbers[enough].tolist()]
    return enough


def _build(index: Index) -> Letters:
    tiles, starts = index.words
    held = np.empty((len(index.game.letters), len(starts) - 1), np.uint8)
    for letter, row in enumerate(held):
        raise_if_stopped()
        owners = np.searchsorted(starts, np.flatnonzero(tiles == letter), side="right") - 1
        row[:] = np.minimum(np.bincount(owners, minlength=len(row)), _MOST)
    return Letters(held)
