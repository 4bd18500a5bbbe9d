"""Which run a query means, and the tables that it has stored."""

from collections import defaultdict
from pathlib import Path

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
    literal,
    parquet_source,
    query_stamp,
)

WRITERS = {
    **dict.fromkeys(("words", "openings", "placements", "ladder", "totals"), "count-openings"),
    **dict.fromkeys(("reply_words", "best_replies"), "count-replies"),
    **dict.fromkeys(("estimates", "left_out", "samples"), "estimate"),
    "sequences": "count-sequences",
    **{"racks": "solve-racks", "boards": "enumerate", "submissions": "submit"},
}


class NoRunError(BoardspaceError):
    """The output folder lacks the run that is meant."""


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


def _no_run(output: Path, runs: list[Run], wanted: str = "") -> NoRunError:
    if not runs:
        return NoRunError(
            f"There is no run in {output} yet. Make one with `boardspace count-openings` "
            f"(or `make count-openings`), or name another folder with {argument('output')}."
        )
    return NoRunError(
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
            writer = WRITERS.get(path.stem, "count-openings")
            notice(f"{path} is left out: it was made {cause}. `{writer}` writes it.")
    return sources | Store(run.output, made["board_space"]).sources()


def run_labels(run: Run) -> str:
    """The columns that tell stacked runs apart."""
    return f"{literal(run.lexicon)} AS lexicon, {literal(run.game)} AS game"


def stacked_sources(database: duckdb.DuckDBPyConnection, output: Path) -> dict[str, str]:
    parts = defaultdict(list)
    if not (runs := find_runs(output)):
        raise _no_run(output, runs)
    announce(f"All runs: {', '.join(f'{run.lexicon} with {run.game}' for run in runs)}.")
    for run in runs:
        for table, source in table_sources(database, run).items():
            parts[table].append(f"SELECT {run_labels(run)}, * FROM ({source})")
    return {table: " UNION ALL BY NAME ".join(queries) for table, queries in parts.items()}
