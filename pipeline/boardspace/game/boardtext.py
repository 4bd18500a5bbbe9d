"""Reading a position: as CGP, as one line with a character per square, as a grid or a drawing."""

import os
from functools import lru_cache
from typing import NamedTuple

from boardspace.errors import BoardspaceError
from boardspace.game.drawing import drawn_rows, is_drawing
from boardspace.game.notation import quoted, read_tile, tokens
from boardspace.game.position import Position
from boardspace.game.rules import BLANK, EMPTY, Game
from boardspace.game.squares import Square

MAX_LINE = 64 * 1024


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
    return exists or text.lower().endswith((".txt", ".cgp", ".csv"))


class PositionReader:
    """Reads the positions of one game."""

    def __init__(self, game: Game, game_name: str = "") -> None:
        self._game, self._game_name = game, game_name
        self._cells = {t: bytes([code]) for t, code in game.codes.items() if code != BLANK}
        self._cells["."] = bytes([EMPTY])
        self._with_gaps = self._cells | {str(n): bytes([EMPTY]) * n for n in range(game.side + 1)}
        self._row = lru_cache(4096)(self._read_row)  # positions of one game share most rows

    def read(self, text: str) -> BoardText:
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        if any(len(line) > MAX_LINE for line in lines):
            raise BoardspaceError("The board has a line longer than the limit of 64 KB.")
        if is_drawing(lines, self._game.side):
            rows = drawn_rows(lines)
            position = self._position(rows, gaps=False)
            return BoardText(position.unmarked() if "".join(rows).islower() else position)
        lines = [line.strip("\"'") for line in lines]
        if len(lines) == 1 and names_empty(lines[0]):
            return BoardText(Position.empty(self._game))
        if len(lines) != 1 or "/" not in lines[0]:
            rows = self._split(lines[0]) if len(lines) == 1 else lines
            return BoardText(self._position(rows, gaps=False).unmarked())
        board, racks, *rest = [*lines[0].removeprefix("cgp ").split(), "", ""]
        lexicon = rest[rest.index("lex") + 1].rstrip(";") if "lex" in rest else ""
        return BoardText(self._position(board.split("/"), gaps=True), racks.split("/")[0], lexicon)

    def _split(self, line: str) -> list[str]:
        side, cells = self._game.side, tokens(line)
        if len(cells) != side**2:
            raise BoardspaceError(
                f"{quoted(line)} is no board: it has {len(cells)} squares, not {side**2}. "
                "Give CGP, a character for each square, or a line for each row."
            )
        return [" ".join(cells[start : start + side]) for start in range(0, side**2, side)]

    def _position(self, rows: list[str], gaps: bool) -> Position:
        if len(rows) != (side := self._game.side):
            raise BoardspaceError(f"The board has {len(rows)} rows; {self._game.name} has {side}.")
        return Position(self._game, b"".join(map(self._row, range(side), rows, [gaps] * side)))

    def _read_row(self, row: int, text: str, gaps: bool) -> bytes:
        game, meanings, squares = self._game, self._with_gaps if gaps else self._cells, b""
        for token in tokens(text):
            if token not in meanings:
                if gaps and token.isdigit():
                    raise BoardspaceError(
                        f"Row {row + 1} of the board has a gap of {token[:9]} squares, and a row "
                        f"of {game.name} has {game.side}."
                    )
                square = Square(row, min(len(squares), game.side - 1)).name
                read_tile(game, token, f"square {square} of the board")
            squares += meanings[token]
        if len(squares) != game.side:
            raise BoardspaceError(
                f"Row {row + 1} of the board has {len(squares)} squares, not {game.side}."
            )
        return squares
