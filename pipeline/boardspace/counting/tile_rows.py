"""The rows of a count by tiles, whichever way it is made."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from boardspace.runtime.tables.columns import big_numbers


class TileRow(NamedTuple):
    """The reachable boards of one size. Only the count of a whole game has the last two."""

    tiles: int
    boards: int
    sequences: int
    finished: int | None = None
    games: int | None = None


def tiles_table(rows: Sequence[TileRow]) -> pa.Table:
    columns = {name: [getattr(row, name) for row in rows] for name in TileRow._fields}
    return pa.table(
        {
            name: pa.nulls(len(rows), pa.int64()) if None in counts else big_numbers(counts)
            for name, counts in columns.items()
        }
    )
