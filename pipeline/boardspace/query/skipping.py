"""Which numbered boards a scan must make, and in what batches.

The numbers are cut into *pieces*, within which no condition on `id`, on the opening or on a null
can change. The first board of a piece then stands for all of it.
"""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa

from boardspace.boards.ranges import Range
from boardspace.boards.rows import OPENING_COLUMNS, RowMaker
from boardspace.kernels.arrays import Array
from boardspace.query.filters import Term, holds
from boardspace.tables.columns import packed_texts

_RANGE_COST = 1 << 12  # a new range costs more than so many boards, so a shorter gap is filled
_FIRST_BATCH = 1 << 11


def wanted_ranges(maker: RowMaker, condition: Term | None) -> Array:
    """Rising rows of (first, stop), which hold every board that meets the condition."""
    firsts, size = maker.firsts, int(maker.firsts[-1])
    if condition is None or not size:
        return np.array([[0, size]])
    cuts, tables = [np.array([0, firsts[0], size])], {}
    for part in condition.parts():
        if part.columns == {"id"} and (steps := part.steps()) is not None:
            cuts.append(np.array([step for step in steps if 0 < step < size], np.int64))
            tables[id(part)] = _first_rows
        elif part.tests_for_null():
            tables[id(part)] = _nulls
        elif part.columns <= OPENING_COLUMNS:
            tables[id(part)] = _first_rows
    if any(p.columns & OPENING_COLUMNS and id(p) in tables for p in condition.parts()):
        cuts += np.arange(firsts[0]), firsts
    edges = np.sort(np.concatenate(cuts), kind="stable")
    starts = edges[:-1][edges[:-1] < edges[1:]]

    def judge(part: Term) -> Array:
        table: Callable[..., pa.RecordBatch] | None = tables.get(id(part))
        if table is None:
            return np.ones(len(starts), bool)
        return holds(part.expression, table(maker, starts, sorted({"id", *part.columns})))

    changes = np.diff(condition.may_hold(judge), prepend=False, append=False)
    return _joined(np.append(starts, size)[changes].reshape(-1, 2))


def _first_rows(maker: RowMaker, starts: Array, columns: list[str]) -> pa.RecordBatch:
    return maker.opening_rows(starts, columns).batch(columns)


def _nulls(maker: RowMaker, starts: Array, columns: list[str]) -> pa.RecordBatch:
    """Columns that have no values, but are null where the real ones are."""
    offsets, replied = np.zeros(len(starts) + 1, np.int32), starts >= maker.firsts[0]
    valid = (None if name in {"id", "board", *OPENING_COLUMNS} else replied for name in columns)
    return pa.record_batch([packed_texts(b"", offsets, rows) for rows in valid], names=columns)


def _joined(ranges: Array) -> Array:
    apart = np.flatnonzero(ranges[1:, 0] - ranges[:-1, 1] > _RANGE_COST)
    firsts, stops = ranges.T
    return np.column_stack([[*firsts[:1], *firsts[apart + 1]], [*stops[apart], *stops[-1:]]])


def batches_of(ranges: Array, firsts: Array, most: int) -> Iterator[list[Range]]:
    """Small at first, for a LIMIT. A batch ends with an opening if it can: each is listed whole."""
    batch: list[Range] = []
    room = size = min(_FIRST_BATCH, most)
    for first, stop in ranges.tolist():
        while first < stop:
            end = min(stop, first + room)
            if end < stop and end > firsts[0]:
                boundary = int(firsts[firsts.searchsorted(end, side="right") - 1])
                end = boundary if boundary > first + room // 4 else end
            batch.append((first, end))
            room -= end - first + _RANGE_COST
            first = end
            if room <= 0 or end < stop:
                yield batch
                batch, size = [], min(2 * size, most)
                room = size
    if batch:
        yield batch
