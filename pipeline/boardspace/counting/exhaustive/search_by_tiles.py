"""The search that goes size by size.

Plays only add tiles, so once the smaller boards are expanded, a size has all its boards and all
their sequences.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from boardspace.counting.exhaustive.board_search import BoardSearch, pieces
from boardspace.counting.tile_rows import TileRow, tiles_table
from boardspace.game.finished import is_finished
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tables.columns import numbers
from boardspace.runtime.tasks.finished_rows import gather_rows


def search_by_tiles(search: BoardSearch, whole: bool) -> pa.Table:
    """A row for each size that has a board. The count of a `whole` game has its ends too."""

    def to_table(sizes: list[dict[int, TileRow]]) -> pa.Table:
        rows = sorted(row for size in sizes for row in size.items())
        table, groups = tiles_table([row for _, row in rows]), numbers([n for n, _ in rows])
        names = {name: column.take(groups) for name, column in search.first_plays.items()}
        return pa.table(names | dict(zip(table.column_names, table.columns, strict=True)))

    return gather_rows(rows_by_tiles(search, whole), to_table)


def rows_by_tiles(search: BoardSearch, whole: bool = False) -> Iterator[dict[int, TileRow]]:
    """Each size's rows by group, as soon as they are known."""
    search.expand(np.zeros(1, np.int64), "play 1")
    sizes = np.zeros(0, np.int16)
    for added in range(1, search.limits.added + 1):
        new = pieces(np.arange(len(sizes), len(search.boards)))
        sizes = np.concatenate([sizes, *(search.boards.sizes(p).astype(np.int16) for p in new)])
        level, tiles = np.flatnonzero(sizes == added), search.down + added
        if not len(level):
            continue
        if whole:
            yield _rows(tiles, _expand_and_judge(search, level, tiles))
        else:
            yield _rows(tiles, _boards_and_sequences(search, level))
            search.expand(level, _label(tiles))


def _expand_and_judge(search: BoardSearch, level: Array, tiles: int) -> Array:
    """The four counts of a size, for each group. Only its plays can tell which boards are stuck."""
    game, stuck = search.index.game, search.expand(level, _label(tiles))
    no_play_left = np.isin(level, stuck) | (tiles == game.most_tiles)
    finished = level[is_finished(tiles, game.bag_size, game.rack_size, no_play_left)]
    return np.vstack([_boards_and_sequences(search, rows) for rows in (level, finished)])


def _boards_and_sequences(search: BoardSearch, level: Array) -> Array:
    return search.sums(level, lambda rows: (np.ones_like(rows), search.boards.sequences(rows)))


def _rows(tiles: int, sums: Array) -> dict[int, TileRow]:
    return {group: TileRow(tiles, *row) for group, row in enumerate(sums.T.tolist()) if row[0]}


def _label(tiles: int) -> str:
    return f"plays on {tiles} tiles"
