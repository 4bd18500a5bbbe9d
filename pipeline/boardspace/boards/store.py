"""The store: users' enumerated and submitted boards, kept by board space and never expired.

Its Parquet files never change. One counts as stored only once a receipt beside it records its
checksum, and only while it still matches.
"""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from boardspace.boards.ranges import Range
from boardspace.errors import notice
from boardspace.run.cache import file_digest
from boardspace.run.files import atomic
from boardspace.run.runs import store_folder
from boardspace.run.stamps import FORMAT, parse_stamp
from boardspace.run.views import parquet_source

CHUNK = 1 << 22  # no file of boards crosses a multiple of this number
_SHELF = 256 * CHUNK  # the numbers in one folder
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
        shelves = ["*"]
        if near and near[1] - near[0] <= CHUNK:
            shelves = sorted({f"{number // _SHELF:04}" for number in (near[0], near[1] - 1)})
        receipts = [
            r for shelf in shelves for r in self.folder.glob(f"boards/{shelf}/[0-9]*-*.json")
        ]
        if near:
            receipts = [
                r for r in receipts if r.stem < f"{near[1]:013}" and r.stem[-13:] > f"{near[0]:013}"
            ]
        return [_inspect(receipt, thorough) for receipt in sorted(receipts)]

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
        """The queries behind `boards` and `submissions`, for those that have any rows."""
        sources = {}
        if chunks := [stored.path for stored in whole(self.chunks(), quiet)]:
            words = f"({parquet_source(self.words_path)})"
            sources["boards"] = f"""SELECT id,
    {_SQUARE.format("first_square")}, a.word AS first_word,
    {_SQUARE.format("second_square")}, b.word AS second_word
FROM ({parquet_source(*chunks)}) AS chunks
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
            remedy = (
                "Submit its boards"
                if stored.path.parent.name == "submissions"
                else "Enumerate its range"
            )
            notice(f"{stored.path} is damaged or missing, and is not counted. {remedy} again.")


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
