"""Rows as a table, as CSV or as JSON.

A result comes as Python rows and then, if it is long, as Arrow batches, which are written in bulk.
So a short one does not wait for Arrow to load, and a long one is never held whole.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import add
from typing import TYPE_CHECKING, Any

from boardspace.cli.cells import csv_cell, is_number, json_cell, table_cell

if TYPE_CHECKING:
    import pyarrow as pa

    from boardspace.positions.board import Board

Row = Sequence[Any]
Batches = Iterable["pa.RecordBatch"]
FIRST_ROWS = 5000  # a table's widths come from its first rows, so that the rest can stream
BATCH_ROWS = 16_384
_EMPTY_CSV_LINE = '""'  # one empty cell; a reader would skip a blank line


def print_rows(columns: Sequence[str], rows: Iterable[Row], form: str, rest: Batches = ()) -> None:
    """Print the rows, and then the `rest`, which may begin only after `FIRST_ROWS` of them."""
    write = {"table": _table, "csv": _csv, "json": _json}[form]
    pieces = write(columns, iter(rows), (batch for batch in rest if batch.num_rows))
    sys.stdout.writelines(pieces)


def print_arrow(table: "pa.Table", form: str) -> None:
    first = zip(*(column.to_pylist() for column in table[:FIRST_ROWS].columns), strict=True)
    rest = table[FIRST_ROWS:].to_batches(max_chunksize=BATCH_ROWS)
    print_rows(table.column_names, first, form, rest)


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
        print(f"{name:<{max(map(len, fields))}}  {table_cell(name, value)}")


def print_board(board: "Board") -> None:
    print(board.text(colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR")))


def _table(columns: Sequence[str], rows: Iterator[Row], rest: Batches) -> Iterator[str]:
    first = list(islice(rows, FIRST_ROWS))
    cells = [list(map(table_cell, columns, row)) for row in first]
    layout = [
        (
            name,
            ">" if any(is_number(row[i]) for row in first) else "<",
            max([len(name), *(len(row[i]) for row in cells)]),
        )
        for i, name in enumerate(columns)
    ]
    template = "  ".join(f"{{:{align}{width}}}" for _, align, width in layout)
    later = (list(map(table_cell, columns, row)) for row in rows)
    for line in chain([columns, ["-" * width for *_, width in layout]], cells, later):
        yield template.format(*line).rstrip() + "\n"
    for batch in rest:
        from boardspace.cli.bulk import table_lines

        yield from (table_lines(batch, layout), "\n")


def _csv(columns: Sequence[str], rows: Iterator[Row], rest: Batches) -> Iterator[str]:
    empty_line = _EMPTY_CSV_LINE if columns else ""
    for row in chain([columns], rows):
        yield (",".join(map(csv_cell, row)) or empty_line) + "\n"
    for batch in rest:
        from boardspace.cli.bulk import csv_lines

        yield from (csv_lines(batch, empty_line), "\n")


def _json(columns: Sequence[str], rows: Iterator[Row], rest: Batches) -> Iterator[str]:
    names: list[str] = []
    for name in columns:  # an object cannot repeat a key, though a query can repeat a column
        while name in names:
            name += "_"
        names.append(name)
    keys = [f"{', ' if i else '{'}{json_cell(name)}: " for i, name in enumerate(names)]
    separator = "[\n"
    for row in rows:
        yield separator + "".join(map(add, keys, map(json_cell, row))) + "}"
        separator = ",\n"
    for batch in rest:
        from boardspace.cli.bulk import json_lines

        yield from (separator, json_lines(batch, keys))
    yield "[]\n" if separator == "[\n" else "\n]\n"
