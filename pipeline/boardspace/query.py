"""SQL over the tables of one run, or of all."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from boardspace.boards.store import Store
from boardspace.disk.cache import file_digest
from boardspace.errors import BoardspaceError, argument
from boardspace.game.gamefile import GameLike, choose_game, game_path
from boardspace.lexicon.given import GivenWords
from boardspace.lexicon.source import Lexicon, LexiconLike, choose_lexicon, lexicon_name
from boardspace.notices import announce, notice
from boardspace.tables.runs import Run, find_runs
from boardspace.tables.views import (
    create_views,
    literal,
    open_database,
    parquet_source,
    query_stamp,
)
from boardspace.tasks.stopping import stoppable

if TYPE_CHECKING:
    import pyarrow as pa

_WRITERS = {
    **dict.fromkeys(("words", "openings", "placements", "ladder", "totals"), "count-openings"),
    **dict.fromkeys(("estimates", "samples"), "estimate"),
    **{"racks": "solve-racks", "boards": "enumerate", "submissions": "submit"},
}
# Arrow wraps a UHUGEINT, and has its own idea of a map, an interval or an infinite date.
_ARROW_TYPES = {
    *("tinyint", "smallint", "integer", "bigint", "hugeint", "decimal", "float", "double"),
    *("utinyint", "usmallint", "uinteger", "ubigint", "boolean", "varchar", "enum", "null"),
}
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
    with connect(lexicon, game, output, all_runs) as database:
        return fetch_table(database, statement(query))


def statement(query: str | None) -> str:
    return query if query and query.strip(" \n;") else _LIST_TABLES


def fetch_table(database: duckdb.DuckDBPyConnection, query: str) -> "pa.Table":
    """Run a query so that Ctrl-C stops it."""

    def fetch() -> "pa.Table":
        result = database.sql(query)
        # A statement such as COPY has no rows of its own.
        return (database.sql("SELECT 1 AS done") if result is None else result).to_arrow_table()

    return stoppable(fetch, database.interrupt)


def add_views(database: duckdb.DuckDBPyConnection, sources: dict[str, str]) -> None:
    stoppable(lambda: database.execute(create_views(sources)), database.interrupt)


def suits_arrow(result: duckdb.DuckDBPyConnection) -> bool:
    """Whether Arrow gives a pending result the values that DuckDB itself gives to Python."""

    def suits(kind: Any) -> bool:
        return suits(kind.children[0][1]) if kind.id == "list" else kind.id in _ARROW_TYPES

    return all(suits(column[1]) for column in result.description or [])


def remaining_batches(result: duckdb.DuckDBPyConnection, rows: int) -> Iterator["pa.RecordBatch"]:
    """The rows of a pending result that are not fetched yet, as the query makes them."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Arrow output on a DB-API result")
        reader: pa.RecordBatchReader = result.to_arrow_reader(rows)
    try:
        yield from reader
    except OSError as error:  # how Arrow passes on a query's failure
        raise duckdb.Error(str(error)) from error


