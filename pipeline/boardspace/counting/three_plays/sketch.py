"""A sketch: the squares of a few words, and every way to cover them in up to three plays.

This is where the rules are run on shapes. A sketch has no letters, so it takes every run for a
word. A history is real if the runs of its first two stages are words.
"""

from typing import Any, NamedTuple

import numpy as np

from boardspace.counting.spans_of_runs import is_play_on, is_run_of
from boardspace.game.centre import stays_on_board
from boardspace.game.game import Game
from boardspace.runtime.kernels.bits import count_bits, lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

ACROSS, DOWNWARD = 0, 1


class Box(NamedTuple):
    """The first and last rows and columns of a word."""

    top: int
    bottom: int
    left: int
    right: int


class _SketchSquare(Record):
    row: int
    column: int
    neighbours: int


class SketchSpan(Record):
    """Two or more neighbouring squares of a run. Sets of squares are bits."""

    squares: int
    ends: int  # the squares of its run that are just before and after it
    down: int
    line: int
    start: int
    stop: int


class SketchHistory(Record):
    plays: int
    opening: int  # its span; and that of the reply, or the same again if there is none
    reply: int
    first: int  # the squares after one play, and after two
    second: int


class _Drawn(Record):
    squares: int  # how many there are, as are the next two
    spans: int
    histories: int
    centres: int  # the squares that can be the centre, with the whole sketch on the board


class Sketch(NamedTuple):
    centre: int
    rack_size: int
    margin: int  # added to a row or a column in the grid
    grid: Array  # each square's bit, or 0
    squares: Array  # of _SketchSquare
    lines: Array  # (2, squares): each with its run ACROSS, and DOWNWARD
    spans: Array  # of SketchSpan
    histories: Array  # of SketchHistory
    drawn: _Drawn

    @helper
    def clear(self) -> None:
        for square in self.squares[: self.drawn.squares]:
            self.grid[self.margin + square.row, self.margin + square.column] = 0
        self.drawn.squares = 0

    @helper
    def draw(self, box: Box) -> int:
        """Returns its squares."""
        squares = 0
        for row in range(box.top, box.bottom + 1):
            for column in range(box.left, box.right + 1):
                if not self._at(ACROSS, row, column):
                    new = self.squares[self.drawn.squares]
                    new.row, new.column = row, column
                    self.grid[self.margin + row, self.margin + column] = 1 << self.drawn.squares
                    self.drawn.squares += 1
                squares |= self._at(ACROSS, row, column)
        return squares

    @helper
    def whole(self) -> int:
        return (1 << self.drawn.squares) - 1

    @helper
    def survey(self) -> None:
        """Find the runs, spans and centres of what is drawn."""
        self.drawn.spans, top, bottom, left, right = 0, 0, 0, 0, 0
        for square in self.squares[: self.drawn.squares]:
            top, bottom = min(top, square.row), max(bottom, square.row)
            left, right = min(left, square.column), max(right, square.column)
            square.neighbours = 0
            for down in ACROSS, DOWNWARD:
                line, place = (square.column, square.row) if down else (square.row, square.column)
                square.neighbours |= self._at(down, line, place - 1) | self._at(
                    down, line, place + 1
                )
                if not self._at(down, line, place - 1):
                    self._survey_run(down, line, place)
        self.drawn.centres = 0
        for number, square in enumerate(self.squares[: self.drawn.squares]):
            in_rows = stays_on_board(bottom + 1 - top, square.row - top, self.centre)
            in_columns = stays_on_board(right + 1 - left, square.column - left, self.centre)
            self.drawn.centres |= (in_rows & in_columns) << number

    @helper
    def in_one_run(self, squares: int) -> bool:
        across, down = self._left_by_first_runs(squares)
        return across == 0 or down == 0

    @helper
    def in_two_runs(self, squares: int) -> bool:
        across, down = self._left_by_first_runs(squares)
        return self.in_one_run(across) or self.in_one_run(down)

    @helper
    def _left_by_first_runs(self, squares: int) -> tuple[int, int]:
        """Those that are not in the first one's run across; and not in its run down."""
        first = lowest_bit(squares) if squares else 0
        return squares & ~self.lines[ACROSS, first], squares & ~self.lines[DOWNWARD, first]

    @helper
    def find_histories(self) -> None:
        """A reply of one tile that makes two words is listed under each."""
        self.drawn.histories, whole, spans = 0, self.whole(), self.spans[: self.drawn.spans]
        for opening in range(len(spans)):
            first = spans[opening].squares
            can_open = (first & self.drawn.centres) != 0 and count_bits(first) <= self.rack_size
            if not (can_open and self.in_two_runs(whole & ~first)):
                continue
            if first == whole:
                self._add(1, opening, opening)
            near = self._neighbours(first)
            for reply, word in enumerate(spans):
                rest = whole & ~(first | word.squares)
                is_play = is_play_on(word.squares, word.ends, first, near, self.rack_size)
                if is_play and count_bits(rest) <= self.rack_size and self.in_one_run(rest):
                    self._add(3 if rest else 2, opening, reply)

    @helper
    def _add(self, plays: int, opening: int, reply: int) -> None:
        new = self.histories[self.drawn.histories]
        new.plays, new.opening, new.reply = plays, opening, reply
        new.first = self.spans[opening].squares
        new.second = new.first | self.spans[reply].squares
        self.drawn.histories += 1

    @helper
    def _neighbours(self, squares: int) -> int:
        near = 0
        while squares:
            near |= self.squares[lowest_bit(squares)].neighbours
            squares = without_lowest(squares)
        return near

    @helper
    def _survey_run(self, down: int, line: int, first: int) -> None:
        run, stop = 0, first
        while self._at(down, line, stop):
            run, stop = run | self._at(down, line, stop), stop + 1
        for start in range(first, stop):
            squares = self._at(down, line, start)
            self.lines[down, lowest_bit(squares)] = run
            for last in range(start + 1, stop):
                squares |= self._at(down, line, last)
                new = self.spans[self.drawn.spans]
                new.squares, new.down, new.line, new.start, new.stop = (
                    squares,
                    down,
                    line,
                    start,
                    last + 1,
                )
                new.ends = self._at(down, line, start - 1) | self._at(down, line, last + 1)
                self.drawn.spans += 1

    @helper
    def _at(self, down: int, line: int, place: int) -> int:
        row, column = (place, line) if down else (line, place)
        return self.grid[self.margin + row, self.margin + column]


@helper
def is_needed(squares: Any, ends: Any, first: Any, second: Any) -> Any:
    """Whether a span that is not a whole run must be a word, for a history. Any may be an array."""
    return (squares == first) | is_run_of(squares, ends, second)


def make_sketch(game: Game) -> Sketch:
    """For up to three words of the game, which have 63 squares at most and cover square (0, 0)."""
    margin, spans = 2 * game.side + 1, 3 * (game.side + 1) ** 2 // 2 + 9
    return Sketch(
        game.centre,
        game.rack_size,
        margin,
        np.zeros((2 * margin + 1, 2 * margin + 1), np.int64),
        _SketchSquare.array(63),
        np.zeros((2, 63), np.int64),
        SketchSpan.array(spans),
        SketchHistory.mapped(spans**2),
        _Drawn.new(),
    )
