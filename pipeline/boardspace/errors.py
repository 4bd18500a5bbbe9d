"""The one way to refuse an input, in words that suit the reader: in Python, or in a shell."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

on_command_line = ContextVar("on_command_line", default=False)
_OPTIONS = {"start": "from", "stop": "to"}  # those that differ from their arguments


class BoardspaceError(Exception):
    """A problem the user can mend. The message names the cause and what to do."""


def argument(name: str, value: object = None) -> str:
    """How a message names an argument: `top=3` in Python, and --top 3 on the command line."""
    if not on_command_line.get():
        return f"`{name}`" if value is None else f"`{name}={value!r}`"
    option = "--" + _OPTIONS.get(name, name).strip("_").replace("_", "-")
    return option if value is None or value is True else f"{option} {value}"


@contextmanager
def speaking_to_a_shell(shell: bool = True) -> Iterator[None]:
    """Have the messages made in this block, and in its tasks, name options."""
    token = on_command_line.set(shell)
    try:
        yield
    finally:
        on_command_line.reset(token)
