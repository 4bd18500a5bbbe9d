"""The plays of a rack on one board."""

from typing import NamedTuple

import numpy as np

from boardspace.game.notation import letters_of, square_name, write_tiles
from boardspace.game.rules import EMPTY
from boardspace.kernels.arrays import Array
from boardspace.lexicon.index import Index
from boardspace.solver.choosing import Choice


class Play(NamedTuple):
    """A play on a board. `word` is the whole word, with its blanks in lower case."""

    square: str
    word: str
    score: int
    leave: str
    definition: str | None


def board_plays(index: Index, squares: bytes, rack: bytes, choice: Choice) -> list[Play]:
    # Imported here, so that a rack without a board does not wait for them.
    from boardspace.moves.generator import Generator, as_boards, as_supplies
    from boardspace.moves.recorders import ALL, BEST

    game, mode = index.game, ALL if any(choice) else BEST
    (found,) = Generator(index, mode).plays(as_boards(game.side, [squares]), as_supplies([rack]))

    def describe(row: int) -> Play:
        _, down, line, start, _ = found.places[row].tolist()
        square = square_name(*((start, line) if down else (line, start)), down)
        word, leave = _codes(found.words[row]), _codes(found.leaves[row])
        number = index.find(letters_of(word)) if index.has_definitions else None
        definition = None if number is None else index.definition(number)
        score = int(found.scores[row])
        return Play(square, write_tiles(game, word), score, write_tiles(game, leave), definition)

    lengths = np.logical_and.accumulate(found.words >= 0, axis=1).sum(axis=1)
    rows = choice.shortlist(found.scores, lengths, lambda row: _codes(found.words[row]))
    return sorted(map(describe, rows), key=lambda p: (-p.score, p.word, p.square))[: choice.top]


def _codes(row: Array) -> bytes:
    return row.tobytes().partition(bytes([EMPTY]))[0]
