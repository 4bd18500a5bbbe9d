"""The rows of a count by tiles, whichever way it is made."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from boardspace.runtime.tables.columns import table_of_counts


class TileRow(NamedTuple):
    """The reachable boards of one size. Only the count of a whole game has the last two."""

    tiles: int
    boards: int
    sequences: int
    finished: int | None = None
    games: int | None = None


def tiles_table(rows: Sequence[TileRow]) -> pa.Table:
    columns = ([getattr(row, name) for row in rows] for name in TileRow._fields)
    return table_of_counts(TileRow._fields, columns)
