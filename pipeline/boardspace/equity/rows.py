"""Leave values as text: a row for each leave. Messages go on from a file's name."""

import csv
import io
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from boardspace.equity.table import MOST_POINTS, MOST_TILES, tile_numbers
from boardspace.errors import BoardspaceError
from boardspace.game.notation import letters_of, quoted, read_letters
from boardspace.game.rules import EMPTY, END, Game
from boardspace.kernels.arrays import Array

_SEPARATORS = ",;\t|"
_LEAVE_NAMES = ("leave", "leaves", "rack", "tiles", "tile")
_VALUE_NAMES = ("value", "values", "leave value", "equity", "ev")
_TOTALS = ("Total", "Totals", "Grand Total", "Sum", "Average", "Mean")
_HEADING_ROWS = 20  # the header, or else the first leave, is among these
_FORM = "A row is a leave and its value, such as ?AEINR,35.457"
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_PLAIN = str.maketrans(",\N{MINUS SIGN}", ".-")


class _Layout(NamedTuple):
    separator: str
    skipped: int  # lines
    leave: int = 0  # columns
    value: int = 1
    width: int = 2


def read_rows(game: Game, text: str) -> tuple[Array, Array]:
    """The leaves, as rows of tile numbers in dictionary order, and their values."""
    layout = _find_layout(text)
    _, skipped, leave_at, value_at, width = layout
    lines, leaves, values = [], [], []
    for line, cells in _records(text, layout.separator):
        if line <= skipped or _is_void(cells):
            continue
        if len(cells) != width:
            cells = _fitted(line, cells, layout)
        leave, points = cells[leave_at].strip(), _points(line, cells[value_at])
        if leave or points:
            lines.append(line)
            leaves.append(leave)
            values.append(points)
    if not leaves:
        raise BoardspaceError(f"it has no leaves. {_FORM}.")
    if leaves[-1] in _TOTALS:
        raise BoardspaceError(
            f"line {lines[-1]}, {leaves[-1]}, looks like a spreadsheet's last row. Delete it or, "
            "if it is a leave, write it in capitals."
        )
    tiles = _tiles(game, leaves, lines)
    order = np.lexsort(tiles.T[::-1])
    tiles = tiles[order]
    if len(repeats := np.flatnonzero((tiles[1:] == tiles[:-1]).all(axis=1))):
        first, again = order[repeats[order[repeats + 1].argmin()] :][:2]
        raise BoardspaceError(
            f"line {lines[again]} has {quoted(leaves[again])}, the same leave as line "
            f"{lines[first]}. Keep one of them."
        )
    return tiles, np.array(values)[order]


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise BoardspaceError(f"line {reader.line_num} is not CSV: {error}.") from None


def _is_void(cells: list[str]) -> bool:
    """An empty row or a remark. A spreadsheet's `#REF!` beside a value is neither."""
    if cells and cells[0].startswith(("#", "sep=")):
        return cells[0].startswith("# ") or not "".join(cells[1:]).strip()
    return not "".join(cells).strip()


def _find_layout(text: str) -> _Layout:
    """From the header, which may follow a title; or else from the first row."""
    start = text[: 2**16]
    for separator in _SEPARATORS:
        for line, cells in islice(_records(start, separator), _HEADING_ROWS):
            names = [cell.strip("# \t").lower().replace("_", " ") for cell in cells]
            if any(map(_NUMBER.fullmatch, names[1:])):
                break
            if len(names) > 1 and (columns := _columns(line, names)):
                return _Layout(separator, line, *columns, len(names))
    first = next((line for line in start.splitlines() if not _is_void([line])), "")
    return _Layout(next((mark for mark in _SEPARATORS[::-1] if mark in first), ","), 0)


def _columns(line: int, names: list[str]) -> tuple[int, int] | None:
    """Those of the leave and the value, if these are a header's names."""
    leaves = [names.index(name) for name in _LEAVE_NAMES if name in names]
    values = [names.index(name) for name in _VALUE_NAMES if name in names]
    if values and (leaves or values[0]):
        if names.count(name := names[values[0]]) > 1:
            raise BoardspaceError(f"its header, on line {line}, has {name} twice. Rename one.")
        return leaves[0] if leaves else 0, values[0]
    others = [i for i, name in enumerate(names) if name and i not in leaves[:1]]
    if not leaves or not others:
        return None
    if len(others) > 1:
        raise BoardspaceError(
            f"its header, on line {line}, does not say which column has the values. Name it value."
        )
    return leaves[0], others[0]


def _fitted(line: int, cells: list[str], layout: _Layout) -> list[str]:
    """A row may have more or fewer empty cells at its end."""
    if len(cells) <= max(layout.leave, layout.value):
        row = quoted(layout.separator.join(cells))
        raise BoardspaceError(f"line {line}, {row}, is not a leave and a value. {_FORM}.")
    if not "".join(cells[layout.width :]).strip():
        return cells
    if not layout.skipped and not cells[0].strip():
        raise BoardspaceError(
            f"line {line} has an empty leave and {len(cells)} columns, as in a summary of wolges's "
            "games. That holds totals, not values. Give the leaves that wolges generates from it."
        )
    raise BoardspaceError(
        f"line {line} has {len(cells)} columns, not {layout.width}. Write decimals with a point. "
        "More columns need a header that names them all, with leave and value among them."
    )


def _points(line: int, cell: str) -> float:
    try:
        points = float(cell)
    except ValueError:
        points = math.nan
        with suppress(ValueError):
            points = float(cell.translate(_PLAIN))
    if not abs(points) <= MOST_POINTS or "_" in cell:
        raise BoardspaceError(
            f"the value on line {line}, {quoted(cell)}, is not a number within {MOST_POINTS:,} "
            f"points of 0. {_FORM}, and any header is leave,value."
        )
    return points


def _tiles(game: Game, leaves: list[str], lines: list[int]) -> Array:
    """Each leave's tile numbers, rising, and padded with END."""
    ascii_codes = letters_of(game.codes.get(chr(byte), EMPTY) for byte in range(128))
    plain = ascii_codes.ljust(256, bytes([EMPTY]))
    codes = []
    for leave, line in zip(leaves, lines, strict=True):
        if EMPTY in (tiles := leave.encode().translate(plain)):
            tiles = read_letters(game, leave, f"line {line}", blank=True)
        if not tiles:
            raise BoardspaceError(f"line {line} has a value and no leave. {_FORM}.")
        if len(tiles) > MOST_TILES:
            raise BoardspaceError(f"the leave on line {line} has more than {MOST_TILES} tiles.")
        codes.append(tiles)
    sizes = np.fromiter(map(len, codes), np.int64)
    rows = np.full((len(codes), sizes.max()), END, np.int8)
    numbers = tile_numbers(game)[np.frombuffer(b"".join(codes), np.uint8)]
    rows[np.arange(rows.shape[1]) < sizes[:, None]] = numbers
    rows.view(np.uint8).sort()  # unsigned, END comes last
    return rows
