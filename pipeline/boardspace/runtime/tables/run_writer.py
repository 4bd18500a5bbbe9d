"""`RunWriter`: which folder some files' tables go to, and keeping those tables up to date."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from boardspace.runtime.disk.cache import code_digest, digest
from boardspace.runtime.disk.files import atomic, locked
from boardspace.runtime.tables.origins import is_same_file, is_same_origin, origins_of, still_there
from boardspace.runtime.tables.receipts import inspect, write_receipt
from boardspace.runtime.tables.runs import Run, is_named_after, namesake, run_folders, store_folder
from boardspace.runtime.tables.stamps import FORMAT, Stamp, sealed
from boardspace.runtime.tables.views import create_views, parquet_source
from boardspace.runtime.tasks.job import Job

if TYPE_CHECKING:
    import pyarrow as pa

Stage = Callable[[], "pa.Table"]


class RunWriter:
    """The run of the files in a description. Its folder is settled while it holds the lock."""

    def __init__(self, output: Path, description: Stamp) -> None:
        self.output, self._description = output, description
        self._run = self._find()

    @property
    def folder(self) -> Path:
        return self._run.folder

    def path(self, table: str) -> Path:
        return self._run.path(table)

    @contextmanager
    def updating(
        self,
        stages: Mapping[str, Stage],
        code: str,
        *,
        force: bool | Callable[[], bool] = False,
        workers: int | None = None,
    ) -> Iterator[list[str]]:
        """Run the stages whose tables are out of date, and give their names.

        A table is up to date if it is whole, and came from the same inputs and the same source of
        the module `code`. New tables are written aside, and one rename then commits them all. No
        other run can replace them until the block ends. A function as `force` is asked under the
        lock, and then alone decides whether the stages run.
        """
        from boardspace.runtime.tables.parquet import write_table

        def write(folder: Path, name: str) -> None:
            with (path := folder / f"{name}.parquet").open("wb") as file:
                write_table(file, [stages[name]()], self._stamp(code))
            write_receipt(path)

        job = Job(workers)
        with self._locked():
            if callable(force):
                stale = list(stages) if force() else []
            else:
                stale = [name for name in stages if force or not self.is_up_to_date(name, code)]
            notes = self._notes(sorted({*self._own_tables(self._run), *stale}))
            if stale or not all(self._holds(name, data) for name, data in notes.items()):
                with atomic(self.folder / ".ready") as draft:
                    draft.mkdir()
                    if job.workers == 1:  # a long stage shows its own progress
                        for name in stale:
                            write(draft, name)
                    else:
                        job.results(write, draft, stale, "tables")
                    for name, data in notes.items():
                        (draft / name).write_bytes(data)
                self._run.finish_publishing()
            yield stale

    def is_up_to_date(self, table: str, code: str) -> bool:
        from boardspace.runtime.tables.parquet import read_stamp

        path = self.path(table)
        return read_stamp(path).get("key") == self._stamp(code)["key"] and inspect(path).whole

    def has(self, table: str) -> bool:
        """Whether the table is whole and of these inputs, whatever code made it."""
        return table in self._own_tables(self._run) and inspect(self.path(table)).whole

    def refresh(self) -> None:
        """Make sure that the run exists, with its description and its views up to date."""
        with self.updating({}, __name__):
            pass

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Other files of the same names may take the folder while this writer waits for it."""
        while True:
            with locked(self.folder):
                self._run.finish_publishing()
                if (found := self._find()) == self._run:
                    yield
                    return
            self._run = found

    def _find(self) -> Run:
        """The run of these inputs, or else of these files before an edit, or else a free folder."""
        lexicon, game = self._description["lexicon"], self._description["game"]
        namesakes = {
            run: made
            for run in run_folders(self.output)
            if is_named_after(run.lexicon, lexicon) and is_named_after(run.game, game)
            if (made := run.description())
        }
        alike = [
            r for r, made in namesakes.items() if made["inputs"] == self._description["inputs"]
        ]
        own = [run for run, made in namesakes.items() if self._may_replace(made)]
        if found := [run for run in own if run in alike] or own[-1:] or alike:
            return found[0]
        run, lexicons, games = Run(self.output, lexicon, game), 1, 1
        while not self._is_free(run):
            if run in namesakes and self._has_only_another_game(namesakes[run]["files"]):
                run = Run(self.output, run.lexicon, namesake(game, games := games + 1))
            else:
                run, games = Run(self.output, namesake(lexicon, lexicons := lexicons + 1), game), 1
        return run

    def _has_only_another_game(self, then: Stamp) -> bool:
        now = self._description["files"]
        same_game: bool = then["game"]["sha256"] == now["game"]["sha256"]
        return is_same_file(then["lexicon"], now["lexicon"]) and not same_game

    def _may_replace(self, made: Stamp) -> bool:
        """Whether a run came from these files, and from no others that still want it."""
        origins = origins_of(made)
        others = [o for o in origins if not is_same_origin(o, self._description["files"])]
        return len(others) < len(origins) and not still_there(others)

    def _is_free(self, run: Run) -> bool:
        """Where `run.json` is lost, the tables say whose the folder is."""
        if run.description():
            return False
        return not any(run.folder.glob("*.parquet")) or bool(self._own_tables(run))

    def _own_tables(self, run: Run) -> list[str]:
        from boardspace.runtime.tables.parquet import read_stamp

        paths, inputs = run.folder.glob("*.parquet"), self._description["inputs"]
        return [path.stem for path in paths if read_stamp(path).get("inputs") == inputs]

    def _stamp(self, code: str) -> Stamp:
        stamp = {key: self._description[key] for key in ("board_space", "inputs")}
        return stamp | {"key": digest(stamp, code_digest(code)), "has_receipt": True}

    def _notes(self, tables: list[str]) -> dict[str, bytes]:
        views = create_views({name: parquet_source(self.path(name)) for name in tables})
        stored = store_folder(self.output, self._description["board_space"]) / "views.sql"
        views += stored.read_bytes().decode(errors="replace") if stored.is_file() else ""
        return {
            "run.json": sealed(self._description | self._origins(), indent=1),
            "views.sql": f"-- boardspace format {FORMAT}\n{views}".encode(),
        }

    def _origins(self) -> Stamp:
        """These files, after any others that still give the same inputs."""
        made, own = self._run.description(), self._description["files"]
        alike = made.get("inputs") == self._description["inputs"]
        earlier = origins_of(made) if alike else []
        origins = [origin for origin in earlier if origin == own or still_there([origin])]
        first, *copies = origins if own in origins else [*origins, own]
        return {"files": first, "copies": copies} if copies else {"files": first}

    def _holds(self, name: str, data: bytes) -> bool:
        path = self.folder / name
        return path.is_file() and path.read_bytes() == data
