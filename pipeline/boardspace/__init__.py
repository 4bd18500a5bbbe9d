"""Count Scrabble boards, and solve racks from the same word index.

The names in `__all__` are the public API. Each is imported on first use, so that a command
pays only for the libraries it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from boardspace.errors import BoardspaceError as BoardspaceError
    from boardspace.lexicon.source import Lexicon as Lexicon
    from boardspace.openings.count import OpeningCount as OpeningCount
    from boardspace.openings.count import count_openings as count_openings
    from boardspace.query import sql as sql

_HOMES = {
    "BoardspaceError": "errors",
    "Lexicon": "lexicon.source",
    "OpeningCount": "openings.count",
    "count_openings": "openings.count",
    "sql": "query",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'boardspace' has no attribute {name!r}")
    return getattr(import_module(f"boardspace.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
