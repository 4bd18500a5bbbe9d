"""How a run's tables were made, and the commands that make them again."""

import re
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from boardspace.formats.game_file import shipped_games
from boardspace.formats.wordlist.lexicon import (
    ENABLE_SHA256,
    SHIPPED,
    Lexicon,
    lexicon_path,
    unusual_options,
)
from boardspace.runtime.disk.cache import file_digest
from boardspace.runtime.shell_options import shell_options
from boardspace.runtime.tables.runs import Run
from boardspace.runtime.tables.stamps import Stamp
from boardspace.runtime.tables.views import query_stamp


class Making(NamedTuple):
    seed: str
    effort: str
    version: str | None  # of boardspace
    command: str | None  # None if only Python can give its words, or its seed


def estimate_options(database: DuckDBPyConnection) -> dict[str, object]:
    """The `effort` and the `seed`; neither for a table from before they were recorded."""
    if "seed" not in database.sql("FROM estimates").columns:
        return {}
    rows = database.execute("SELECT effort, seed FROM estimates LIMIT 1").fetchall()
    return {"effort": str(rows[0][0]).removesuffix(".0"), "seed": rows[0][1]} if rows else {}


def estimate_making(database: DuckDBPyConnection, run: Run) -> Making | None:
    if not (options := estimate_options(database)):
        return None
    seed, effort = str(options["seed"]), str(options["effort"])
    version = query_stamp(database, run.path("estimates")).get("version")
    files = run.description()["files"]
    if files["lexicon"].get("from_words") or not re.fullmatch(r"-?\d+", seed):
        return Making(seed, effort, version, None)
    return Making(seed, effort, version, run_command(run, "estimate", options))


def run_command(run: Run, name: str, options: dict[str, object]) -> str:
    """A command on the run's word list and game, as anyone who has those files would type it."""
    source = _source_options(run.description()["files"])
    return f"boardspace {name} {shell_options(source | options)}"


def _file_name(file: Stamp) -> str:
    """Without its folder, and never like the name of a shipped list or game."""
    path = Path(file["path"])
    return path.name if path.suffix else f"./{path.name}"


def _source_options(files: Stamp) -> dict[str, object]:
    lexicons = {file_digest(lexicon_path(Lexicon())): SHIPPED, ENABLE_SHA256: "enable"}
    games = {file_digest(path): name for name, path in shipped_games().items()}
    options: dict[str, object] = {
        role: names.get(files[role]["sha256"]) or _file_name(files[role])
        for role, names in (("lexicon", lexicons), ("game", games))
    }
    return options | unusual_options(files["lexicon"])
