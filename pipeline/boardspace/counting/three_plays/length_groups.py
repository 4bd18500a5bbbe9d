"""The words of one length, laid out for `word_pairs`."""

from typing import NamedTuple

import numpy as np

from boardspace.counting.spans_of_runs import as_bits, flag_spans
from boardspace.counting.two_plays.short_words import ShortWords
from boardspace.engine.index.trie import Trie
from boardspace.runtime.kernels.records import Array


class LengthGroup(NamedTuple):
    """Words that have the same flags stand together."""

    tiles: Array  # (words, length)
    flags: Array  # (words, integers): a bit for each span that is a word
    is_alike: Array  # (words,): whether it has the flags of the word before
    holds: Array  # (words, counts): the letters that it has more than 0 of, more than 1, ...
    everyone: Array  # the set of all its words


def group_by_length(words: ShortWords, trie: Trie, length: int) -> LengthGroup:
    """That of length 0 has one word, which stands for none."""
    rows = np.flatnonzero(words.lengths == length)
    tiles, held = np.ascontiguousarray(words.tiles[rows, :length]), words.held[rows]
    if not length:
        tiles, held = np.zeros((1, 0), tiles.dtype), np.zeros((1, 1), held.dtype)
    flags = flag_spans(trie, tiles)
    flags = flags[order := np.lexsort(flags.T)]
    is_alike = np.append(False, (flags[1:] == flags[:-1]).all(axis=1)).astype(np.int8)
    holds = as_bits(held[order, None, :] > np.arange(max(held.max(), 1))[:, None])[:, :, 0]
    return LengthGroup(tiles[order], flags, is_alike, holds.copy(), as_bits(np.ones(len(tiles))))


def make_sieves(group: LengthGroup, allowed: tuple[int, ...]) -> Array:
    """(places, letters, integers): the words that have, in a place, one that a letter allows."""
    sieves = [as_bits(np.array(allowed)[:, None] >> place & 1) for place in group.tiles.T]
    return np.array(sieves, np.int64).reshape(-1, len(allowed), len(group.everyone))
