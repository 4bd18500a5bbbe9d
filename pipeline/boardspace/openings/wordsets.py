"""The words that two plays can hold, as bitsets: by length, and then in the lexicon's order."""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.calling import kernel
from boardspace.lexicon.hooks import BACK, FRONT, load_hooks
from boardspace.lexicon.index import Index, Words


class WordSets(NamedTuple):
    """A block is 64 words of one length."""

    bounds: Array  # (longest + 2,): the words of n tiles are in blocks bounds[n] to bounds[n + 1]
    numbers: Array  # (blocks, 64): in the lexicon, or -1
    has: Array  # (longest, kinds, blocks): the words with this letter at this position
    beside: Array  # (2, rack, kinds, blocks): those whose tile can go above, and below, this letter
    holds: Array  # (kinds, longest + 1, blocks): those with more than k of this letter
    most: Array  # (kinds,): of each letter in a word up to one longer than the rack
    most_of_all: Array  # and in any word


def load_word_sets(index: Index) -> WordSets:
    return index.part(WordSets, _build)


def _build(index: Index) -> WordSets:
    game, kinds = index.game, len(index.game.letters)
    longest = max(min(2 * game.rack_size, game.side), game.rack_size + 1)
    by_length = [np.flatnonzero(index.lengths == n) for n in range(longest + 1)]
    rows = [np.append(words, [-1] * (-len(words) % 64)).reshape(-1, 64) for words in by_length]
    bounds, numbers = np.cumsum([0, *map(len, rows)]), np.concatenate(rows).astype(np.int32)
    short = bounds[game.rack_size + 1]
    sets = WordSets(
        bounds,
        numbers,
        has=np.zeros((longest, kinds, len(numbers)), np.int64),
        beside=np.zeros((2, game.rack_size, kinds, short), np.int64),
        holds=np.zeros((kinds, longest + 1, len(numbers)), np.int64),
        most=np.zeros(kinds, np.int64),
        most_of_all=np.zeros(kinds, np.int64),
    )
    _fill(index.words, sets)
    sets.most[:] = sets.holds[..., : bounds[game.rack_size + 2]].any(axis=2).sum(axis=1)
    sets.most_of_all[:] = sets.holds.any(axis=2).sum(axis=1)
    for (letter, end), hooks in np.ndenumerate(load_hooks(index).of_letters):
        allowed = [other for other in range(kinds) if hooks >> other & 1]
        above_or_below = {FRONT: 0, BACK: 1}[end]
        choices = sets.has[: game.rack_size, allowed, :short]
        sets.beside[above_or_below, :, letter] = np.bitwise_or.reduce(choices, axis=1)
    return sets


@kernel
def _fill(words: Words, sets: WordSets) -> int:
    for block in range(len(sets.numbers)):
        for bit in range(64):
            word = sets.numbers[block, bit]
            for i in range(words.starts[word + 1] - words.starts[word] - 1 if word >= 0 else 0):
                letter, more = words.tiles[words.starts[word] + i], 0
                sets.has[i, letter, block] |= 1 << bit
                while sets.holds[letter, more, block] >> bit & 1:
                    more += 1
                sets.holds[letter, more, block] |= 1 << bit
    return 0
