"""Moves and a rack's words, as Arrow."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from boardspace.engine.generator.found import Found
from boardspace.engine.generator.leave_numbers import POINT
from boardspace.engine.index.index import Index
from boardspace.engine.index.word_filter import ANY_WORD
from boardspace.formats.arrow_text import Texts, room_for_squares, room_for_words, spell
from boardspace.formats.move_order import best_first
from boardspace.game.game import Game
from boardspace.game.notation import PASS
from boardspace.game.squares import pack
from boardspace.game.tiles import Rack
from boardspace.play.solve.choice import Choice
from boardspace.play.solve.move_rows import are_plays
from boardspace.play.solve.rack_words import spell_words
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tables.columns import numbers, pooled


class _Columns(NamedTuple):
    squares: Texts
    words: Texts
    leaves: Texts
    scores: Array
    positions: Array


def move_columns(game: Game, found: Found, first: int | None = None) -> dict[str, pa.Array]:
    """The columns `square`, `word`, `score` and `leave`. Any exchanges must be the last rows.

    With `first`, the number of the first board, they follow a column `position`.
    """
    count = len(found.plays)
    out = _Columns(
        squares=room_for_squares(count),
        words=room_for_words(game, count, found.words.size),
        leaves=room_for_words(game, count, found.leaves.size),
        scores=pooled(count, np.int64),
        positions=pooled(count, np.int64),
    )
    _fill(out, found.plays, found.words.ravel(), found.leaves.ravel(), first or 0)
    words, is_play = out.words.column(), are_plays(found)
    plays = np.count_nonzero(is_play)
    if plays < count:
        import pyarrow.compute as pc

        words = pa.concat_arrays([words[:plays], pc.utf8_replace_slice(words[plays:], 0, 0, PASS)])
    return {
        **({} if first is None else {"position": numbers(out.positions)}),
        "square": out.squares.column(is_play if plays < count else None),
        "word": words,
        "score": numbers(out.scores),
        "leave": out.leaves.column(),
    }


@kernel
def _fill(out: _Columns, plays: Array, words: Array, leaves: Array, first: int) -> int:
    size = 0
    for row in range(len(plays)):
        play = plays[row]
        size = out.squares.put_label(row, pack(play.down, play.line, play.start), size)
        out.scores[row], out.positions[row] = play.score, first + play.board
    out.words.put_words(words, len(words) // max(len(plays), 1))
    out.leaves.put_words(leaves, len(leaves) // max(len(plays), 1))
    return 0


def in_points(equities: Array) -> pa.Array:
    return numbers(equities / POINT, np.float64)


def rack_word_table(index: Index, rack: Rack) -> pa.Table:
    """The `word` and `score` of all that `rack_words` can give."""
    found = spell_words(index, rack, b"", Choice(ANY_WORD, None, everything=True))
    table = pa.table({"word": spell(index.game, found.tiles), "score": numbers(found.scores)})
    return table.take(best_first(table))
