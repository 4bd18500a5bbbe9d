"""Reading a position: as CGP, as one line with a character per square, as a grid or a drawing."""

import os
from functools import lru_cache
from typing import NamedTuple

from boardspace.errors import BoardspaceError
from boardspace.game.boardrows import RowReader
from boardspace.game.drawing import drawn_rows, is_drawing, without_colour
from boardspace.game.framed import framed_rows, rack_on_turn
from boardspace.game.notation import quoted
from boardspace.game.operations import NAMES, contradictions, read_operations
from boardspace.game.position import Position
from boardspace.game.rules import AS_BLANK, EMPTY, Game

MAX_LINE = 64 * 1024
_NOT_BLANKS = bytes([*range(AS_BLANK), EMPTY])


class BoardText(NamedTuple):
    """What a text says."""

    position: Position
    rack: str = ""  # of the player to move
    lexicon: str = ""  # as CGP's `lex` names it
    notices: tuple[str, ...] = ()  # what the user should know of how it was read


def names_empty(text: str) -> bool:
    return text.lower() == "empty"


def names_file(text: str) -> bool:
    """Whether text is meant as the path of a file, which may be missing, and not as a board."""
    exists = os.path.exists(text)  # noqa: PTH110 (Path fails on long text)
    return exists or text.lower().endswith((".txt", ".cgp", ".csv", ".gcg"))


class PositionReader:
    """Reads the positions of one game. `game_name` is the stem of its file."""

    def __init__(self, game: Game, game_name: str = "") -> None:
        self._game, self._game_name = game, game_name
        self._quotes = "".join(quote for quote in "\"'" if quote not in game.codes)
        self._capitals = {c - AS_BLANK for c in game.codes.values() if c >= AS_BLANK}
        self._grid = RowReader(game, gaps=False)
        # Positions of one game share most of their rows, and their operations.
        self._grid_row = lru_cache(4096)(self._grid.read)
        self._cgp_row = lru_cache(4096)(RowReader(game, gaps=True).read)
        self._operations = lru_cache(64)(self._read_operations)

    def read(self, text: str) -> BoardText:
        lines = [line.strip() for line in without_colour(text).splitlines() if line.strip()]
        if not lines:
            raise BoardspaceError("There is no text to read as a board.")
        if len(text) > MAX_LINE and max(map(len, lines)) > MAX_LINE:
            raise BoardspaceError("The board has a line longer than the limit of 64 KB.")
        if len(lines) > 1:
            return self._read_lines(lines)
        line = lines[0].strip(self._quotes)
        if "/" in line:
            return self._read_cgp(line.removeprefix("cgp "))
        if names_empty(line):
            return BoardText(Position.empty(self._game))
        return self._read_grid(self._split(line))

    def _read_lines(self, lines: list[str]) -> BoardText:
        game = self._game
        if rows := framed_rows(lines, game):
            return BoardText(self._position(rows), rack_on_turn(lines, game))
        if is_drawing(lines, game.side):
            position = self._position(drawn_rows(lines, game))
            return BoardText(position if self._has_capitals(position) else position.unmarked())
        return self._read_grid([line.strip(self._quotes) for line in lines])

    def _read_grid(self, rows: list[str]) -> BoardText:
        game, position = self._game, self._position(rows)
        if not self._has_capitals(position):
            return BoardText(position.unmarked())
        if len(position.tiles.translate(None, _NOT_BLANKS)) <= game.blanks:
            return BoardText(position)
        ignored = (
            f"The board has more lower-case letters than {game.name} has blanks ({game.blanks}), "
            "so case is ignored and no tile is taken as a blank."
        )
        return BoardText(position.unmarked(), notices=(ignored,))

    def _read_cgp(self, line: str) -> BoardText:
        board, racks, rest = [*line.split(None, 2), "", ""][:3]
        if racks in NAMES and ";" in rest:  # the fields between are left out
            racks, rest = "", f"{racks} {rest}"
        position = self._position(board.split("/"), gaps=True)
        operations = rest.lstrip("0123456789/+- \t\N{NO-BREAK SPACE}")
        return BoardText(position, racks.split("/")[0], *self._operations(operations))

    def _read_operations(self, text: str) -> tuple[str, tuple[str, ...]]:
        operations = read_operations(text)
        notices = tuple(contradictions(operations, self._game, self._game_name))
        return operations.get("lex", ""), notices

    def _split(self, line: str) -> list[str]:
        side = self._game.side
        cells = self._grid.cells(line, side**2, "The board")
        if len(cells) != side**2:
            raise BoardspaceError(
                f"{quoted(line)} is no board: it has {len(cells)} squares, not {side**2}. "
                "Give CGP, a character for each square, or a line for each row."
            )
        return [" ".join(cells[start : start + side]) for start in range(0, side**2, side)]

    def _position(self, rows: list[str], gaps: bool = False) -> Position:
        if len(rows) != (side := self._game.side):
            raise BoardspaceError(f"The board has {len(rows)} rows; {self._game.name} has {side}.")
        read = self._cgp_row if gaps else self._grid_row
        return Position(self._game, b"".join(map(read, range(side), rows)))

    def _has_capitals(self, position: Position) -> bool:
        """A tile that has no lower case is no capital."""
        return not self._capitals.isdisjoint(position.tiles)
