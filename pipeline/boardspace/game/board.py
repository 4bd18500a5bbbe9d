"""A board with tiles on it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from boardspace.game.drawing import draw_svg, draw_text
from boardspace.game.notation import square_name
from boardspace.game.position import Position
from boardspace.game.rules import BLANK, EMPTY, Game

_RUN = re.compile(rb"[^\xff]{2,}")


@dataclass(frozen=True)
class Board:
    """Tiles on a game's board. It prints as a grid, and shows as SVG in a notebook."""

    _game: Game
    _squares: bytes  # row by row: a tile's code, or EMPTY
    _fresh: frozenset[int] = field(default=frozenset(), compare=False)  # the last play's squares

    @property
    def cgp(self) -> str:
        """The board field of the CGP format."""
        side, labels = self._game.side, self._game.labels
        text = [labels.get(code, ".") for code in self._squares]
        rows = ("".join(text[start : start + side]) for start in range(0, len(text), side))
        return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows))

    def svg(self) -> str:
        """A picture, with the last play's tiles picked out."""
        return draw_svg(Position(self._game, self._squares, self._fresh))

    def text(self, colour: bool = False) -> str:
        """A grid with its coordinates. `colour` adds a terminal's colour codes."""
        return draw_text(Position(self._game, self._squares, self._fresh), colour)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Board {self.cgp}>"

    _repr_svg_ = svg


def empty_squares(game: Game) -> bytes:
    return bytes([EMPTY]) * game.side**2


def runs(game: Game, squares: bytes) -> Iterator[tuple[str, range, bytes]]:
    """Each run of two or more tiles: its square as a play would name it, its places, its tiles."""
    side = game.side
    for down in (False, True):
        for line in range(side):
            places = range(line, side**2, side) if down else range(line * side, (line + 1) * side)
            for run in _RUN.finditer(squares[places.start : places.stop : places.step]):
                covered = places[run.start() : run.end()]
                yield square_name(*divmod(covered[0], side), down), covered, run[0]


def detached(game: Game, squares: bytes) -> str | None:
    """The first square whose tile is not joined to the centre, if there is one."""
    left = {divmod(place, game.side) for place, tile in enumerate(squares) if tile != EMPTY}
    edge = {(game.centre, game.centre)} & left
    while edge:
        left -= edge
        edge = left & {n for r, c in edge for n in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
    return square_name(*min(left)) if left else None


def shortage(game: Game, tiles: Iterable[int]) -> str | None:
    """Why these tiles cannot all come from the bag, if they cannot.

    Marked blanks, and letters beyond their counts, each use up one of the game's blanks.
    """
    codes = bytes(tiles).replace(bytes([EMPTY]), b"")
    real = bytes(code for code in codes if code < BLANK)
    over = {t: real.count(t) for t in sorted(set(real)) if real.count(t) > game.counts[t]}
    marked = len(codes) - len(real)
    needed = marked + sum(n - game.counts[tile] for tile, n in over.items())
    if needed <= game.blanks:
        return None
    causes = [f"{n} {game.labels[t]} where the bag has {game.counts[t]}" for t, n in over.items()]
    if marked:
        shown = "".join(game.labels[code] for code in codes if code >= BLANK)
        causes.append(f"{marked} blank{'s' * (marked > 1)} ({shown})")
    return f"{', '.join(causes)}: blanks needed {needed}, blanks in the game {game.blanks}"
