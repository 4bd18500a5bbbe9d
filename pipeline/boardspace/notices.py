"""The one way to tell the user something that is not a result."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_collectors: ContextVar[tuple[list[str], ...]] = ContextVar("collectors", default=())
_holding = ContextVar("holding", default=False)


def notice(message: str) -> None:
    """Remark on an input, or warn of a wait: to the `boardspace` logger, and to any collector."""
    for notices in _collectors.get():
        notices.append(message)
    if not _holding.get():
        logging.getLogger("boardspace").warning(message)


def announce(message: str) -> None:
    """Say what only the command line shows by default."""
    if not _holding.get():
        logging.getLogger("boardspace").info(message)


@contextmanager
def collect_notices() -> Iterator[list[str]]:
    """Give a list that gets the notices of the calls made in this block, and of no other thread's.

    They still go to the `boardspace` logger as well.
    """
    notices: list[str] = []
    token = _collectors.set((*_collectors.get(), notices))
    try:
        yield notices
    finally:
        _collectors.reset(token)


@contextmanager
def hold_notices() -> Iterator[list[str]]:
    """As `collect_notices`, but nobody else is told: the caller passes them on."""
    notices: list[str] = []
    collectors, holding = _collectors.set((notices,)), _holding.set(True)
    try:
        yield notices
    finally:
        _collectors.reset(collectors)
        _holding.reset(holding)
