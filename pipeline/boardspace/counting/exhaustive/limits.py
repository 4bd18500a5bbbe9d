"""How far a search is asked to go, and how far it can."""

from typing import NamedTuple

from boardspace.runtime.errors import BoardspaceError

MAX_BOARDS = 60_000_000
FEWER = "Count fewer plays or tiles, or use `estimate`."


class Limits(NamedTuple):
    plays: int | None  # None for any number
    added: int  # tiles
    divide: bool = False  # whether a board is held once under each first play that leads to it


def has_room(boards: float) -> bool:
    return boards <= MAX_BOARDS


def require_room(boards: float, how: str, advice: str = FEWER) -> None:
    if not has_room(boards):
        raise BoardspaceError(
            f"This count would have to hold {how} {boards:.1e} boards, and the limit is "
            f"{MAX_BOARDS:.1e}. {advice}"
        )
