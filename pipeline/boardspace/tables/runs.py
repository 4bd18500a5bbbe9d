"""A run: the folder of tables for one lexicon and game, and the stages that fill it."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from boardspace.disk.cache import code_digest, digest
from boardspace.disk.files import atomic, locked
from boardspace.notices import notice
from boardspace.tables.stamps import FORMAT, Stamp, parse_stamp
from boardspace.tables.views import create_views, parquet_source
from boardspace.tasks.running import run_tasks, worker_count

if TYPE_CHECKING:
    import pyarrow as pa

Stage = Callable[[], "pa.Table"]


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
        """The contents of `run.json`; empty where there is no run."""
        if (self.folder / ".ready").exists():
            with locked(self.folder):
                self._finish_publishing()
        path = self.folder / "run.json"
        return parse_stamp(path.read_bytes(), path) if path.is_file() else {}

    @contextmanager
    def updating(
        self,
        description: Stamp,
        stages: Mapping[str, Stage],
        code: str,
        *,
        force: bool = False,
        workers: int | None = None,
    ) -> Iterator[list[str]]:
        """Run the stages whose tables are out of date, and give their names.

        A table is up to date if it came from the same inputs and the same source of the module
        `code`. New tables are written aside, and one rename then commits them all. No other run
        can replace them until the block ends.
        """
        from boardspace.tables.parquet import read_stamp, write_table

        stamp = _stamp(description, code)

        def write(folder: Path, name: str) -> None:
            with (folder / f"{name}.parquet").open("wb") as file:
                write_table(file, [stages[name]()], stamp)

        workers = worker_count(workers)
        with locked(self.folder):
            self._finish_publishing()
            stamps = {path.stem: read_stamp(path) for path in self.folder.glob("*.parquet")}
            stale = [n for n in stages if force or stamps.get(n, {}).get("key") != stamp["key"]]
            kept = [n for n, found in stamps.items() if found.get("inputs") == stamp["inputs"]]
            self._mention_a_namesake(description)
            notes = self._notes(description, sorted({*kept, *stale}))
            if stale or not all(self._holds(name, text) for name, text in notes.items()):
                with atomic(self.folder / ".ready") as draft:
                    draft.mkdir()
                    if workers == 1:  # a long stage shows its own progress
                        for name in stale:
                            write(draft, name)
                    else:
                        list(run_tasks(write, draft, stale, label="tables", workers=workers))
                    for name, text in notes.items():
                        (draft / name).write_bytes(text.encode())
                self._finish_publishing()
            yield stale

    def is_up_to_date(self, table: str, description: Stamp, code: str) -> bool:
        """For a table that takes too long to be made while `updating` holds the lock."""
        from boardspace.tables.parquet import read_stamp

        if self.description().get("inputs") != description["inputs"]:
            return False
        return bool(read_stamp(self.path(table)).get("key") == _stamp(description, code)["key"])

    def refresh(self, description: Stamp) -> None:
        """Make sure that the run exists, with its description and its views up to date."""
        with self.updating(description, {}, __name__):
            pass

    def _mention_a_namesake(self, description: Stamp) -> None:
        old = self.description()
        for role, file in old.get("files", {}).items():
            new = description["files"][role]
            if old["inputs"] != description["inputs"] and file["path"] != new["path"]:
                notice(f"{self.folder} held a run of {file['path']}; {new['path']} replaces it.")

    def _notes(self, description: Stamp, tables: list[str]) -> dict[str, str]:
        views = create_views({name: parquet_source(self.path(name)) for name in tables})
        stored = store_folder(self.output, description["board_space"]) / "views.sql"
        views += stored.read_bytes().decode() if stored.is_file() else ""
        return {
            "run.json": json.dumps({"format": FORMAT, **description}, indent=1) + "\n",
            "views.sql": f"-- boardspace format {FORMAT}\n{views}",
        }

    def _holds(self, name: str, text: str) -> bool:
        path = self.folder / name
        return path.is_file() and path.read_bytes() == text.encode()

    def _finish_publishing(self) -> None:
        """Move committed files into place. Whoever comes next does it for a killed run."""
        ready = self.folder / ".ready"
        if ready.is_dir():
            for file in list(ready.iterdir()):
                file.replace(self.folder / file.name)
            ready.rmdir()


def _stamp(description: Stamp, code: str) -> Stamp:
    stamp = {key: description[key] for key in ("board_space", "inputs")}
    return stamp | {"key": digest(stamp, code_digest(code))}


def store_folder(output: Path, fingerprint: str) -> Path:
    return output / "_store" / fingerprint


def find_runs(output: Path) -> list[Run]:
    runs = [Run(output, path.parent.name, path.name) for path in sorted(output.glob("*/*/"))]
    return [run for run in runs if run.description()]
