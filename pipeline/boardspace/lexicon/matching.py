"""Which words are wanted: by a pattern, and by length."""

from typing import NamedTuple

import numpy as np

from boardspace.game.notation import quoted, read_letters, tokens
from boardspace.game.rules import Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import EVERYTHING, has
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.lexicon.index import Index, Words

_STAR = 0  # stands for any number of tiles
_LONGEST = 2**31


class WordFilter(NamedTuple):
    pattern: Array  # for each of its steps, a bit for each letter that fits it; or _STAR
    shortest: int
    longest: int

    @helper
    def passes(self, word: Array) -> bool:
        """On a mismatch, the latest star takes one more tile. No earlier one need ever change."""
        if not self.shortest <= len(word) <= self.longest:
            return False
        pattern, step, i, star, resume = self.pattern, 0, 0, -1, 0
        while i < len(word):
            if step < len(pattern) and pattern[step] == _STAR:
                if step == len(pattern) - 1:
                    return True
                star, resume, step = step, i, step + 1
            elif step < len(pattern) and has(pattern[step], word[i]):
                step, i = step + 1, i + 1
            elif star < 0:
                return False
            else:
                resume += 1
                step, i = star + 1, resume
        while step < len(pattern) and pattern[step] == _STAR:
            step += 1
        return step == len(pattern)

    def keeps(self, index: Index, numbers: Array) -> Array:
        """Whether each of these words passes."""
        lengths = index.lengths[numbers]
        kept = (self.shortest <= lengths) & (lengths <= self.longest)
        if self.pattern.tolist() != [_STAR]:
            _sift(self, index.words, numbers, kept.view(np.uint8))
        return kept


ANY_WORD = WordFilter(np.array([_STAR]), 0, _LONGEST)


def word_filter(game: Game, pattern: str | None, length: int | None) -> WordFilter:
    """In a pattern, `?` is any one tile, and `*` any number."""
    wild = {"?": EVERYTHING, "_": EVERYTHING, ".": EVERYTHING, "*": _STAR}
    where = f"the pattern {quoted(pattern or '')}"
    steps: list[int] = []
    for token in tokens(pattern or "*"):
        steps += (
            [wild[token]] if token in wild else [1 << x for x in read_letters(game, token, where)]
        )
    shortest, longest = (0, _LONGEST) if length is None else (min(length, _LONGEST),) * 2
    return WordFilter(np.array(steps, np.int64), shortest, longest)


@kernel
def _sift(wanted: WordFilter, words: Words, numbers: Array, kept: Array) -> int:
    for i in range(len(numbers)):
        start, stop = words.starts[numbers[i]], words.starts[numbers[i] + 1] - 1
        kept[i] = wanted.passes(words.tiles[start:stop])
    return 0
