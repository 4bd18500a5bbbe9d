"""The plays of a rack on one board."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from boardspace.game.moves import Move
from boardspace.game.position import Position
from boardspace.game.tiles import Rack
from boardspace.lexicon.index import Index
from boardspace.solver.choosing import Choice

if TYPE_CHECKING:
    from boardspace.moves.found import Rows
    from boardspace.moves.recorders import Recorder


class Play(NamedTuple):
    """A play on a board. `word` is the whole word, with its blanks in lower case."""

    square: str
    word: str
    score: int
    leave: str
    definition: str | None


def board_plays(
    index: Index, position: Position, rack: Rack, choice: Choice
) -> tuple[list[Play], Move | None]:
    """The plays, best first, and the first of them as a move."""
    # Imported here, so that a rack without a board does not wait for them.
    from boardspace.moves.generator import Generator, as_boards, as_supplies

    game, generator = index.game, Generator(index, _recorder(index, choice))
    boards, supplies = as_boards(game.side, [position.tiles]), as_supplies([rack.tiles])
    (found,) = generator.plays(boards, supplies, openings_down=not game.is_own_transpose)

    def describe(row: int, score: int) -> Play:
        move, leave = found.move(row), found.leave(game, row)
        number = index.find(move.letters) if index.has_definitions else None
        definition = None if number is None else index.definition(number)
        return Play(move.square.name, move.word(game), score, str(leave), definition)

    plays = [describe(*row) for row in enumerate(found.plays["score"].tolist())]
    order = sorted(
        range(len(plays)), key=lambda i: (-plays[i].score, plays[i].word, plays[i].square)
    )
    return [plays[i] for i in order], found.move(order[0]) if order else None


def _recorder(index: Index, choice: Choice) -> Callable[["Rows"], "Recorder"]:
    from boardspace.moves.recorders import Best, Every
    from boardspace.moves.top import make_top

    if choice.top:
        return partial(make_top, index.game, choice.wanted, choice.top)
    return partial(Every if choice.everything else Best, wanted=choice.wanted)
