"""The plays of a rack on one board."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from boardspace.game.moves import Move
from boardspace.game.notation import PASS, write_padded
from boardspace.game.position import Position
from boardspace.game.tiles import Rack
from boardspace.kernels.arrays import Array
from boardspace.lexicon.index import Index
from boardspace.notices import notice
from boardspace.solver.choosing import Choice

if TYPE_CHECKING:
    from boardspace.equity.turns import Leaves
    from boardspace.moves.found import Found, Rows
    from boardspace.moves.leaves import Worths
    from boardspace.moves.recorders import Recorder


class Play(NamedTuple):
    """A play on a board. `word` is the whole word, with its blanks in lower case."""

    square: str
    word: str
    score: int
    leave: str
    definition: str | None


class RankedPlay(NamedTuple):
    """A `Play` with its equity. An exchange has no `square`, and its `word` is as `-DGLU`."""

    square: str | None
    word: str
    score: int
    leave: str
    definition: str | None
    equity: float


def board_plays(
    index: Index, position: Position, rack: Rack, choice: Choice
) -> tuple[list[Play], Iterator[Move | None]]:
    """The plays by score, best first; and the move of each."""
    found = _search(index, position, rack, choice)
    plays = _describe(index, found)
    scores = [play.score for play in plays]
    order = _best_first(plays, scores, choice)
    return [plays[i] for i in order], map(found.move, order)


def ranked_plays(
    index: Index, position: Position, rack: Rack, choice: Choice, leaves: "Leaves"
) -> tuple[list[RankedPlay], Iterator[Move | None]]:
    """The plays and exchanges by equity, best first; and the move of each that is a play."""
    from boardspace.equity.turns import value_turns
    from boardspace.moves.leaves import POINT

    game = index.game
    turn = value_turns(game, leaves, *_as_arrays(position, rack))
    if len(rack) < game.rack_size and turn.in_bag[0]:
        notice(
            f"The rack {rack} is short: it has {len(rack)} of {game.rack_size} tiles, although the "
            "bag is not empty. It is taken as the whole rack, so leaves, exchanges and equities "
            "ignore any other tiles that were held."
        )
    found = _search(index, position, rack, choice, turn.worths)
    equities = found.plays["equity"].tolist()
    rows = [
        RankedPlay(*play, equity / POINT)
        for play, equity in zip(_describe(index, found), equities, strict=True)
    ]
    if not choice.filters:
        _, returned, kept, worths = turn.exchanges()
        for back, leave, worth in zip(returned, kept, worths.tolist(), strict=True):
            word, left = (write_padded(game, row.tolist()) for row in (back, leave))
            rows.append(RankedPlay(None, PASS + word, 0, left, None, worth / POINT))
            equities.append(worth)
    order = _best_first(rows, equities, choice)
    return [rows[i] for i in order], (found.move(i) if rows[i].square else None for i in order)


def _as_arrays(position: Position, rack: Rack) -> tuple[Array, Array]:
    # The generator is imported late, so that a rack without a board does not wait for it.
    from boardspace.moves.generator import as_boards, as_supplies

    return as_boards(position.game.side, [position.tiles]), as_supplies([rack.tiles])


def _search(
    index: Index, position: Position, rack: Rack, choice: Choice, worths: "Worths | None" = None
) -> "Found":
    from boardspace.moves.generator import Generator

    generator = Generator(index, _recorder(index, choice), choice.distinct)
    (found,) = generator.rack_plays(*_as_arrays(position, rack), worths)
    return found


def _describe(index: Index, found: "Found") -> list[Play]:
    game, plays = index.game, []
    for row, score in enumerate(found.plays["score"].tolist()):
        move, leave = found.move(row), found.leave(game, row)
        number = index.find(move.letters) if index.has_definitions else None
        definition = None if number is None else index.definition(number)
        plays.append(Play(move.square.name, move.word(game), score, str(leave), definition))
    return plays


def _best_first(rows: Sequence[Play | RankedPlay], merits: list[int], choice: Choice) -> list[int]:
    """The numbers of the rows to show."""
    shown: list[int] = choice.shortlist(np.array(merits, np.int64)).tolist()
    return sorted(shown, key=lambda i: (-merits[i], rows[i].word, rows[i].square))[: choice.top]


def _recorder(index: Index, choice: Choice) -> Callable[["Rows"], "Recorder"]:
    from boardspace.moves.recorders import Best, Every
    from boardspace.moves.top import make_top

    if choice.top:
        return partial(make_top, index.game, choice.wanted, choice.top)
    return partial(Every if choice.everything else Best, wanted=choice.wanted)
