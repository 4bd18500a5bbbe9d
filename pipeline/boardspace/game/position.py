"""A position: the tiles on the board."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Self

from boardspace.game.moves import Move
from boardspace.game.notation import letters_of
from boardspace.game.rules import EMPTY, Game
from boardspace.game.squares import Square
from boardspace.game.tiles import Bag

IsWord = Callable[[bytes], bool]
_RUN = re.compile(rb"[^\xff]{2,}")


@dataclass(frozen=True)
class Position:
    """A *place* is the number of a square, counted row by row."""

    game: Game
    tiles: bytes  # by place: a tile's code, or EMPTY
    fresh: frozenset[int] = field(default=frozenset(), compare=False)  # the last move's places

    @classmethod
    def empty(cls, game: Game) -> Self:
        return cls(game, bytes([EMPTY]) * game.side**2)

    def __getitem__(self, square: Square) -> int:
        return self.tiles[square.row * self.game.side + square.column]

    @property
    def size(self) -> int:
        """The number of tiles."""
        return len(self.tiles) - self.tiles.count(EMPTY)

    @property
    def centre(self) -> Square:
        return Square(self.game.centre, self.game.centre)

    @property
    def bag(self) -> Bag:
        """The tiles that are not on the board."""
        return Bag(self.game).without(self.tiles)

    @property
    def cgp(self) -> str:
        """The board field of the CGP format."""
        side, labels = self.game.side, self.game.labels
        text = [labels.get(code, ".") for code in self.tiles]
        rows = ("".join(text[start : start + side]) for start in range(0, len(text), side))
        return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows))

    def unmarked(self) -> "Position":
        """With each blank as the letter that it shows."""
        return Position(self.game, letters_of(self.tiles), self.fresh)

    def word_at(self, square: Square, length: int) -> Move:
        places = square.places(length, self.game.side)
        return Move(square, self.tiles[places.start : places.stop : places.step])

    def after(self, move: Move) -> "Position":
        """With the move's tiles on its empty squares. `legality` says whether it may be made."""
        tiles, fresh = bytearray(self.tiles), []
        for place, tile in zip(move.places(self.game.side), move.tiles, strict=True):
            if tiles[place] == EMPTY:
                tiles[place] = tile
                fresh.append(place)
        return Position(self.game, bytes(tiles), frozenset(fresh))

    def runs(self) -> Iterator[Move]:
        """Each run of two or more tiles: those across, and then those down."""
        side = self.game.side
        for down in (False, True):
            for line in range(side):
                tiles = self.tiles[line::side] if down else self.tiles[line * side :][:side]
                for run in _RUN.finditer(tiles):
                    yield Move(Square.on_line(down, line, run.start()), run[0])

    def fresh_words(self) -> list[Move]:
        """The runs that the last move made."""
        return [run for run in self.runs() if not self.fresh.isdisjoint(run.places(self.game.side))]

    def non_words(self, is_word: IsWord) -> list[Move]:
        """The runs that the lexicon lacks, without their blanks marked."""
        return [run for run in self.unmarked().runs() if not is_word(run.tiles)]

    def detached(self) -> Move | None:
        """The first tiles along a row that are not joined to the centre, if there are any."""
        side = self.game.side
        left = {divmod(place, side) for place, tile in enumerate(self.tiles) if tile != EMPTY}
        edge = {self.centre[:2]} & left
        while edge:
            left -= edge
            near = ((r + i, c + j) for r, c in edge for i, j in ((-1, 0), (1, 0), (0, -1), (0, 1)))
            edge = left.intersection(near)
        if not left:
            return None
        row, column = min(left)
        length = next(n for n in range(side + 1) if (row, column + n) not in left)
        return self.word_at(Square(row, column), length)

    def score(self, move: Move) -> int:
        """Each word that it makes, with the premiums under its new tiles, and any bingo."""
        game, after = self.game, self.after(move)
        total = game.bingo if len(after.fresh) == game.rack_size else 0
        for word in after.fresh_words():
            points, times = 0, 1
            for place, tile in zip(word.places(game.side), word.tiles, strict=True):
                row, column = divmod(place, game.side)
                new = place in after.fresh
                points += game.value(tile) * (game.letter_multipliers[row][column] if new else 1)
                times *= game.word_multipliers[row][column] if new else 1
            total += points * times
        return total
