"""The table `boards_by_tiles`, which keeps the furthest count from the empty board.

Its `finished` and `games` are filled only when it has all of a whole game.
"""

from collections.abc import Iterable, Iterator

from boardspace.counting.tile_rows import TileRow, tiles_table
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
    """A table that says the same and more is left alone, whatever version made it."""
    new = tiles_table(rows)
    old = read_table(run.path(_TABLE)) if run.has(_TABLE) else new
    counts = ["tiles", "boards", "sequences"]
    agrees = old[: len(new)].select(counts).to_pylist() == new.select(counts).to_pylist()
    says_more = len(old) > len(new) or old["finished"].null_count < new["finished"].null_count
    stages = {} if agrees and says_more else {_TABLE: lambda: new}
    with run.updating(stages, "boardspace.counting.count", force=True, workers=1):
        pass
