"""The boards and racks of many positions, as the generator takes them."""

from pathlib import Path
from typing import Any

import numpy as np

from boardspace.engine.board.board import Board, as_cgp
from boardspace.engine.board.make_board import read_file
from boardspace.engine.generator.generator import as_boards, as_supplies
from boardspace.engine.index.index import Index
from boardspace.formats.board.position_reader import BoardText, PositionReader
from boardspace.game.game import Game
from boardspace.game.position import Position
from boardspace.game.tiles import Rack
from boardspace.play.solve.plain_cgp import UNREAD, read_plain
from boardspace.play.solve.solve import require_playable
from boardspace.runtime.errors import BoardspaceError
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.notices import notice
from boardspace.runtime.remarks import Remarks


class ManyPositions:
    """Each is CGP with a rack, a file, or a board and a rack."""

    def __init__(self, index: Index) -> None:
        self._index, self._reader = index, PositionReader(index.game, index.game_name)
        self._remarks = Remarks()

    def read(self, positions: list[Any], first: int) -> tuple[Array, Array, Array]:
        """The boards, the racks, and each one's `exchange_bag`. Messages count from `first`."""
        texts = [p if isinstance(p, str) else _as_cgp(p) for p in positions]
        boards, racks, operations = read_plain(self._index.game, texts)
        operations[_overdrawn(self._index.game, boards)] = UNREAD  # it may be refused
        seen = {"": self._index.game.exchange_bag}  # by the text of the operations
        rows, read, exchange_bags = [], [], []
        for row, (text, start) in enumerate(zip(texts, operations.tolist(), strict=True)):
            if start == UNREAD or text[start:] not in seen:  # new operations may need a notice
                position, rack = self._read_one(positions[row], first + row)
                rows.append(row)
                read.append((position.tiles, rack.tiles))
                exchange_bags.append(position.exchange_bag)
                if start != UNREAD:
                    seen[text[start:]] = position.exchange_bag
            else:
                exchange_bags.append(seen[text[start:]])
        if rows:
            tiles, held = zip(*read, strict=True)
            boards[rows], racks[rows] = as_boards(boards.shape[1], tiles), as_supplies(held)
        return boards, racks, np.array(exchange_bags, np.int64)

    def remark(self) -> None:
        shown, _ = self._remarks.sift()
        for text, first, _times in shown:
            notice(f"Position {first}: {text}")

    def _read_one(self, position: Any, number: int) -> tuple[Position, Rack]:
        try:
            board, rack = _board_and_rack(position)
            read = self._read_board(board)
            read.position.require_scorable()
            held = require_playable(Rack.read(self._index.game, rack or read.rack), True)
        except BoardspaceError as error:
            raise BoardspaceError(f"Position {number}: {error}") from error
        for remark in read.notices:
            self._remarks.add(remark, number)
        return read.position, held

    def _read_board(self, board: str | Path | Board) -> BoardText:
        if isinstance(board, Board):
            is_ours = board.position.game == self._index.game
            return BoardText(board.position) if is_ours else self._reader.read(as_cgp(board))
        if isinstance(board, Path) or board[-4:].lower() == ".gcg":
            return read_file(self._index, Path(board))
        return self._reader.read(board)


def _overdrawn(game: Game, boards: Array) -> Array:
    """Whether each board has more of some letter than the bag holds."""
    squares = boards.reshape(len(boards), game.side**2).view(np.uint8)
    real = np.flatnonzero(squares < len(game.counts))
    codes = real // game.side**2 * len(game.counts) + squares.ravel()[real]
    counts = np.bincount(codes, minlength=len(boards) * len(game.counts))
    return np.any(counts.reshape(len(boards), len(game.counts)) > game.counts, axis=1)


def _as_cgp(position: Any) -> str:
    """Where a board and a rack plainly make one; otherwise nothing."""
    match position:
        case [str() as board, str() as rack] if " " not in board and "/" not in rack:
            return f"{board} {rack}/"
    return ""


def _board_and_rack(position: Any) -> tuple[str | Path | Board, str]:
    """A row of a column of structs comes as a dictionary."""
    if isinstance(position, str | Path):
        return position, ""
    match [position.get("board"), position.get("rack")] if isinstance(position, dict) else position:
        case np.ndarray():
            return _board_and_rack(position.tolist())
        case [str() | Path() | Board() as board, str() | None as rack]:
            return board, rack or ""
    raise BoardspaceError(f"{position!r:.60} is not CGP with a rack, or a board and a rack.")
