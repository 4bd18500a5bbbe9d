"""The table `boards_by_tiles`, which keeps the furthest count from the empty board.

Its `finished` and `games` are filled only when it has all of a whole game.
"""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from boardspace.counting.tile_rows import TileRow, tiles_table
from boardspace.runtime.notices import notice
from boardspace.runtime.tables.parquet import read_table
from boardspace.runtime.tables.run_writer import RunWriter

_TABLE = "boards_by_tiles"


def storing(rows: Iterable[TileRow], run: RunWriter) -> Iterator[TileRow]:
    """The same rows. Each is stored before it is given."""
    so_far: list[TileRow] = []
    for row in rows:
        so_far.append(row)
        _store([row._replace(finished=None, games=None) for row in so_far], run)
        yield row
    _store(so_far, run)


def _store(rows: list[TileRow], run: RunWriter) -> None:
    new = tiles_table(rows)

    def is_news() -> bool:
        """A table that says the same and more is left alone, whatever version made it."""
        if not run.has(_TABLE):
            return True
        old = read_table(run.path(_TABLE))
        for before, now in zip(_counts(old), _counts(new), strict=False):
            if before != now:
                notice(
                    f"{run.path(_TABLE)} is replaced: it had {before}, but this count has {now}."
                )
                return True
        return _extent(new) >= _extent(old)

    with run.updating({_TABLE: lambda: new}, "boardspace.counting.count", force=is_news, workers=1):
        pass


def _counts(table: pa.Table) -> list[dict[str, int]]:
    return table.select(["tiles", "boards", "sequences"]).to_pylist()


def _extent(table: pa.Table) -> tuple[int, bool]:
    """Its rows, and whether they are of a whole game."""
    return len(table), table["finished"].null_count == 0
