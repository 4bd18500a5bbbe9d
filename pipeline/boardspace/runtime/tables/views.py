"""DuckDB views over Parquet files."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from boardspace.runtime.tables.stamps import STAMP_KEY, Stamp, parse_stamp

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


class Views(NamedTuple):
    """By table. One that is damaged has no query, so that nothing answers from part of it."""

    queries: dict[str, str]
    damaged: dict[str, str]  # what is wrong, and how to mend it


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def quoted_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def path_literal(path: Path) -> str:
    """A path that DuckDB takes as it is, and not as a pattern."""
    return literal(re.sub(r"[*?\[]", r"[\g<0>]", path.resolve().as_posix()))


def path_literals(folder: Path, names: Iterable[str]) -> list[str]:
    """The same for many files of a folder, whose names hold no quote or pattern."""
    opened = path_literal(folder).removesuffix("'")
    return [f"{opened}/{name}'" for name in names]


def parquet_source(*paths: Path) -> str:
    files = ",\n    ".join(map(path_literal, paths))
    return f"SELECT * FROM read_parquet([{files}], hive_partitioning = false)"


def create_views(sources: Mapping[str, str]) -> str:
    """A script that makes a view of each named query."""
    return "".join(
        f"CREATE OR REPLACE VIEW {quoted_name(name)} AS {sql};\n" for name, sql in sources.items()
    )


def open_database() -> "DuckDBPyConnection":
    """An empty database in memory that never reaches for the network."""
    import duckdb

    database = duckdb.connect(config={"autoinstall_known_extensions": False})
    database.execute("SET enable_progress_bar = false; SET python_enable_replacements = false")
    return database


def query_stamp(database: "DuckDBPyConnection", path: Path) -> Stamp:
    """As `parquet.read_stamp`, for commands that have DuckDB loaded and do not need PyArrow."""
    import duckdb

    query = f"SELECT value FROM parquet_kv_metadata({path_literal(path)}) WHERE key = '{STAMP_KEY}'"
    try:
        rows = database.execute(query).fetchall()  # an unfinished result can fail the next query
    except duckdb.Error:
        return {}
    return parse_stamp(rows[0][0], path) if rows else {}
