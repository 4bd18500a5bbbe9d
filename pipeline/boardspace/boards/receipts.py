"""Receipts: a stored file counts only once one beside it records its checksum, and it matches."""

import hashlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from boardspace.boards.ranges import Range
from boardspace.disk.cache import file_digest
from boardspace.disk.files import atomic
from boardspace.tables.stamps import FORMAT, parse_stamp

_found_whole: dict[str, list[int]] = {}  # the size and time of files that `looks_whole` passed


class Stored(NamedTuple):
    path: Path
    ranges: list[Range]  # of a chunk of boards
    whole: bool


def write_with_receipt(path: Path, data: bytes, ranges: list[Range], drafts: Path) -> None:
    with atomic(path, drafts) as draft:
        draft.write_bytes(data)
    receipt = {
        "format": FORMAT,
        "sha256": hashlib.sha256(data).hexdigest(),
        "seen": size_and_time(path),
        "ranges": ranges,
    }
    with atomic(path.with_suffix(".json"), drafts) as draft:
        draft.write_text(json.dumps(receipt))


def inspect(path: Path, thorough: bool) -> Stored:
    """Judge a Parquet file. Unless `thorough`, it is read only if its size or time has changed."""
    receipt = path.with_suffix(".json")
    try:
        facts = parse_stamp(receipt.read_bytes(), receipt)
        untouched = not thorough and size_and_time(path) == facts["seen"]
        ranges = [(first, stop) for first, stop in facts["ranges"]]
        return Stored(path, ranges, untouched or file_digest(path) == facts["sha256"])
    except (FileNotFoundError, NotADirectoryError, KeyError, TypeError, ValueError):
        return Stored(path, [], False)


def looks_whole(path: str) -> bool:
    """As `inspect` without `thorough`, and for one system call if this process has asked before.

    A program that stores many small ranges asks about every chunk after each of them.
    """
    if (now := size_and_time(path)) and _found_whole.get(path) == now:
        return True
    if whole := inspect(Path(path), thorough=False).whole:
        _found_whole[path] = now
    return whole


def size_and_time(path: Path | str) -> list[int]:
    """Empty if there is no such file."""
    try:
        status = os.stat(path)  # noqa: PTH116 (making a Path costs more than the call)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [status.st_size, status.st_mtime_ns]
