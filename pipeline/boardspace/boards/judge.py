"""The verdict on each board."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardspace.boards.numbering import Numbering
from boardspace.errors import BoardspaceError
from boardspace.game.board import shortage
from boardspace.game.notation import letters_of, square_name, write_tiles
from boardspace.game.positions import PositionReader
from boardspace.game.rules import Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import count_bits, first_run, lowest_bit, run_at
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.lexicon.index import Index
from boardspace.lexicon.trie import Trie, load_trie
from boardspace.moves.generator import as_boards
from boardspace.moves.inverse import (
    LINE,
    TAKEN,
    TILES,
    first_non_word,
    flip,
    is_connected,
    read_shape,
    split_line,
)
from boardspace.moves.reach import UNDECIDED, UNREACHABLE, Reach, find_plays, make_reach

BUDGET = 20_000_000
_CENTRE_EMPTY, _DISCONNECTED, _NOT_A_WORD = -3, -4, -5


class Verdict(NamedTuple):
    """What `check` says of a board. A legal one has `plays` that build it, and maybe an `id`."""

    line: int
    verdict: str
    detail: str | None = None
    plays: list[str] | None = None
    id: int | None = None


class Judge:
    """The buffers for one thread."""

    def __init__(self, index: Index, budget: int = BUDGET) -> None:
        index.game.require_board("have boards to check")
        self._index, self._budget = index, budget
        self._reader, self._trie = PositionReader(index.game), load_trie(index)
        self._reach = make_reach(index.game, 1 << 15)
        self._words = np.zeros((index.game.side**2 + 1, 3), np.int64)
        self._numbering: Numbering | None = None

    def verdict(self, line: int, text: str) -> Verdict:
        game = self._index.game
        try:
            marked = self._reader.read(text).squares
        except BoardspaceError as error:
            return Verdict(line, "malformed", str(error))
        squares, cause = letters_of(marked), shortage(game, marked)
        result = self._search(squares, 0 if cause else self._budget)
        if result == _CENTRE_EMPTY:
            return Verdict(
                line, "centre_empty", f"{square_name(game.centre, game.centre)} is empty"
            )
        if result in (_DISCONNECTED, _NOT_A_WORD):
            square, word = self._plays(squares, 1)[0].split()
            if result == _DISCONNECTED:
                return Verdict(
                    line, "disconnected", f"{word} at {square} is not joined to the centre"
                )
            return Verdict(line, "not_a_word", f"{word} at {square} is not a word")
        if cause:
            return Verdict(line, "too_many_tiles", cause)
        if result == UNREACHABLE:
            return Verdict(line, "unreachable", "no order of legal plays builds it")
        if result == UNDECIDED:
            return Verdict(line, "undecided", "the search ran out; a larger --budget may settle it")
        return Verdict(line, "legal", None, self._plays(squares, result), self._number(squares))

    def proof(self, squares: bytes) -> list[str]:
        """Plays that build a board without blanks; none if the search finds no way."""
        return self._plays(squares, max(self._search(squares, self._budget), 0))

    def _search(self, squares: bytes, budget: int) -> int:
        board = as_boards(self._index.game.side, [squares])[0]
        return _judge(self._reach, self._trie, board, budget, self._words)

    def _plays(self, squares: bytes, count: int) -> list[str]:
        return _write_words(self._index.game, squares, self._words[:count][::-1].tolist())

    def _number(self, squares: bytes) -> int | None:
        if self._reach.shape.state[TILES] > 2 * self._index.game.rack_size:
            return None
        self._numbering = self._numbering or Numbering(self._index)
        return self._numbering.number(squares)


def _write_words(game: Game, squares: bytes, words: Sequence[Sequence[int]]) -> list[str]:
    side, written = game.side, []
    for line, start, size in words:
        down = line >= side
        row, column, step = (start, line - side, side) if down else (line, start, 1)
        tiles = squares[row * side + column :: step][:size]
        written.append(f"{square_name(row, column, down)} {write_tiles(game, tiles)}")
    return written


@kernel
def _judge(reach: Reach, trie: Trie, board: Array, budget: int, words: Array) -> int:
    """The number of plays, or the fault. `words` gets the line, start and length of each."""
    shape, side = reach.shape, len(board)
    if board[side // 2, side // 2] < 0:
        return _CENTRE_EMPTY
    read_shape(shape, board, trie)
    if not is_connected(shape.filled[0], shape.reached):
        for row in range(side):
            apart = shape.filled[0, row + 1] ^ shape.reached[row + 1]
            if apart:
                _note(words[0], row, first_run(apart))
                return _DISCONNECTED
    if shape.state[TILES] == 1:
        _note(words[0], side // 2, 1 << side // 2)
        return _NOT_A_WORD
    for down in range(2):
        for line in range(side):
            run = first_non_word(shape, down, line, shape.filled[down, line + 1])
            if run:
                _note(words[0], down * side + line, run)
                return _NOT_A_WORD
    plays = find_plays(reach, budget)
    for i in range(plays):
        cursor = reach.cursors[i]
        down, line = split_line(shape, cursor[LINE])
        run = run_at(shape.filled[down, line + 1], lowest_bit(cursor[TAKEN]))
        _note(words[i], cursor[LINE], run)
        flip(shape, cursor, -1)
    for i in range(plays):
        flip(shape, reach.cursors[i], 1)
    return plays


@helper
def _note(word: Array, line: int, run: int) -> None:
    word[0], word[1], word[2] = line, lowest_bit(run), count_bits(run)
