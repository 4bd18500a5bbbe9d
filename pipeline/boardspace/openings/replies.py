"""`replies`: every reply to an opening, so that its count can be audited."""

import numpy as np
import pyarrow as pa

from boardspace.errors import BoardspaceError
from boardspace.game.board import empty_squares, runs
from boardspace.game.gamefile import GameLike
from boardspace.game.notation import letters_of
from boardspace.game.plays import make_play
from boardspace.lexicon.index import Source, open_index
from boardspace.openings.listing import DOWN_SQUARE, EVERY, ReplyLister
from boardspace.tables.columns import numbers, texts
from boardspace.tables.text import spell, spell_squares

KINDS = ("cross", "extend", "hook", "parallel")


def replies(
    play: str, *, kind: str | None = None, lexicon: Source = None, game: GameLike = None
) -> pa.Table:
    """The `kind`, `square` and `word` of each reply to an opening such as `8D RADIALE`."""
    if kind not in (None, *KINDS):
        raise BoardspaceError(f"{kind!r} is not a kind of reply. They are {', '.join(KINDS)}.")
    index = open_index(lexicon, game)
    rules = index.game
    rules.require_board("have replies")
    squares, _ = make_play(rules, empty_squares(rules), play, index.__contains__)
    ((_, places, tiles),) = runs(rules, squares)
    down = places.step > 1
    first, word = divmod(places[0], rules.side)[not down], index.find(letters_of(tiles))
    assert word is not None

    lister = ReplyLister(index)
    slots, words = lister.expand(lister.replies(word, first, EVERY))
    crossing, line, start = slots // DOWN_SQUARE, slots // 32 % 32, slots % 32
    inside = (first <= line) & (line < first + len(tiles))
    kinds = np.where(crossing, np.where(inside, 0, 2), np.where(line == rules.centre, 1, 3))
    rows = np.flatnonzero(kinds == KINDS.index(kind)) if kind else slice(None)
    return pa.table(
        {
            "kind": texts(KINDS).take(numbers(kinds[rows])),
            "square": spell_squares(line[rows], start[rows], crossing[rows] ^ down),
            "word": spell(rules, index.padded(words[rows], rules.side)),
        }
    )
