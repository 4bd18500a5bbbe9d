"""The letters that lengthen each word into another."""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.calling import kernel
from boardspace.lexicon.index import Index, Words
from boardspace.lexicon.trie import NOWHERE, ROOT, Trie, follow, is_word, load_trie

FRONT, BACK = 0, 1


class Hooks(NamedTuple):
    """A bit for each letter that makes a word when put at the FRONT or the BACK."""

    of_words: Array  # (words, 2)
    of_letters: Array  # (kinds, 2): the two-letter words


def load_hooks(index: Index) -> Hooks:
    return index.part(Hooks, _build)


def _build(index: Index) -> Hooks:
    sizes = len(index.lengths), len(index.game.letters)
    hooks = Hooks(*(np.zeros((size, 2), np.int64) for size in sizes))
    _fill(index.words, load_trie(index), hooks)
    return hooks


@kernel
def _fill(words: Words, trie: Trie, hooks: Hooks) -> int:
    """Take a letter off each end of each word, and see whether a word is left."""
    for word in range(len(words.starts) - 1):
        start, last = words.starts[word], words.starts[word + 1] - 2
        for end in range(2):
            hook = 1 << words.tiles[start if end == FRONT else last]
            rest = start + 1 if end == FRONT else start
            if last - start == 1:
                hooks.of_letters[words.tiles[rest], end] |= hook
            node = ROOT
            for i in range(rest, rest + last - start):
                node = follow(trie, node, words.tiles[i])
                if node == NOWHERE:
                    break
            if is_word(trie, node):
                hooks.of_words[trie.word_numbers[node], end] |= hook
    return 0
