"""The one way to refuse an input, and the one way to remark on it."""

import logging


class BoardspaceError(Exception):
    """A problem the user can mend. The message names the cause and what to do."""


def notice(message: str) -> None:
    """Tell the user something that is not a result, through the `boardspace` logger."""
    logging.getLogger("boardspace").warning(message)


def announce(message: str) -> None:
    """As `notice`, for what only the command line shows by default."""
    logging.getLogger("boardspace").info(message)
