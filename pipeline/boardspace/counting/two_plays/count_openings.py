"""`count_openings`: the boards after two plays, and their tables."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from boardspace.counting.two_plays.opening_tables import OpeningTables
from boardspace.counting.two_plays.rehearse_tally import rehearse_tally
from boardspace.engine.index.open_index import Source, open_index
from boardspace.engine.index.open_run import open_run
from boardspace.formats.game_file import GameLike
from boardspace.runtime.kernels.rehearsal import rehearsing
from boardspace.runtime.tables.parquet import read_table


@dataclass(frozen=True)
class OpeningCount:
    """The result of `count_openings`."""

    boards: int  # the distinct boards after exactly two plays
    ladder: pa.Table
    totals: pa.Table
    folder: Path  # where the run's Parquet files are
    written: tuple[str, ...]  # the tables that were out of date


def count_openings(
    *,
    lexicon: Source = None,
    game: GameLike = None,
    output: str | Path = "output",
    force: bool = False,
    workers: int | None = None,
) -> OpeningCount:
    """Count every board after two plays, and write the tables that are out of date.

    They are `words`, `openings`, `placements`, `ladder` and `totals`; `force` writes them all.
    """
    index = open_index(lexicon, game)
    index.game.require_board("have openings to count")
    run, tables = open_run(index, output), OpeningTables(index, workers)
    with rehearsing(rehearse_tally, workers):
        if force or not run.path("totals").exists():
            tables.prepare()  # so that a refusal comes before any folder is made
        with run.updating(tables.stages(), __name__, force=force, workers=workers) as stale:
            ladder, totals = read_table(run.path("ladder")), read_table(run.path("totals"))
    return OpeningCount(totals["boards"][1].as_py(), ladder, totals, run.folder, tuple(stale))
