"""Reading a play, and making it by the rules."""

import re
from collections.abc import Callable
from itertools import pairwise

from boardspace.errors import BoardspaceError
from boardspace.game.board import runs, shortage
from boardspace.game.notation import (
    bracket_hint,
    letters_of,
    quoted,
    read_tile,
    square_name,
    tokens,
    write_tiles,
)
from boardspace.game.rules import AS_BLANK, EMPTY, Game

_SQUARE = r"(?:([0-9]{1,2})([A-Za-z])|([A-Za-z])([0-9]{1,2}))[\s,:]+"
_PLAY = re.compile(rf"\s*{_SQUARE}(\S.*?)(?:\s\+?[0-9]+)?\s*", re.S)  # a score may follow
_LATER_PLAY = re.compile(rf"(?<=[\s,;]){_SQUARE}")


def split_plays(text: str) -> list[str]:
    """The plays in a list such as `8D LAMINA, 7G TAAL`."""
    text = " ".join(text.split())
    starts = [0, *(match.start() for match in _LATER_PLAY.finditer(text)), len(text)]
    return [text[start:stop].rstrip(" ,;") for start, stop in pairwise(starts)]


def lay_play(game: Game, squares: bytes, text: str) -> tuple[bytes, range, frozenset[int]]:
    """Put a play such as `8D RADIALE` down. Gives the new board, the word's and the new places."""
    if not (match := _PLAY.fullmatch(text)):
        raise _illegal(
            text, "write a square and a word, as 8D RADIALE (across) or D8 RADIALE (down)"
        )
    down, side = match[1] is None, game.side
    row, column = int(match[1] or match[4]) - 1, ord((match[2] or match[3]).upper()) - ord("A")
    cells = [token for token in tokens(match[5]) if token not in "()"]
    if not (0 <= row < side and column < side and (row if down else column) + len(cells) <= side):
        raise _illegal(text, f"from {square_name(row, column, down)} it runs off the board")
    step = side if down else 1
    places = range(row * side + column, row * side + column + step * len(cells), step)
    after, fresh = bytearray(squares), set()
    for place, cell in zip(places, cells, strict=True):
        name, there = square_name(*divmod(place, side), down), squares[place]
        code = there if cell == "." else read_tile(game, cell, f"the play {quoted(text)}")
        if code == EMPTY:
            raise _illegal(text, f"a dot stands for a tile on the board, and {name} is empty")
        if there == EMPTY:
            after[place] = code & ~AS_BLANK if text.islower() else code
            fresh.add(place)
        elif (there ^ code) & ~AS_BLANK:
            raise _illegal(text, f"{name} holds {game.labels[there]}, not {cell}")
    return bytes(after), places, frozenset(fresh)


def make_play(
    game: Game, squares: bytes, text: str, is_word: Callable[[bytes], bool]
) -> tuple[bytes, frozenset[int]]:
    """As `lay_play`, for a play that must be legal. Only the words it makes are checked."""
    after, places, fresh = lay_play(game, squares, text)
    if not 1 <= len(fresh) <= game.rack_size:
        raise _illegal(
            text, f"it puts down {len(fresh)} tiles, and a play has 1 to {game.rack_size}"
        )
    blanks = sum(after[place] >= AS_BLANK for place in fresh)
    if (cause := shortage(game, after)) and (blanks or not shortage(game, squares)):
        hint = (
            ". A lower-case letter is a blank, unless the whole play and its square are lower case"
        )
        raise _illegal(text, f"the board would have {cause}{hint if blanks else ''}")
    made = [run for run in runs(game, after) if not fresh.isdisjoint(run[1])]
    if squares.count(EMPTY) == len(squares):
        if len(squares) // 2 not in fresh:
            centre = square_name(game.centre, game.centre)
            raise _illegal(text, f"the first play must cover the centre, {centre}")
    elif all(fresh.issuperset(covered) for _, covered, _ in made):
        raise _illegal(text, "it does not touch a tile on the board")
    if not made:
        raise _illegal(text, "one tile alone is not a word")
    for name, covered, tiles in made:
        word = write_tiles(game, letters_of(tiles))
        if len(covered) > len(places) > 1 and set(covered) > set(places):
            raise _illegal(text, f"with the tiles beside it, the whole word is {name} {word}")
        if not is_word(letters_of(tiles)):
            raise _illegal(
                text, f"{word} at {name} is not in the lexicon{bracket_hint(game, word)}"
            )
    return after, fresh


def _illegal(text: str, cause: str) -> BoardspaceError:
    return BoardspaceError(f"Cannot play {quoted(text)}: {cause}.")
