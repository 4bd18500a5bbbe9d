"""Reading a position: as CGP, as one line with a character per square, or as a grid."""

import re
from typing import NamedTuple

from boardspace.errors import BoardspaceError
from boardspace.game.notation import letters_of, quoted, read_tile, square_name, tokens
from boardspace.game.rules import BLANK, EMPTY, Game

MAX_LINE = 64 * 1024
_ROW_END = b"\xfe"


class Position(NamedTuple):
    squares: bytes
    rack: str = ""  # of the player to move
    lexicon: str = ""  # as CGP's `lex` names it


class PositionReader:
    """Reads the positions of one game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        gaps = {str(n): bytes([EMPTY]) * n for n in range(1, game.side + 1)}
        self._plain = {t: bytes([code]) for t, code in game.codes.items() if code != BLANK}
        self._plain |= {".": bytes([EMPTY]), "/": _ROW_END}
        self._cgp = self._plain | gaps

    def read(self, text: str) -> Position:
        lines = [line.strip().strip("\"'") for line in text.splitlines() if line.strip()]
        if any(len(line.encode(errors="replace")) > MAX_LINE for line in lines):
            raise BoardspaceError("The board has a line longer than the limit of 64 KB.")
        if len(lines) != 1:
            return Position(letters_of(self._squares("/".join(lines), self._plain)))
        if "/" not in lines[0]:
            return Position(letters_of(self._line(lines[0])))
        board, racks, *rest = [*lines[0].removeprefix("cgp ").split(), "", ""]
        lexicon = re.search(r"(?:^|[ ;])lex ([^\s;]+)", " ".join(rest))
        squares = self._squares(board, self._cgp)
        return Position(squares, racks.split("/")[0], lexicon[1] if lexicon else "")

    def _line(self, line: str) -> bytes:
        side, cells = self._game.side, tokens(line)
        if len(cells) != side**2:
            raise BoardspaceError(
                f"{quoted(line)} is no board: it has {len(cells)} squares, and {self._game.name} "
                f"has {side**2}. Give CGP, a character for each square, or a line for each row."
            )
        rows = (" ".join(cells[start : start + side]) for start in range(0, side**2, side))
        return self._squares("/".join(rows), self._plain)

    def _squares(self, text: str, meanings: dict[str, bytes]) -> bytes:
        game, found = self._game, tokens(text)
        try:
            rows = b"".join(map(meanings.__getitem__, found)).split(_ROW_END)
        except KeyError as error:
            token = error.args[0]
            before = b"".join(meanings[t] for t in found[: found.index(token)]).split(_ROW_END)
            row, column = len(before) - 1, min(len(before[-1]), game.side - 1)
            if token.isdigit() and meanings is self._cgp:
                raise BoardspaceError(
                    f"Row {row + 1} of the board has a gap of {token[:9]} squares, and a row of "
                    f"{game.name} has {game.side}."
                ) from None
            read_tile(game, token, f"square {square_name(row, column)} of the board")
            raise
        if len(rows) != game.side:
            raise BoardspaceError(
                f"The board has {len(rows)} rows, and {game.name} has {game.side}."
            )
        for number, squares in enumerate(rows, 1):
            if len(squares) != game.side:
                raise BoardspaceError(
                    f"Row {number} of the board has {len(squares)} squares, not {game.side}."
                )
        return b"".join(rows)
