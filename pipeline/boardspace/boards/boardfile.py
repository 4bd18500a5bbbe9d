"""Finding the boards in a file: one on each line, grids, or the `board` column of a CSV."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

import webencodings

from boardspace.errors import BoardspaceError
from boardspace.game.boardtext import MAX_LINE
from boardspace.game.drawing import is_drawing
from boardspace.game.notation import tokens

Entry = tuple[int, str]  # a board's first line, from 1, and its text
_REMARK = re.compile(r"\s*(#|Board \d+: )")  # a comment, or a heading that `show` printed


def read_boards(path: Path, side: int) -> list[Entry]:
    """`-` is standard input. Blank lines and remarks are passed over."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            chunks = iter(lambda: file.read(MAX_LINE), b"")
            text, _ = webencodings.iter_decode(chunks, "utf-8", errors="strict")
            entries = list(find_boards(_lines(text, path), side))
    except UnicodeError:
        raise BoardspaceError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise BoardspaceError(
            f"Cannot read the board file {path}: {error.strerror}. To give a board itself, "
            "pipe it in and name the file `-`."
        ) from None
    if not entries:
        raise BoardspaceError(f"There is no board in {path}.")
    return entries


def find_boards(lines: Iterable[str], side: int) -> Iterator[Entry]:
    grid: list[Entry] = []
    for number, line in chain(_board_cells(enumerate(lines, 1)), [(0, "")]):
        # A row with a square too many or too few stays with its grid, which is then one bad board.
        is_short = line and "/" not in line and len(line) < 8 * side
        is_row = is_short and (len(tokens(line)) < 2 * side or len(line.split()) == side + 1)
        if grid and (not is_row or len(grid) == side + is_drawing([r for _, r in grid[:2]], side)):
            yield grid[0][0], "\n".join(row for _, row in grid)
            grid = []
        if is_row and (grid or abs(len(tokens(line)) - side) <= 1):
            grid.append((number, line))
        elif line:
            yield number, line


def _board_cells(lines: Iterable[Entry]) -> Iterator[Entry]:
    """Each line or, below a header that names one, its `board` cell."""
    column, delimiter = None, ","
    for number, line in lines:
        line = "" if _REMARK.match(line) else line.strip(" ")
        if column is None and re.search(r'(?i)(^|[,;\t])"?board"?($|[,;\t])', line):
            delimiter = max(",;\t", key=line.count)
            column = re.split(r"[,;\t]", line.replace('"', "").lower()).index("board")
        elif column is not None and line.strip(delimiter):
            cells = next(csv.reader([line], delimiter=delimiter))
            yield number, cells[column] if column < len(cells) and cells[column] else line
        else:
            yield number, line.strip(",;\t")


def _lines(text: Iterable[str], path: Path) -> Iterator[str]:
    pending = ""
    for piece in chain(text, ["\n\n"]):
        *lines, pending = re.split(r"\r\n|\n|\r(?!\Z)", pending + piece)
        if any(len(line.encode()) > MAX_LINE for line in (*lines, pending)):
            raise BoardspaceError(f"{path} has a line longer than the limit of 64 KB.")
        yield from lines
