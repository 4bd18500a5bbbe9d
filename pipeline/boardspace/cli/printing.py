"""Rows as a table, as CSV or as JSON."""

import csv
import json
import math
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow as pa

    from boardspace.game.board import Board

Row = Sequence[Any]
_MEASURED_ROWS = 5000  # a table's widths come from its first rows, so that the rest can stream
_UNGROUPED = {"id", "first", "last", "line", "seed"}  # numbers that people paste into commands
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def print_rows(columns: Sequence[str], rows: Iterable[Row], form: str) -> None:
    {"table": _print_table, "csv": _print_csv, "json": _print_json}[form](columns, iter(rows))


def print_arrow(table: "pa.Table", form: str) -> None:
    batches = table.to_batches(max_chunksize=10_000)
    rows = (zip(*(column.to_pylist() for column in batch), strict=True) for batch in batches)
    print_rows(table.column_names, chain.from_iterable(rows), form)


def print_records(kind: Any, records: Sequence[Any], form: str) -> None:
    """Print NamedTuples, without the column of definitions if none has one."""
    defined = any(getattr(record, "definition", None) for record in records)
    columns = [name for name in kind._fields if name != "definition" or defined]
    print_rows(columns, ([getattr(record, name) for name in columns] for record in records), form)


def print_summary(summary: Any, form: str) -> None:
    """Print a dataclass: as one row or, for reading, as a line for each field."""
    fields = vars(summary)
    if form != "table":
        print_rows(list(fields), [list(fields.values())], form)
        return
    for name, value in fields.items():
        print(f"{name:<{max(map(len, fields))}}  {_readable(name, value)}")


def print_board(board: "Board") -> None:
    print(board.text(colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR")))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return ", ".join(map(_text, value))
    return "" if value is None else format(value, "f") if isinstance(value, Decimal) else str(value)


def _readable(column: str, value: object) -> str:
    if _is_number(value) and column not in _UNGROUPED:
        return format(value, ",f" if isinstance(value, Decimal) else ",")
    return _CONTROL.sub(" ", _text(value))


def _print_table(columns: Sequence[str], rows: Iterator[Row]) -> None:
    first = list(islice(rows, _MEASURED_ROWS))
    layout = []
    for i, name in enumerate(columns):
        width = max([len(name), *(len(_readable(name, row[i])) for row in first)])
        layout.append((">" if any(_is_number(row[i]) for row in first) else "<", width))
    lines = chain(
        [columns, ["-" * width for _, width in layout]],
        (list(map(_readable, columns, row)) for row in chain(first, rows)),
    )
    template = "  ".join(f"{{:{align}{width}}}" for align, width in layout)
    for line in lines:
        sys.stdout.write(template.format(*line).rstrip() + "\n")


def _print_csv(columns: Sequence[str], rows: Iterator[Row]) -> None:
    def cell(value: object) -> str:
        text = _text(value)
        # A spreadsheet would run these as formulas; after an apostrophe they are text.
        formula = text.lstrip().startswith(("=", "+", "-", "@")) and not _is_number(value)
        return "'" + text if formula else text

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows(map(cell, row) for row in chain([columns], rows))


def _print_json(columns: Sequence[str], rows: Iterator[Row]) -> None:
    names: list[str] = []
    for name in columns:  # an object cannot repeat a key, though a query can repeat a column
        while name in names:
            name += "_"
        names.append(name)
    separator = "["
    for row in rows:
        record = json.dumps(dict(zip(names, map(_plain, row), strict=True)), ensure_ascii=False)
        sys.stdout.write(f"{separator}\n{record}")
        separator = ","
    sys.stdout.write("[]\n" if separator == "[" else "\n]\n")


def _plain(value: object) -> object:
    """A value in JSON's own types, with integers exact."""
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return value if value is None or isinstance(value, int | str) else str(value)
