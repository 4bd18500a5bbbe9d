"""`solve_positions`: many positions at once, as Arrow."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from boardspace.errors import BoardspaceError
from boardspace.game.boardtext import PositionReader
from boardspace.game.gamefile import GameLike
from boardspace.game.rules import Game
from boardspace.game.tiles import Rack
from boardspace.lexicon.index import Source, open_index
from boardspace.moves.found import Found, make_found
from boardspace.moves.generator import Generator, as_boards, as_supplies
from boardspace.moves.recorders import Best, Every
from boardspace.notices import notice
from boardspace.positions.board import Board
from boardspace.positions.setup import read_file
from boardspace.solver.solve import require_playable
from boardspace.tables.columns import numbers
from boardspace.tables.text import spell, spell_squares
from boardspace.tasks.amounts import each

_MOST_NOTICES = 5


def solve_positions(
    positions: Iterable[str | Path | tuple[Board | str | Path, str]],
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
    reader, boards, racks = PositionReader(rules, index.game_name), [], []
    remarks: dict[str, int] = {}  # the first position of each
    for number, position in enumerate(_rows(positions)):
        try:
            board, rack = _board_and_rack(position)
            is_file = isinstance(board, Path) or board[-4:].lower() == ".gcg"
            read = read_file(index, Path(board)) if is_file else reader.read(str(board))
            racks.append(require_playable(Rack.read(rules, rack or read.rack), True).tiles)
        except BoardspaceError as error:
            raise BoardspaceError(f"Position {number}: {error}") from error
        boards.append(read.position.tiles)
        for remark in read.notices:
            remarks.setdefault(remark, number)
    for remark, number in islice(remarks.items(), _MOST_NOTICES):
        notice(f"Position {number}: {remark}")
    generator = Generator(index, Best if best else Every)
    batches = generator.plays(
        as_boards(rules.side, boards), as_supplies(racks), openings_down=not rules.is_own_transpose
    )
    tables = [_table(rules, found) for found in batches]
    return pa.concat_tables(tables or [_table(rules, make_found(rules, 0))])


def _rows(positions: Any) -> list[Any]:
    return [positions] if isinstance(positions, str | Path) else each(positions)


def _board_and_rack(position: Any) -> tuple[str | Path, str]:
    """A row of a column of structs comes as a dictionary."""
    if isinstance(position, str | Path):
        return position, ""
    match [position.get("board"), position.get("rack")] if isinstance(position, dict) else position:
        case np.ndarray():
            return _board_and_rack(position.tolist())
        case [str() | Path() | Board() as board, str() | None as rack]:
            return board.cgp if isinstance(board, Board) else board, rack or ""
    raise BoardspaceError(f"{position!r:.60} is not CGP with a rack, or a board and a rack.")


def _table(game: Game, found: Found) -> pa.Table:
    down, line, start = (found.plays[field] for field in ("down", "line", "start"))
    return pa.table(
        {
            "position": numbers(found.plays["board"]),
            "square": spell_squares(line, start, down),
            "word": spell(game, found.words),
            "score": numbers(np.array(found.plays["score"])),
            "leave": spell(game, found.leaves),
        }
    )
