"""Work that gives its rows one at a time, and loses none of them if it cannot end."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from boardspace.runtime.errors import BoardspaceError

if TYPE_CHECKING:
    import pyarrow as pa

Row = TypeVar("Row")


def gather_rows(rows: Iterable[Row], to_table: Callable[[list[Row]], "pa.Table"]) -> "pa.Table":
    """The table of all the rows. An error or Ctrl-C takes those that came before it, as `rows`."""
    finished: list[Row] = []
    try:
        try:
            for row in rows:
                finished.append(row)
        except MemoryError as error:
            raise BoardspaceError("The memory ran out. Ask for less.") from error
    except (BoardspaceError, KeyboardInterrupt) as error:
        vars(error)["rows"] = to_table(finished) if finished else None
        raise
    return to_table(finished)
