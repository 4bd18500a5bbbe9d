"""`solve_positions`: many positions at once, as Arrow."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from boardspace.errors import BoardspaceError
from boardspace.game.gamefile import GameLike
from boardspace.game.positions import PositionReader
from boardspace.game.rules import Game
from boardspace.lexicon.index import Source, open_index
from boardspace.moves.generator import Generator, as_boards, as_supplies
from boardspace.moves.recorders import ALL, BEST, BOARD, DOWN, LINE, START, Found, make_found
from boardspace.positions.board import Board
from boardspace.solver.solve import read_playable_rack
from boardspace.tables.columns import numbers
from boardspace.tables.text import spell, spell_squares


def solve_positions(
    positions: Iterable[str | tuple[Board | str, str]],
    *,
    best: bool = False,
    lexicon: Source = None,
    game: GameLike = None,
) -> pa.Table:
    """Every legal play in each position or, with `best`, those with its top score.

    A position is CGP with a rack, or a board and a rack. The columns are `position` (from 0),
    `square`, `word`, `score` and `leave`. Rows come by position, and otherwise unsorted.
    """
    index = open_index(lexicon, game)
    rules = index.game
    rules.require_board("have positions")
    reader, boards, racks = PositionReader(rules), [], []
    for number, position in enumerate([positions] if isinstance(positions, str) else positions):
        board, rack = (position, "") if isinstance(position, str) else position
        try:
            read = reader.read(board if isinstance(board, str) else board.cgp)
            racks.append(read_playable_rack(rules, rack or read.rack, on_board=True))
        except BoardspaceError as error:
            raise BoardspaceError(f"Position {number}: {error}") from error
        boards.append(read.squares)
    generator = Generator(index, BEST if best else ALL)
    batches = generator.plays(as_boards(rules.side, boards), as_supplies(racks))
    tables = [_table(rules, found) for found in batches]
    return pa.concat_tables(tables or [_table(rules, make_found(0, rules.side, rules.rack_size))])


def _table(game: Game, found: Found) -> pa.Table:
    down, line, start = (found.places[:, field] for field in (DOWN, LINE, START))
    return pa.table(
        {
            "position": numbers(found.places[:, BOARD]),
            "square": spell_squares(line, start, down),
            "word": spell(game, found.words),
            "score": numbers(np.array(found.scores)),
            "leave": spell(game, found.leaves),
        }
    )