@contextmanager
def connect(
    lexicon: LexiconLike, game: GameLike, output: str | Path, all_runs: bool = False
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database with a view of each table. Whatever DuckDB refuses becomes a message."""
    folder = Path(output).expanduser()
    with open_database() as database:
        if all_runs:
            sources = _stacked_sources(database, folder)
        else:
            announce_run(run := choose_run(folder, lexicon, game))
            sources = table_sources(database, run)
        try:
            add_views(database, sources)
            yield database
        except duckdb.Error as error:
            missing = re.search(r'Table with name "?(\w+)"? does not exist', str(error))
            if missing and (writer := _WRITERS.get(table := missing[1].lower())):
                raise BoardspaceError(
                    f"This run has no table `{table}` yet. `{writer}` writes it."
                ) from error
            raise BoardspaceError(
                f"The query failed: {str(error).strip()}\nThe tables are {', '.join(sources)}; "
                "`sql` without a query lists their columns."
            ) from error


def choose_run(output: Path, lexicon: LexiconLike, game: GameLike) -> Run:
    """The run that is meant, provided that the files named still hold what it was made from."""
    words, rules, runs = choose_lexicon(lexicon), choose_game(game), find_runs(output)
    run = Run(output, lexicon_name(words), game_path(rules).stem)
    if isinstance(words.source, str) and not Path(words.source).is_file():
        named = Run(output, words.source, run.game)  # a run's own name may hold a dot
        run = named if named in runs else run
    if len(runs) == 1 and words.source is None and rules is None:
        run = runs[0]
    if run not in runs:
        raise _no_run(output, runs, f" of the lexicon {run.lexicon} with the game {run.game}")
    _check_inputs(run, words, rules)
    return run


def announce_run(run: Run) -> None:
    runs = len(find_runs(run.output))
    choosers = f"{argument('lexicon')} and {argument('game')}"
    others = f" (one of {runs} runs; {choosers} choose)" if runs > 1 else ""
    announce(f"Lexicon {run.lexicon}, game {run.game}{others}.")


def run_choices(runs: list[Run]) -> str:
    """A line for each run, with the arguments that choose it."""
    return "".join(
        f"\n  {argument('lexicon', run.lexicon)} {argument('game', run.game)}" for run in runs
    )


def _no_run(output: Path, runs: list[Run], wanted: str = "") -> BoardspaceError:
    if not runs:
        return BoardspaceError(
            f"There is no run in {output} yet. Make one with `boardspace count-openings` "
            f"(or `make count-openings`), or name another folder with {argument('output')}."
        )
    return BoardspaceError(
        f"There is no run{wanted} in {output}. Give `count-openings` the same options, "
        f"or choose a run that exists:{run_choices(runs)}"
    )


def _check_inputs(run: Run, lexicon: Lexicon, game: GameLike) -> None:
    """Refuse a run if a file named now is not the one it was made from; else warn of a change."""
    files = run.description()["files"]
    if isinstance(words := lexicon.source, GivenWords):
        if words.checksum != files["lexicon"]["sha256"]:
            raise BoardspaceError(
                f"The tables in {run.folder} were made from other words of the name {words.name}. "
                "To replace them, give these words to the functions that wrote them, such as "
                "`count_openings`."
            )
        words.save()
    for role, name in (("lexicon", lexicon.source), ("game", game)):
        given = Path(name or "").expanduser()
        path = given if given.is_file() else Path(files[role]["path"])
        if path.is_file() and file_digest(path) != files[role]["sha256"]:
            message = (
                f"The tables in {run.folder} were not made from {path} as it is now, but from "
                f"{files[role]['path']} as it was. To replace them, give "
                f"{argument(role, str(path))} to the commands that wrote them, such as "
                "`count-openings`."
            )
            if given.is_file():
                raise BoardspaceError(message)
            notice(message)


def table_sources(database: duckdb.DuckDBPyConnection, run: Run) -> dict[str, str]:
    """The query behind each of a run's tables."""
    sources, made = {}, run.description()
    for path in sorted(run.folder.glob("*.parquet")):
        stamp = query_stamp(database, path)
        if stamp.get("inputs") == made["inputs"]:
            sources[path.stem] = parquet_source(path)
        else:
            cause = "from another word list or game" if stamp else "elsewhere, or is damaged"
            writer = _WRITERS.get(path.stem, "count-openings")
            notice(f"{path} is left out: it was made {cause}. `{writer}` writes it.")
    return sources | Store(run.output, made["board_space"]).sources()


def _stacked_sources(database: duckdb.DuckDBPyConnection, output: Path) -> dict[str, str]:
    parts = defaultdict(list)
    if not (runs := find_runs(output)):
        raise _no_run(output, runs)
    announce(f"All runs: {', '.join(f'{run.lexicon} with {run.game}' for run in runs)}.")
    for run in runs:
        labels = f"{literal(run.lexicon)} AS lexicon, {literal(run.game)} AS game"
        for table, source in table_sources(database, run).items():
            parts[table].append(f"SELECT {labels}, * FROM ({source})")
    return {table: " UNION ALL BY NAME ".join(queries) for table, queries in parts.items()}
