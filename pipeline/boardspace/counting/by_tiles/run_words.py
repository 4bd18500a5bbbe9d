"""The words that can fill a run, found by the letters that it already has."""

from functools import cache
from typing import NamedTuple

import numpy as np

from boardspace.counting.spans_of_runs import flag_spans
from boardspace.engine.index.index import Index
from boardspace.engine.index.trie import load_trie
from boardspace.game.game import LETTER
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array

LETTER_BITS = LETTER.bit_length()
SHIFTS = range(0, 63 - LETTER_BITS, LETTER_BITS)  # of the letters that one integer can hold


class RunWords(NamedTuple):
    """The words of one length, in groups that agree at the known places."""

    keys: Array  # (groups,), in order: the known letters, LETTER_BITS each, the first highest
    starts: Array  # (groups + 1,)
    new_letters: Array  # (words, the other places)
    new_sets: Array  # (words,): the same letters, as a set
    flags: Array  # (words,): a bit for each span that is a word

    @helper
    def matching(self, key: int) -> tuple[int, int]:
        """The range of the words that have these known letters."""
        low, size = 0, len(self.keys)
        while size > 1:
            half = size >> 1
            low += half * (self.keys[low + half] <= key)
            size -= half
        if size and self.keys[low] == key:
            return self.starts[low], self.starts[low + 1]
        return 0, 0


class RunFinder:
    """It keeps what it has made, for all the tasks of one count."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.words, self._of_length = cache(self._words), cache(self._flagged)
        self.sizes = cache(self._sizes)

    def __reduce__(self) -> tuple[type, tuple[Index]]:
        return RunFinder, (self.index,)

    def _words(self, known: tuple[bool, ...]) -> RunWords:
        """For a run that has a letter at each place that is `known`."""
        letters, flags = self._of_length(len(known))
        keys = np.zeros(len(letters), np.int64)
        for place in np.flatnonzero(known):
            keys = keys << LETTER_BITS | letters[:, place]
        order = np.argsort(keys, kind="stable")
        distinct, starts = np.unique(keys[order], return_index=True)
        new_letters = np.ascontiguousarray(letters[order][:, ~np.array(known)])
        new_sets = np.bitwise_or.reduce(np.int64(1) << new_letters, axis=1)
        return RunWords(
            distinct, np.append(starts, len(order)), new_letters, new_sets, flags[order]
        )

    def _sizes(self, length: int) -> tuple[int, int]:
        """How many words have this length, and how many different flags they have."""
        _, flags = self._of_length(length)
        return len(flags), len(np.unique(flags))

    def _flagged(self, length: int) -> tuple[Array, Array]:
        letters = self.index.padded(np.flatnonzero(self.index.lengths == length), length)
        return letters, flag_spans(load_trie(self.index), letters)[:, 0]
