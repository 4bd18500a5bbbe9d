"""A run's small tables, as CSV files that say how they were made."""

import csv
from decimal import Decimal
from pathlib import Path

from duckdb import DuckDBPyConnection

from boardspace.query.connection import add_views
from boardspace.query.run_views import run_views
from boardspace.runtime.disk.files import atomic
from boardspace.runtime.errors import BoardspaceError
from boardspace.runtime.tables.parquet import read_stamp
from boardspace.runtime.tables.runs import WRITERS, Run
from boardspace.runtime.tables.views import open_database
from boardspace.ui.report.provenance import estimate_options, run_command
from boardspace.ui.report.report_queries import Row, ask

ROOT = Path(__file__).parents[1]
RESULTS = ROOT / "data" / "results"
TABLES = "ladder", "totals", "sequences", "boards_by_tiles", "estimates", "left_out"
FORMAT = 1

_SPREADSHEET_LIMIT = 10**15  # a spreadsheet keeps 15 digits of a number
_MOST_TILES = "SELECT max(tiles) AS tiles FROM boards_by_tiles HAVING count(finished) = 0"


def export_run(run: Run, folder: Path) -> list[str]:
    """Write those of the `TABLES` that the run has, and give their names.

    A file that another command made is left alone, so that a quick count never replaces a long one.
    """
    with open_database() as database:
        sources, damaged = run_views(database, run)
        if causes := [damaged[table] for table in TABLES if table in damaged]:
            raise BoardspaceError("\n".join(causes))
        add_views(database, sources)
        found = {
            table: (rows, *_making(database, run, table))
            for table in TABLES
            if table in sources and (rows := ask(database, f"FROM {table}"))
        }
    written = []
    for table, (rows, command, version) in found.items():
        if _commands(path := folder / f"{table}.csv") <= {command}:
            write_result(path, rows, command, version)
            written.append(table)
    return written


def _commands(path: Path) -> set[str]:
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return {row["command"] for row in csv.DictReader(lines)}


def _making(database: DuckDBPyConnection, run: Run, table: str) -> tuple[str, str]:
    """The command and the version that made a table."""
    name = WRITERS[table]
    if not (version := read_stamp(run.path(table)).get("version")):
        raise BoardspaceError(f"{run.path(table)} records no version. Run `{name}` again.")
    return run_command(run, name, _options(database, name)), version


def _options(database: DuckDBPyConnection, command: str) -> dict[str, object]:
    """Those that gave its tables their rows. The count of a whole game has none."""
    if command == "estimate":
        return estimate_options(database)
    return next(iter(ask(database, _MOST_TILES)), {}) if command == "count" else {}


def write_result(path: Path, rows: list[Row], command: str, version: str) -> None:
    """A column with a count that a spreadsheet would round is given again, as text."""
    long = [name for name in rows[0] if any(_is_long(row[name]) for row in rows)]
    made = {"command": command, "version": version, "format": FORMAT}
    lines = [row | {f"{name}_text": _as_text(row[name]) for name in long} | made for row in rows]
    with atomic(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(lines[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(lines)


def _is_long(value: object) -> bool:
    return isinstance(value, int | Decimal) and value >= _SPREADSHEET_LIMIT


def _as_text(count: int | Decimal | None) -> str | None:
    """No reader takes this for a number, whatever its locale groups digits with."""
    return None if count is None else f"exactly {int(count):,}"
