"""A database that holds the tables of one run, or of all."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from boardspace.errors import BoardspaceError
from boardspace.game.gamefile import GameLike
from boardspace.lexicon.source import LexiconLike
from boardspace.query.results import fetch_table
from boardspace.query.runs import WRITERS, announce_run, choose_run, stacked_sources, table_sources
from boardspace.tables.views import (
    create_views,
    open_database,
)
from boardspace.tasks.stopping import stoppable

if TYPE_CHECKING:
    import pyarrow as pa

_LIST_TABLES = """
    SELECT table_name AS "table", string_agg(column_name, ', ' ORDER BY column_index) AS columns
    FROM duckdb_columns() WHERE NOT internal GROUP BY ALL ORDER BY ALL
"""


def sql(
    query: str | None = None,
    *,
    lexicon: LexiconLike = None,
    game: GameLike = None,
    output: str | Path = "output",
    all_runs: bool = False,
) -> "pa.Table":
    """Query a run's tables with DuckDB; without a query, list them with their columns.

    With neither lexicon nor game, the only run is taken if there is just one. `all_runs` stacks
    the tables of every run, with `lexicon` and `game` columns.
    """
    with open_tables(lexicon, game, output, all_runs) as database:
        return fetch_table(database, statement(query))


def statement(query: str | None) -> str:
    return query if query and query.strip(" \n;") else _LIST_TABLES


def add_views(database: duckdb.DuckDBPyConnection, sources: dict[str, str]) -> None:
    stoppable(lambda: database.execute(create_views(sources)), database.interrupt)


@contextmanager
def open_tables(
    lexicon: LexiconLike, game: GameLike, output: str | Path, all_runs: bool = False
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database with a view of each table. Whatever DuckDB refuses becomes a message."""
    folder = Path(output).expanduser()
    with open_database() as database:
        if all_runs:
            sources = stacked_sources(database, folder)
        else:
            announce_run(run := choose_run(folder, lexicon, game))
            sources = table_sources(database, run)
        try:
            add_views(database, sources)
            yield database
        except duckdb.Error as error:
            missing = re.search(r'Table with name "?(\w+)"? does not exist', str(error))
            if missing and (writer := WRITERS.get(table := missing[1].lower())):
                raise BoardspaceError(
                    f"This run has no table `{table}` yet. `{writer}` writes it."
                ) from error
            raise BoardspaceError(
                f"The query failed: {str(error).strip()}\nThe tables are {', '.join(sources)}; "
                "`sql` without a query lists their columns."
            ) from error
