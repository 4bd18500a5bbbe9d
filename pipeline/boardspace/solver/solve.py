"""`solve`: one rack, with or without a board."""

import operator
import random
from dataclasses import dataclass

from boardspace.errors import BoardspaceError
from boardspace.game.gamefile import GameLike
from boardspace.game.notation import (
    bracket_hint,
    read_letters,
    read_pattern,
    read_rack,
    write_tiles,
)
from boardspace.game.plays import lay_play
from boardspace.game.position import Position
from boardspace.game.rules import BLANK, Game
from boardspace.lexicon.index import Source, open_index
from boardspace.notices import announce, notice
from boardspace.positions.board import Board
from boardspace.positions.setup import BoardLike, Plays, set_up
from boardspace.solver.choosing import Choice
from boardspace.solver.plays import Play, board_plays
from boardspace.solver.words import RackWord, rack_words

MAX_LOOSE_RACK = 64


@dataclass(frozen=True)
class Solution:
    """What `solve` found, best first: `words` if there was no board, and `plays` if there was."""

    rack: str
    words: list[RackWord]
    plays: list[Play]
    board: Board | None  # with the best play made, if there is one
    seed: int | None  # if the rack was drawn

    def _repr_svg_(self) -> str | None:
        return self.board.svg() if self.board else None


def solve(
    rack: str | None = None,
    *,
    board: BoardLike = None,
    after: Plays = (),
    through: str | None = None,
    pattern: str | None = None,
    length: int | None = None,
    top: int | None = None,
    all: bool = False,
    draw: int | bool = False,
    seed: int | None = None,
    lexicon: Source = None,
    game: GameLike = None,
) -> Solution:
    """Find a rack's best words or, given `board` or `after`, its best plays.

    `top` or `all` gives more than the best score and its ties; `pattern` and `length` filter
    first. `draw` takes the rack from the bag: a full rack if True, or that many tiles.
    """
    index = open_index(lexicon, game)
    rules = index.game
    for option, number in ("--top", top), ("--length", length):
        if number is not None and operator.index(number) < 1:
            raise BoardspaceError(f"{option} must be at least 1, not {number}.")
    choice = Choice(read_pattern(rules, pattern) if pattern else None, length, top, all)
    position, own_rack = set_up(index, board, after) if board is not None or after else (None, "")
    squares = position._position.tiles if position else b""
    if position and through:
        raise BoardspaceError("--through is for a rack without a board. On a board, use --pattern.")

    if draw is not False:
        if rack:
            raise BoardspaceError("Give a rack or --draw, not both.")
        seed = random.randrange(10**6) if seed is None else seed
        rack = _draw(rules, squares, None if draw is True else draw, seed)
        announce(f"Drew {rack} with --seed {seed}.")
    elif seed is not None:
        raise BoardspaceError("--seed goes with --draw.")
    tiles = read_playable_rack(rules, rack or own_rack, on_board=bool(position))
    label = write_tiles(rules, tiles)
    if cause := _undealable(rules, squares, tiles):
        notice(f"The bag could not deal {label}: {cause}.")

    words, plays = [], []
    if position:
        if plays := board_plays(index, squares, tiles, choice):
            squares, _, fresh = lay_play(rules, squares, f"{plays[0].square} {plays[0].word}")
            position = Board(Position(rules, squares, fresh), index)
    else:
        words = rack_words(index, tiles, read_letters(rules, through or "", "--through"), choice)
    if not words and not plays:
        filtered = " that passes the filters" if pattern or length else ""
        hint = bracket_hint(rules, f"{label} {pattern or ''}")
        notice(f"{label} has no {'play' if position else 'word'}{filtered}{hint}.")
    return Solution(label, words, plays, position, seed)


def read_playable_rack(game: Game, text: str, on_board: bool) -> bytes:
    tiles = read_rack(game, text)
    if not tiles:
        raise BoardspaceError("There is no rack. Give one, such as 'AEINST?', or use --draw.")
    if on_board and len(tiles) > game.rack_size:
        raise BoardspaceError(
            f"The rack {write_tiles(game, tiles)} has {len(tiles)} tiles, and on a board "
            f"{game.name} allows {game.rack_size}."
        )
    if len(tiles) > MAX_LOOSE_RACK:
        raise BoardspaceError(f"The rack has {len(tiles)} tiles; the limit is {MAX_LOOSE_RACK}.")
    return tiles


def _bag(game: Game, squares: bytes) -> dict[int, int]:
    """The tiles that are not on the board."""
    left = {tile: count - squares.count(tile) for tile, count in enumerate(game.counts)}
    marked = sum(BLANK < code < 128 for code in squares)
    left[BLANK] = game.blanks - marked + sum(min(n, 0) for n in left.values())
    return {tile: max(n, 0) for tile, n in left.items()}


def _undealable(game: Game, squares: bytes, rack: bytes) -> str:
    over = {tile: n for tile, n in _bag(game, squares).items() if rack.count(tile) > n}
    left = " left" if squares else ""
    names = game.labels | {BLANK: "of the blanks"}
    return ", ".join(f"it has {n} {names[tile]}{left}" for tile, n in over.items())


def _draw(game: Game, squares: bytes, size: int | None, seed: int) -> str:
    bag = [tile for tile, count in _bag(game, squares).items() for _ in range(count)]
    size = min(game.rack_size, len(bag)) if size is None else size
    if not 1 <= size <= len(bag):
        raise BoardspaceError(f"Cannot draw {size} tiles from a bag of {len(bag)}.")
    # Only `random()` is promised to give the same values in every version of Python.
    stream = random.Random(seed)
    drawn = sorted(bag, key=lambda _: stream.random())[:size]
    return write_tiles(game, read_rack(game, write_tiles(game, drawn)))
