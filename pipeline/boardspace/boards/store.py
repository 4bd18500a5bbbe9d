"""The store: users' enumerated and submitted boards, kept by board space and never expired.

Its Parquet files never change. One counts as stored only once a receipt beside it records its
checksum, and only while it still matches.
"""

import math
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from boardspace.boards.ranges import Range, merged, on_grid, without
from boardspace.boards.receipts import (
    Stored,
    inspect,
    looks_whole,
    size_and_time,
    write_with_receipt,
)
from boardspace.boards.shelves import Shelf, chunk_name, chunk_names, span_of
from boardspace.disk.files import locked
from boardspace.game.squares import name_in_sql
from boardspace.notices import notice
from boardspace.tables.runs import store_folder
from boardspace.tables.views import parquet_source, path_literals

CHUNK = 1 << 22  # no file of boards crosses a multiple of this number
_SHELF = 256 * CHUNK  # the numbers in one folder
_BRANCHES = 128  # of the view `boards`; each costs DuckDB a little time in every query
CHUNK_COLUMNS = {
    "id": "int64",
    "first_square": "int16",
    "first_word": "int32",
    "second_square": "int16",
    "second_word": "int32",
}
_NO_BOARDS = """SELECT 0::BIGINT AS id, '' AS first_square, '' AS first_word,
    '' AS second_square, '' AS second_word WHERE false"""
_NO_SUBMISSIONS = (
    "SELECT '' AS board, 0::BIGINT AS tiles, 0::BIGINT AS id, '' AS source WHERE false"
)


@dataclass
class Store:
    """One call's access to it. Whoever changes it holds `locked(store.folder)`."""

    output: Path
    fingerprint: str
    changed: bool = False  # by this call
    is_reachable: bool = False  # this call has seen to its words, and to a run that leads to it
    _shelves: dict[Path, Shelf] = field(default_factory=dict)
    _left_as: dict[Path, object] = field(default_factory=dict)  # each shelf, after the last turn
    _writer: bytes = field(default_factory=lambda: uuid.uuid4().bytes)

    @property
    def folder(self) -> Path:
        return store_folder(self.output, self.fingerprint)

    @property
    def words_path(self) -> Path:
        return self.folder / "words.parquet"

    def has_words(self) -> bool:
        return inspect(self.words_path, thorough=True).whole

    def chunk_path(self, ranges: list[Range]) -> Path:
        span = ranges[0][0], ranges[-1][1]
        return self._shelf_folder(span[0]) / f"{chunk_name(span)}.parquet"

    def held(self, span: Range) -> list[Range]:
        """The stored ranges that meet a span, by their checksums. Damaged chunks are named."""
        ranges: list[Range] = []
        for part in on_grid([span], _SHELF):
            shelf = Shelf(self._shelf_folder(part[0]))
            ranges += shelf.held(part)
            for path in shelf.unusable(part):
                if path.with_suffix(".json").exists():
                    _name_damaged(path)
        return merged(ranges)

    @contextmanager
    def claiming(self, ranges: list[Range]) -> Iterator[list[Range]]:
        """Take the lock, and give those of one cell's numbers that the block is to `add`.

        The shelf is listed again only if someone else may have written since this call did.
        """
        span, folder = (ranges[0][0], ranges[-1][1]), self._shelf_folder(ranges[0][0])
        with locked(self.folder):
            last_writer = self.folder / ".writer"
            if not last_writer.is_file() or last_writer.read_bytes() != self._writer:
                self._shelves.clear()
                last_writer.write_bytes(self._writer)
            shelf = self._shelves.pop(folder, None)
            if not shelf or self._left_as[folder] != size_and_time(folder):
                shelf = Shelf(folder)
            if new := without(ranges, shelf.held(span)):
                shelf.discard_unusable(span)
            yield new
            shelf.hold(ranges)
            self._shelves[folder], self._left_as[folder] = shelf, size_and_time(folder)

    def submissions(self, thorough: bool = False) -> list[Stored]:
        receipts = sorted(self.folder.glob("submissions/[0-9]*.json"))
        return [inspect(receipt.with_suffix(".parquet"), thorough) for receipt in receipts]

    def add(self, path: Path, data: bytes, ranges: list[Range]) -> None:
        """Write a file and then its receipt. Drafts are made in the store's own folder."""
        self.changed = True
        write_with_receipt(path, data, ranges, self.folder)

    def sources(self, quiet: bool = False) -> dict[str, str]:
        """The queries behind `boards` and `submissions`; none until the store is made."""
        if not self.words_path.with_suffix(".json").exists():
            return {}
        sources = {"boards": _NO_BOARDS, "submissions": _NO_SUBMISSIONS}
        has_words = list(whole([inspect(self.words_path, thorough=False)], quiet))
        if has_words and (chunks := sorted(self._whole_chunks(quiet))):
            words = f"({parquet_source(self.words_path)})"
            sources["boards"] = f"""SELECT id,
    {name_in_sql("first_square")} AS first_square, a.word AS first_word,
    {name_in_sql("second_square")} AS second_square, b.word AS second_word
FROM ({_chunk_source(chunks)}) AS chunks
LEFT JOIN {words} AS a ON a.number = chunks.first_word
LEFT JOIN {words} AS b ON b.number = chunks.second_word"""
        if files := [stored.path for stored in whole(self.submissions(), quiet)]:
            sources["submissions"] = parquet_source(*files)
        return sources

    def _whole_chunks(self, quiet: bool) -> Iterator[tuple[Range, str]]:
        """Each one's span, and its path in SQL."""
        for folder in self.folder.glob("boards/*/"):
            names, prefix = chunk_names(folder), str(folder.absolute())
            literals = path_literals(folder, (f"{name}.parquet" for name in names))
            for name, literal in zip(names, literals, strict=True):
                if looks_whole(f"{prefix}/{name}.parquet"):
                    yield span_of(name), literal
                elif not quiet:
                    _name_damaged(folder / f"{name}.parquet")

    def _shelf_folder(self, number: int) -> Path:
        return self.folder / "boards" / f"{number // _SHELF:04}"


def whole(files: list[Stored], quiet: bool = False) -> Iterator[Stored]:
    """The files that are whole. The others are named."""
    for stored in files:
        if stored.whole:
            yield stored
        elif not quiet:
            _name_damaged(stored.path)


def _name_damaged(path: Path) -> None:
    notice(f"{path} is damaged or missing, and is not counted. {_remedy(path)}")


def _remedy(path: Path) -> str:
    if path.stem == "words":
        return "Until `enumerate` writes it again, `boards` is empty."
    if path.parent.name == "submissions":
        return "Submit its boards again, then delete it and its .json file."
    return "Enumerate its range again."


def _chunk_source(chunks: list[tuple[Range, str]]) -> str:
    """Branches that each state their ids and their schema, so DuckDB can skip them unopened."""
    schema = ", ".join(
        f"'{name}': {{name: '{name}', type: '{kind}', default_value: NULL}}"
        for name, kind in CHUNK_COLUMNS.items()
    )
    branches, step = [], math.ceil(len(chunks) / _BRANCHES)
    for group in (chunks[i : i + step] for i in range(0, len(chunks), step)):
        spans, paths = zip(*group, strict=True)
        files = ",\n    ".join(paths)
        first, stop = spans[0][0], max(stop for _, stop in spans)
        branches.append(
            f"SELECT * FROM read_parquet([{files}], hive_partitioning = false,\n"
            f"    schema = MAP {{{schema}}}) WHERE id >= {first} AND id < {stop}"
        )
    return "\nUNION ALL ".join(branches)
