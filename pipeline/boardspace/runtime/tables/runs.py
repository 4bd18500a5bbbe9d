"""A run: the folder of tables for one lexicon and game."""

import re
from dataclasses import dataclass
from pathlib import Path

from boardspace.runtime.disk.files import locked
from boardspace.runtime.errors import argument
from boardspace.runtime.tables.migrations import with_reading_options
from boardspace.runtime.tables.stamps import Stamp, read_sealed

_SCORE_TABLES = "score_counts", "square_letters"
# The command that writes each table.
WRITERS = {
    **dict.fromkeys(("words", "openings", "placements", "ladder", "totals"), "count-openings"),
    **dict.fromkeys(("reply_words", "best_replies", "best_replies_down"), "count-replies"),
    **dict.fromkeys(_SCORE_TABLES, "count-replies"),
    **dict.fromkeys(("estimates", "left_out", "samples"), "estimate"),
    **{"sequences": "count-sequences", "boards_by_tiles": "count"},
    **{"racks": "solve-racks", "boards": "enumerate", "submissions": "submit"},
}
_OPTIONS = {**dict.fromkeys(_SCORE_TABLES, ("scores", True)), "boards_by_tiles": ("tiles", 7)}


def name_writer(table: str) -> str:
    """How a message names what writes one of the `WRITERS`' tables."""
    option = f" with {argument(*_OPTIONS[table])}" if table in _OPTIONS else ""
    return f"`{WRITERS[table]}`{option}"


@dataclass(frozen=True)
class Run:
    """The folder `<output>/<lexicon>/<game>`.

    `run.json` describes the run. Its `inputs` is a hash of the words and the whole game, and
    only the tables stamped with the same `inputs` belong to the run.
    """

    output: Path
    lexicon: str
    game: str

    @property
    def folder(self) -> Path:
        return self.output / self.lexicon / self.game

    def path(self, table: str) -> Path:
        return self.folder / f"{table}.parquet"

    def description(self) -> Stamp:
        """The contents of `run.json`; empty where that is missing or damaged."""
        if (self.folder / ".ready").exists():
            with locked(self.folder):
                self.finish_publishing()
        description = read_sealed(self.folder / "run.json")
        is_whole = description.keys() >= {"board_space", "inputs", "files"}
        return with_reading_options(description) if is_whole else {}

    def finish_publishing(self) -> None:
        """Move committed files into place. Whoever takes the lock next does it for a killed run."""
        ready = self.folder / ".ready"
        if ready.is_dir():
            for file in list(ready.iterdir()):
                file.replace(self.folder / file.name)
            ready.rmdir()


def namesake(stem: str, number: int) -> str:
    """The name of a folder for the second, the third or a later file of this stem."""
    return f"{stem}@{number}"


def is_named_after(folder: str, stem: str) -> bool:
    return re.fullmatch(rf"{re.escape(stem)}(@\d+)?", folder) is not None


def store_folder(output: Path, fingerprint: str) -> Path:
    return output / "_store" / fingerprint


def run_folders(output: Path) -> list[Run]:
    """Every folder that may hold a run."""
    return [Run(output, path.parent.name, path.name) for path in sorted(output.glob("*/*/"))]


def find_runs(output: Path) -> list[Run]:
    return [run for run in run_folders(output) if run.description()]


def damaged_runs(output: Path) -> list[Run]:
    """Those whose `run.json` is lost, or cannot be used."""
    runs = [run for run in run_folders(output) if run.folder != store_folder(output, run.game)]
    return [run for run in runs if not run.description() and (run.folder / "views.sql").exists()]
