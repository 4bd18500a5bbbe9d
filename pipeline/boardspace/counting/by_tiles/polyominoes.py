"""The shapes that a board of so many tiles can have."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from boardspace.counting.spans_of_runs import span_count
from boardspace.game.centre import stays_on_board
from boardspace.runtime.tasks.stopping import raise_if_stopped

Cell = tuple[int, int]  # a row and a column, from the corner of the shape
_ACROSS, _DOWN = (0, 1), (1, 0)


class ShapeRun(NamedTuple):
    squares: tuple[int, ...]  # in reading order
    first_span: int  # the spans of a shape are numbered run by run


class Polyomino(NamedTuple):
    """Connected squares, which are numbered in reading order."""

    cells: tuple[Cell, ...]

    def transposed(self) -> "Polyomino":
        return Polyomino(tuple(sorted((column, row) for row, column in self.cells)))

    def runs(self) -> list[ShapeRun]:
        numbers = {cell: number for number, cell in enumerate(self.cells)}
        runs, spans = [], 0
        for down, across in _ACROSS, _DOWN:
            for row, column in self.cells:
                if (row - down, column - across) not in numbers:
                    squares = []
                    while (row, column) in numbers:
                        squares.append(numbers[row, column])
                        row, column = row + down, column + across
                    if len(squares) > 1:
                        runs.append(ShapeRun(tuple(squares), spans))
                        spans += span_count(len(squares))
        return runs

    def centres(self, centre: int) -> int:
        """A bit for each square that can be the board's centre, with the shape on the board."""
        height, width = (max(places) + 1 for places in zip(*self.cells, strict=True))
        rows = [stays_on_board(height, row, centre) for row in range(height)]
        columns = [stays_on_board(width, column, centre) for column in range(width)]
        return sum(1 << n for n, (r, c) in enumerate(self.cells) if rows[r] and columns[c])

    def grown(self) -> Iterator["Polyomino"]:
        """Each shape that has one square more."""
        near = {
            (r + i, c + j) for r, c in self.cells for i, j in (_ACROSS, _DOWN, (0, -1), (-1, 0))
        }
        for row, column in near.difference(self.cells):
            cells = sorted([*self.cells, (row, column)])
            top, left = min(row, 0), min(column, 0)
            yield Polyomino(
                tuple([(r - top, c - left) for r, c in cells] if top or left else cells)
            )


@cache
def polyominoes(tiles: int) -> list[Polyomino]:
    """In order, and only the first of each shape and its transpose."""
    if tiles == 1:
        return [Polyomino(((0, 0),))]
    shapes: set[Polyomino] = set()
    for smaller in polyominoes(tiles - 1):
        raise_if_stopped()
        shapes.update(smaller.grown())
    return sorted({min(shape, shape.transposed()) for shape in shapes})
