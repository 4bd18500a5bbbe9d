"""Printing the rows that a count finished before it met a limit or Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from boardspace.runtime.errors import BoardspaceError
from boardspace.ui.cli.output.form import Form
from boardspace.ui.cli.output.print_rows import print_arrow

INTERRUPTED = 130


@contextmanager
def printing_finished_rows(form: Form) -> Iterator[None]:
    """Around a call that uses `gather_rows`. A part of a result never replaces a saved file."""
    try:
        with _raising_at_ctrl_c():
            yield
    except (BoardspaceError, KeyboardInterrupt) as error:
        if (rows := getattr(error, "rows", None)) is not None:
            print_arrow(rows, Form("csv" if form.style == "parquet" else form.style))
            sys.stdout.flush()
        if isinstance(error, BoardspaceError):
            raise
        click.echo("Error: The count was stopped before its end.", err=True)
        if signal.getsignal(signal.SIGINT) is signal.SIG_DFL and sys.platform != "win32":
            signal.raise_signal(signal.SIGINT)  # so that a shell's loop stops too
        sys.exit(INTERRUPTED)


@contextmanager
def _raising_at_ctrl_c() -> Iterator[None]:
    """Where Ctrl-C would end the process at once, only a second one does."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    in_main = threading.current_thread() is threading.main_thread()
    if not in_main or signal.getsignal(signal.SIGINT) is not signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
