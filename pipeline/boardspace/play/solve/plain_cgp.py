"""Reads many positions at once, where they are CGP of the plainest kind.

It accepts only rows of single characters and gaps, then a rack and its `/`. Anything else, and so
every error, is left to `PositionReader`.
"""

from typing import NamedTuple

import numpy as np

from boardspace.engine.supply import CODES
from boardspace.game.game import BLANK, LETTER, NO_TILE, Game
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array

UNREAD = -1
_SPACE, _SLASH, _ZERO, _NINE, _MINUS, _TILDE = map(ord, " /09-~")


class PlainPositions(NamedTuple):
    boards: Array
    racks: Array
    operations: Array  # where they start in each text, which may be its end; or UNREAD


class _CgpTexts(NamedTuple):
    characters: Array
    ends: Array
    codes: Array  # of each character, or NO_TILE; the last stands for all beyond it
    rack_size: int
    bare: int

    @helper
    def code(self, i: int) -> int:
        return self.codes[min(self.characters[i], len(self.codes) - 1)]


def read_plain(game: Game, texts: list[str], bare: bool = False) -> PlainPositions:
    """With `bare`, a text may also be a board alone."""
    labels = {ord(label): code for code, label in game.labels.items() if len(label) == 1}
    codes = np.full(max(labels) + 2, NO_TILE, np.int8)
    codes[list(labels)] = [game.codes[chr(point)] for point in labels]
    characters = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<i4")
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)))
    out = PlainPositions(
        boards=np.full((len(texts), game.side, game.side), -1, np.int8),
        racks=np.zeros((len(texts), CODES), np.int64),
        operations=np.empty(len(texts), np.int64),
    )
    _read(_CgpTexts(characters, ends, codes, game.rack_size, int(bare)), out)
    return out


@kernel
def _read(texts: _CgpTexts, out: PlainPositions) -> int:
    start = 0
    for number in range(len(texts.ends)):
        end = texts.ends[number]
        i = _read_board(texts, start, end, out.boards[number])
        if i != UNREAD and not (texts.bare and i == end):
            i = _read_rack(texts, i + 1, end, out.racks[number])
        i = UNREAD if i == UNREAD else _find_operations(texts, i, end)
        out.operations[number], start = UNREAD if i == UNREAD else i - start, end
    return 0


@helper
def _read_board(texts: _CgpTexts, start: int, end: int, board: Array) -> int:
    """Gives where the board stops: at a space, or at the end."""
    side, row, column, gap = len(board), 0, 0, 0
    for i in range(start, end + 1):
        character = texts.characters[i] if i < end else _SPACE
        if _ZERO + (gap == 0) <= character <= _NINE and gap < side:
            gap = 10 * gap + character - _ZERO
            continue
        column, gap, code = column + gap, 0, texts.code(i) if i < end else NO_TILE
        if code != NO_TILE and code != BLANK and column < side:
            board[row, column] = code
            column += 1
        elif column != side or character != (_SLASH if row < side - 1 else _SPACE):
            return UNREAD
        elif character == _SPACE:
            return i if side > 1 else UNREAD  # CGP is known by its slashes
        else:
            row, column = row + 1, 0
    return UNREAD


@helper
def _read_rack(texts: _CgpTexts, start: int, end: int, rack: Array) -> int:
    for i in range(start, min(end, start + texts.rack_size + 1)):
        if texts.characters[i] == _SLASH and i > start:
            return i + 1
        if texts.code(i) == NO_TILE:
            break
        rack[texts.code(i) & LETTER] += 1
    return UNREAD


@helper
def _find_operations(texts: _CgpTexts, start: int, end: int) -> int:
    """They follow the other racks, the scores and the count of scoreless turns."""
    found, past_racks = end, False
    for i in range(start, end):
        character = texts.characters[i]
        if not _SPACE <= character <= _TILDE and texts.code(i) == NO_TILE:
            return UNREAD
        past_racks |= character == _SPACE
        is_figure = character in (_SPACE, _MINUS) or _SLASH <= character <= _NINE
        if past_racks and not is_figure:
            found = min(found, i)
    return found
