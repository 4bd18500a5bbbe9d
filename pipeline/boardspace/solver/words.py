"""The words in a rack, with no board."""

from typing import NamedTuple

import numpy as np

from boardspace.game.notation import write_tiles
from boardspace.game.rules import AS_BLANK, BLANK
from boardspace.lexicon.index import Index
from boardspace.lexicon.letters import load_letters
from boardspace.solver.choosing import Choice


class RackWord(NamedTuple):
    """A word that a rack spells. Its blanks are in lower case, and score nothing."""

    rack: str
    word: str
    score: int
    through: str | None
    definition: str | None


def rack_words(index: Index, rack: bytes, through: bytes, choice: Choice) -> list[RackWord]:
    game, held, blanks = index.game, load_letters(index), rack.count(BLANK)
    have = [rack.count(letter) for letter in range(len(held))]
    matched = np.zeros(held.shape[1], np.uint8)
    for letter in set(rack) - {BLANK}:
        matched += np.minimum(held[letter], have[letter])
    missing = index.lengths - matched
    words = np.flatnonzero(missing <= blanks + bool(through))
    held, missing = held.take(words, axis=1), missing[words]
    base = np.zeros(len(words), np.int64)
    for letter in set(rack) - {BLANK}:
        base += game.values[letter] * np.minimum(held[letter], have[letter]).astype(np.int64)

    scores, borrowed = np.full(len(words), -1) if through else base, np.full(len(words), -1)
    for letter in sorted(set(through)):
        helps = held[letter] > have[letter]  # otherwise it only frees a tile of the rack
        possible = (held[letter] > 0) & (missing - helps <= blanks)
        score = np.where(possible, base + game.values[letter] * helps, -1)
        borrowed[score > scores] = letter
        scores = np.maximum(scores, score)
    words, borrowed, scores = (array[scores >= 0] for array in (words, borrowed, scores))

    def describe(row: int) -> RackWord:
        left, extra, codes = have.copy(), int(borrowed[row]), []
        if through:
            left[extra] += 1
        for letter in index.word(words[row]):
            left[letter] -= 1
            codes.append(letter + AS_BLANK * (left[letter] < 0))
        word, definition = write_tiles(game, codes), index.definition(words[row])
        return RackWord(label, word, int(scores[row]), game.labels.get(extra), definition)

    label = write_tiles(game, rack)
    rows = choice.shortlist(scores, index.lengths[words], lambda row: index.word(words[row]))
    return sorted(map(describe, rows), key=lambda found: (-found.score, found.word))[: choice.top]
