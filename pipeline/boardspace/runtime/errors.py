"""The one way to refuse an input, in words that suit the reader: Python, a shell or a page."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import pyarrow as pa

Reader = Literal["python", "shell", "page"]

reader: ContextVar[Reader] = ContextVar("reader", default="python")
_OPTIONS = {"start": "from", "stop": "to"}  # those that differ from their arguments
_FIELDS = {"length": "The length", "rank": "The rank"}  # a page's; each starts its messages


class BoardspaceError(Exception):
    """A problem the user can mend. The message names the cause and what to do."""

    rows: "pa.Table | None" = None  # those that a count had finished: see `gather_rows`


def argument(name: str, value: object = None) -> str:
    """How a message names an argument: `top=3` in Python, and --top 3 on the command line.

    A page names its own field if it has one, and otherwise the option.
    """
    if reader.get() == "python":
        return f"`{name}`" if value is None else f"`{name}={value!r}`"
    if reader.get() == "page" and value is None and name in _FIELDS:
        return _FIELDS[name]
    option = "--" + _OPTIONS.get(name, name).strip("_").replace("_", "-")
    return option if value is None or value is True else f"{option} {value}"


def advice(usual: str, *, on_a_page: str) -> str:
    """What to do, where a page has no argument to give."""
    return on_a_page if reader.get() == "page" else usual


@contextmanager
def speaking_to(listener: Reader) -> Iterator[None]:
    """Word the messages made in this block, and in its tasks, for this reader."""
    token = reader.set(listener)
    try:
        yield
    finally:
        reader.reset(token)
