"""Blocks: the linked weights that one meeting can need, as a product of two thin matrices.

A block has a row for each shape of partner and a column for each shape of third, but a rank of
about 8. So each shape gets a few *lanes*, and a pair's weight is the dot product of its lanes.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.shapes import ABOVE, BELOW, BESIDE, DOWN, IN_LINE, Shapes
from boardspace.game.squares import Numbers
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.lanes import ROW, aligned, as_rows
from boardspace.runtime.kernels.records import Array, Record

CASES = "apart", "corner", "stack", "rung", "extension"
APART, CORNER, STACK, RUNG, EXTENSION = range(len(CASES))
MEASURES = "sequences", "boards"  # each has its own weights, and every sum makes both at once
SEQUENCES, BOARDS = range(len(MEASURES))


class _WeightBlock(Record):
    rounds: int  # a block of higher rank is summed in several, and one of 0s in none
    start: int  # shape s has the row start + round × shapes + s
    shapes: int
    largest: int  # of its numbers, without the sign


class Factors(NamedTuple):
    """The partners' matrices, or the thirds'."""

    blocks: Array  # (cases, 2, numbers) of _WeightBlock; the 2 is ABOVE and BELOW
    lanes: Array  # (rows, measures) of ROW


@helper
def stack_number(length: int, first: Numbers, last: Numbers) -> Numbers:
    return first * length + last


@helper
def rung_number(column: int) -> int:
    """The first rung is in column -1, where it hooks the hub."""
    return column + 1


def factor_blocks(linked: Array, length: int, partners: Shapes, thirds: Shapes) -> list[Factors]:
    """For the partners, and for the thirds. `linked` has a matrix for each measure."""
    numbers = max(length * length, length + 2, int(np.count_nonzero(thirds.kind == IN_LINE)))
    blocks = _WeightBlock.array(2, len(CASES), 2, numbers)
    lanes: list[list[Array]] = [[np.zeros((0, len(MEASURES)), ROW)] for _ in blocks]
    used = [0, 0]
    for name, *masks in _blocks(length, partners, thirds) if linked.any() else ():
        shapes = [np.flatnonzero(mask) for mask in masks]
        if not (weights := linked[:, shapes[0][:, None], shapes[1]]).any():
            continue
        for side, factor in enumerate(_factor(weights)):
            first, rounds = shapes[side][0], len(factor)
            rows = np.zeros((rounds, shapes[side][-1] + 1 - first, len(MEASURES)), ROW)
            rows[:, shapes[side] - first] = factor
            largest = np.abs(rows["lanes"]).max()
            blocks[side][name] = rounds, used[side] - first, rows.shape[1], largest
            lanes[side].append(rows.reshape(-1, len(MEASURES)))
            used[side] += len(lanes[side][-1])
    return [Factors(blocks[side], aligned(np.concatenate(lanes[side]))) for side in (0, 1)]


def _blocks(
    length: int, partners: Shapes, thirds: Shapes
) -> Iterator[tuple[tuple[int, int, int], Array, Array]]:
    """Each block's case, row and number; and which shapes of partner and of third it has."""

    def beside(shapes: Shapes, row: int) -> Array:
        return (shapes.kind == BESIDE) & (shapes.top == (-1 if row == ABOVE else 1))

    def down(shapes: Shapes, column: int) -> Array:
        return (shapes.kind == DOWN) & (shapes.left == column)

    firsts, lasts = np.maximum(thirds.left, 0), np.minimum(thirds.right, length - 1)
    spans = np.where(firsts <= lasts, stack_number(length, firsts.astype(int), lasts), -1)
    for row, opposite in (ABOVE, BELOW), (BELOW, ABOVE):
        for column in range(length):
            yield (
                (CORNER, row, column),
                down(partners, column),
                beside(thirds, row) & (thirds.is_plain > 0),
            )
        for span in set(spans[spans >= 0].tolist()):
            in_span = beside(thirds, opposite) & (spans == span)
            yield (STACK, row, span), beside(partners, row), in_span
        for column in range(-1, length + 1):
            yield (
                (RUNG, row, rung_number(column)),
                beside(partners, row),
                down(thirds, column) & (thirds.hooks_rest == 0),
            )
        for form in np.flatnonzero(thirds.kind == IN_LINE).tolist():
            yield (EXTENSION, row, form), beside(partners, row), np.arange(form + 1) == form


def _factor(weights: Array) -> list[Array]:
    """For each measure, integer matrices A and B with weights = A @ B.T.

    A and B are each (rounds, shapes, measures) of ROW.
    """
    products = [list(_outer_products(matrix)) for matrix in weights]
    rank = max(map(len, products))
    factors = [np.zeros((len(MEASURES), shapes, rank), int) for shapes in weights.shape[1:]]
    for measure, of_measure in enumerate(products):
        for lane, (left, right) in enumerate(of_measure):
            factors[0][measure, :, lane], factors[1][measure, :, lane] = left, right
    return [as_rows(factor).T for factor in factors]


def _outer_products(matrix: Array) -> Iterator[tuple[Array, Array]]:
    """Each takes the row of the smallest entry out of all the rows, as far as it goes."""
    rest = matrix.astype(np.int64)
    while (entries := np.flatnonzero(rest)).size:
        row, column = divmod(entries[np.abs(rest.flat[entries]).argmin()], rest.shape[1])
        left, right = rest[:, column] // rest[row, column], rest[row].copy()
        rest -= np.outer(left, right)
        yield left, right
