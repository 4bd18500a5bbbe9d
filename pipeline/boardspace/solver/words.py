"""The words in a rack, with no board."""

from typing import NamedTuple

import numpy as np

from boardspace.game.notation import write_tiles
from boardspace.game.rules import BLANK
from boardspace.game.tiles import Rack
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


def rack_words(index: Index, rack: Rack, through: bytes, choice: Choice) -> list[RackWord]:
    game, held, blanks = index.game, load_letters(index), rack.count(BLANK)
    have = [rack.count(letter) for letter in range(len(held))]
    matched = np.zeros(held.shape[1], np.uint8)
    for letter in set(rack.tiles) - {BLANK}:
        matched += np.minimum(held[letter], have[letter])
    missing = index.lengths - matched
    words = np.flatnonzero(missing <= blanks + bool(through))
    words = words[choice.wanted.keeps(index, words)]
    held, missing = held.take(words, axis=1), missing[words]
    base = np.zeros(len(words), np.int64)
    for letter in set(rack.tiles) - {BLANK}:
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
        extra = int(borrowed[row])
        tiles = Rack.of(game, [*rack.tiles, extra]) if through else rack
        word, definition = tiles.spell(index.word(words[row])), index.definition(words[row])
        score = int(scores[row])
        return RackWord(label, write_tiles(game, word), score, game.labels.get(extra), definition)

    label, rows = str(rack), choice.shortlist(scores).tolist()
    return sorted(map(describe, rows), key=lambda found: (-found.score, found.word))[: choice.top]
