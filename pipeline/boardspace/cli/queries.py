"""A query's rows, printed or saved as they come."""

from collections.abc import Iterator
from itertools import chain, count
from typing import TYPE_CHECKING, Any

import duckdb

from boardspace.cli.forms import Form
from boardspace.cli.printing import print_text, save_parquet
from boardspace.cli.styles import BATCH_ROWS, FIRST_ROWS, distinct
from boardspace.errors import BoardspaceError
from boardspace.query.results import remaining_batches, suits_arrow

if TYPE_CHECKING:
    import pyarrow as pa

_GROUP_ROWS = 1 << 17  # in a Parquet row group
_WIDE = {"hugeint", "uhugeint", "bignum"}  # Arrow would wrap these, or keep them as bytes
_WHOLE = "DECIMAL(38,0)"
# Parquet has no match for these.
_AS_TEXT = {"enum", "interval", "union", "variant", "bit", "time with time zone"}


def print_query(database: duckdb.DuckDBPyConnection, query: str, form: Form) -> None:
    if form.file and form.style == "parquet":
        save_parquet(form.file, _tables(database, query))
        return
    result = database.execute(query)
    columns = [column[0] for column in result.description or []]
    rows = result.fetchmany(FIRST_ROWS)
    if len(rows) == FIRST_ROWS and suits_arrow(result):
        print_text(columns, rows, form, remaining_batches(result, BATCH_ROWS))
    else:
        later = chain.from_iterable(iter(lambda: result.fetchmany(BATCH_ROWS), []))
        print_text(columns, chain(rows, later), form)


def _tables(database: duckdb.DuckDBPyConnection, query: str) -> Iterator["pa.Table"]:
    """At least one, in types that Parquet holds exactly."""
    import pyarrow as pa

    result = database.sql(query)
    if result is None:
        raise BoardspaceError("The statement ran, but it gives no rows to save.")
    names = distinct(result.columns)
    if names != result.columns or any(_storable(kind) != kind for kind in result.types):
        result = result.select(*map(_column, count(1), names, result.types))
    try:
        reader, empty = result.to_arrow_reader(_GROUP_ROWS), True
        for batch in reader:
            empty = False
            yield pa.Table.from_batches([batch])
    except (duckdb.Error, OSError) as error:  # Arrow passes on a query's failure as an OSError
        if _WHOLE in str(error).partition("\n")[0] and _WHOLE not in query.upper().replace(" ", ""):
            raise BoardspaceError(
                "A number has more than 38 digits, which Parquet's readers would round. Cast its "
                "column to VARCHAR, or save as .csv or .json."
            ) from None
        if isinstance(error, OSError):
            raise duckdb.Error(str(error)) from error
        raise
    if empty:
        yield reader.schema.empty_table()


def _column(number: int, name: str, kind: Any) -> duckdb.Expression:
    column = duckdb.SQLExpression(f"#{number}")
    if "BIGNUM" in str(kind):  # it becomes a decimal only by way of text
        column = column.cast(_storable(kind, "VARCHAR"))
    return column.cast(_storable(kind)).alias(name)


def _storable(kind: Any, wide: str = _WHOLE) -> Any:
    if kind.id in _WIDE | _AS_TEXT:
        return duckdb.sqltype(wide if kind.id in _WIDE else "VARCHAR")
    if kind.id in ("list", "array"):
        return duckdb.list_type(_storable(kind.children[0][1], wide))
    if kind.id == "map":
        return duckdb.map_type(*(_storable(part, wide) for _, part in kind.children))
    if kind.id in ("struct", "tuple"):
        parts = enumerate(kind.children, 1)
        return duckdb.struct_type({n or f"v{i}": _storable(part, wide) for i, (n, part) in parts})
    return kind
