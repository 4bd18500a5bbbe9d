"""The store: users' enumerated and submitted boards, kept by board space and never expired.

Its Parquet files never change. One counts as stored only once a receipt beside it records its
checksum, and only while it still matches.
"""

import hashlib
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from boardspace.boards.ranges import Range
from boardspace.disk.cache import file_digest
from boardspace.disk.files import atomic
from boardspace.notices import notice
from boardspace.tables.runs import store_folder
from boardspace.tables.stamps import FORMAT, parse_stamp
from boardspace.tables.views import parquet_source, path_literal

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
_SQUARE = """CASE WHEN {0} >= 1024 THEN chr(65 + {0} // 32 % 32) || ({0} % 32 + 1)
    WHEN {0} >= 0 THEN ({0} // 32 + 1) || chr(65 + {0} % 32) END AS {0}"""


class Stored(NamedTuple):
    path: Path
    ranges: list[Range]  # of a chunk of boards
    whole: bool


@dataclass(frozen=True)
class Store:
    """Whoever changes it holds `locked(store.folder)`."""

    output: Path
    fingerprint: str

    @property
    def folder(self) -> Path:
        return store_folder(self.output, self.fingerprint)

    @property
    def words_path(self) -> Path:
        return self.folder / "words.parquet"

    def has_words(self) -> bool:
        return _inspect(self.words_path.with_suffix(".json"), thorough=True).whole

    def chunk_path(self, ranges: list[Range]) -> Path:
        first, stop = ranges[0][0], ranges[-1][1]
        return self.folder / "boards" / f"{first // _SHELF:04}" / f"{first:013}-{stop:013}.parquet"

    def chunks(self, near: Range | None = None, thorough: bool = False) -> list[Stored]:
        """The chunks of boards; with `near`, only those whose span meets that range."""
        return [_inspect(receipt, thorough) for receipt in self._chunk_files(near, "json")]

    def discard(self, near: Range, keep: list[Path]) -> None:
        """Delete the other chunks that meet a range: the damaged, and those with no receipt."""
        for path in self._chunk_files(near, "json") + self._chunk_files(near, "parquet"):
            if path.with_suffix(".parquet") not in keep:
                path.unlink()

    def _chunk_files(self, near: Range | None, suffix: str) -> list[Path]:
        shelves = {"*"}
        if near and near[1] - near[0] <= CHUNK:
            shelves = {f"{number // _SHELF:04}" for number in (near[0], near[1] - 1)}
        paths = [p for s in shelves for p in self.folder.glob(f"boards/{s}/[0-9]*-*.{suffix}")]
        if near:
            first, stop = (f"{number:013}" for number in near)
            paths = [path for path in paths if path.stem[:13] < stop and path.stem[-13:] > first]
        return sorted(paths)

    def submissions(self, thorough: bool = False) -> list[Stored]:
        return [_inspect(r, thorough) for r in sorted(self.folder.glob("submissions/[0-9]*.json"))]

    def add(self, path: Path, data: bytes, ranges: list[Range]) -> None:
        """Write a file and then its receipt. Drafts are made in the store's own folder."""
        with atomic(path, self.folder) as draft:
            draft.write_bytes(data)
        receipt = {
            "format": FORMAT,
            "sha256": hashlib.sha256(data).hexdigest(),
            "seen": _size_and_time(path),
            "ranges": ranges,
        }
        with atomic(path.with_suffix(".json"), self.folder) as draft:
            draft.write_text(json.dumps(receipt))

    def sources(self, quiet: bool = False) -> dict[str, str]:
        """The queries behind `boards` and `submissions`; none until the store is made."""
        if not (receipt := self.words_path.with_suffix(".json")).exists():
            return {}
        sources = {"boards": _NO_BOARDS, "submissions": _NO_SUBMISSIONS}
        has_words = list(whole([_inspect(receipt, thorough=False)], quiet))
        if has_words and (chunks := list(whole(self.chunks(), quiet))):
            words = f"({parquet_source(self.words_path)})"
            sources["boards"] = f"""SELECT id,
    {_SQUARE.format("first_square")}, a.word AS first_word,
    {_SQUARE.format("second_square")}, b.word AS second_word
FROM ({_chunk_source(chunks)}) AS chunks
LEFT JOIN {words} AS a ON a.number = chunks.first_word
LEFT JOIN {words} AS b ON b.number = chunks.second_word"""
        if files := [stored.path for stored in whole(self.submissions(), quiet)]:
            sources["submissions"] = parquet_source(*files)
        return sources


def whole(files: list[Stored], quiet: bool = False) -> Iterator[Stored]:
    """The files that are whole. The others are named."""
    for stored in files:
        if stored.whole:
            yield stored
        elif not quiet:
            notice(
                f"{stored.path} is damaged or missing, and is not counted. {_remedy(stored.path)}"
            )


def _remedy(path: Path) -> str:
    if path.stem == "words":
        return "Until `enumerate` writes it again, `boards` is empty."
    if path.parent.name == "submissions":
        return "Submit its boards again, then delete it and its .json file."
    return "Enumerate its range again."


def _chunk_source(chunks: list[Stored]) -> str:
    """Branches that each state their ids and their schema, so DuckDB can skip them unopened."""
    schema = ", ".join(
        f"'{name}': {{name: '{name}', type: '{kind}', default_value: NULL}}"
        for name, kind in CHUNK_COLUMNS.items()
    )
    branches, step = [], math.ceil(len(chunks) / _BRANCHES)
    for group in (chunks[i : i + step] for i in range(0, len(chunks), step)):
        files = ",\n    ".join(path_literal(chunk.path) for chunk in group)
        first, stop = group[0].ranges[0][0], max(chunk.ranges[-1][1] for chunk in group)
        branches.append(
            f"SELECT * FROM read_parquet([{files}], hive_partitioning = false,\n"
            f"    schema = MAP {{{schema}}}) WHERE id >= {first} AND id < {stop}"
        )
    return "\nUNION ALL ".join(branches)


def _size_and_time(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _inspect(receipt: Path, thorough: bool) -> Stored:
    """Unless `thorough`, a file is read only if its size or time has changed."""
    path = receipt.with_suffix(".parquet")
    try:
        facts = parse_stamp(receipt.read_bytes(), receipt)
        untouched = not thorough and _size_and_time(path) == facts["seen"]
        ranges = [(first, stop) for first, stop in facts["ranges"]]
        return Stored(path, ranges, untouched or file_digest(path) == facts["sha256"])
    except (FileNotFoundError, KeyError):
        return Stored(path, [], False)
