"""`show`: boards by their numbers."""

import random
from collections.abc import Iterable
from typing import NamedTuple

from boardspace.boards.numbering import Numbering
from boardspace.errors import BoardspaceError
from boardspace.game.board import Board
from boardspace.game.gamefile import GameLike
from boardspace.lexicon.index import Source, open_index
from boardspace.notices import announce


class NumberedBoard(NamedTuple):
    """A board within two plays, with the plays that own it."""

    id: int
    board: Board
    plays: list[str]


def show(
    ids: int | Iterable[int] = (),
    *,
    random: int = 0,
    seed: int | None = None,
    lexicon: Source = None,
    game: GameLike = None,
) -> list[NumberedBoard]:
    """The boards with these numbers, and then `random` more, drawn uniformly with replacement."""
    index = open_index(lexicon, game)
    numbering = Numbering(index)
    wanted = [numbering.require(n) for n in (ids if isinstance(ids, Iterable) else [ids])]
    if random < 0:
        raise BoardspaceError(f"Cannot draw {random} boards.")
    if random:
        wanted += sample_numbers(numbering, random, seed)
    elif seed is not None:
        raise BoardspaceError("--seed goes with --random.")
    found = ((number, *numbering.board(number)) for number in wanted)
    return [NumberedBoard(n, Board(index.game, b, fresh), plays) for n, b, plays, fresh in found]


def sample_numbers(numbering: Numbering, count: int, seed: int | None) -> list[int]:
    numbering.require(0)
    if seed is None:
        seed = random.randrange(10**6)
        announce(f"Drawn with --seed {seed}.")
    # Only `random()` is promised to give the same values in every version of Python. Two of its
    # 53-bit values leave a bias below one part in 2**43.
    stream = random.Random(seed)
    pairs = ((int(stream.random() * 2**53), int(stream.random() * 2**53)) for _ in range(count))
    return [(high << 53 | low) % numbering.size for high, low in pairs]
