"""The position that a user describes with a board, a file or a list of plays."""

from collections.abc import Sequence
from pathlib import Path

from boardspace.disk.files import read_text
from boardspace.errors import BoardspaceError
from boardspace.game.board import Board, detached, empty_squares, runs, shortage
from boardspace.game.gamefile import GameLike
from boardspace.game.notation import letters_of, quoted, write_tiles
from boardspace.game.plays import make_play, split_plays
from boardspace.game.positions import Position, PositionReader, names_empty, names_file
from boardspace.game.rules import AS_BLANK
from boardspace.lexicon.index import Index, Source, open_index
from boardspace.notices import notice

BoardLike = Board | str | Path | None
Plays = str | Sequence[str]


def make_board(
    board: BoardLike = None, *, after: Plays = (), lexicon: Source = None, game: GameLike = None
) -> Board:
    """A board from text, a file or `"empty"` (the default), after the plays in `after`."""
    return set_up(open_index(lexicon, game), board, after)[0]


def set_up(index: Index, board: BoardLike, after: Plays) -> tuple[Board, str]:
    """The board, and the rack that came with it. What is odd but playable gets a notice."""
    game = index.game
    game.require_board("take --board or --after")
    squares, rack, lexicon = _read(index, board)
    if lexicon and lexicon.lower() != index.lexicon_name.lower():
        notice(f"The position names the lexicon {quoted(lexicon)}; {index.lexicon_name} is in use.")
    found = ((name, letters_of(tiles)) for name, _, tiles in runs(game, squares))
    if unknown := [f"{write_tiles(game, w)} at {n}" for n, w in found if w not in index]:
        notice(f"The board has words that are not in the lexicon: {', '.join(unknown)}.")
    if square := detached(game, squares):
        notice(f"No game leads to this board: the tile at {square} is not joined to the centre.")
    if cause := shortage(game, squares):
        notice(f"The board has more than the bag holds: {cause}.")
    fresh: frozenset[int] = frozenset()
    for text in [after] if isinstance(after, str) else after:
        for play in split_plays(text):
            squares, fresh = make_play(game, squares, play, index.__contains__)
            if len(fresh) > 1 and all(squares[place] >= AS_BLANK for place in fresh):
                notice(f"Every tile of {quoted(play)} is taken as a blank, as it is in lower case.")
    return Board(game, squares, fresh), rack


def _read(index: Index, board: BoardLike) -> Position:
    if board is None or (isinstance(board, str) and names_empty(board)):
        return Position(empty_squares(index.game))
    if isinstance(board, Board):
        return PositionReader(index.game).read(board.cgp)
    if isinstance(board, Path) or names_file(board):
        return PositionReader(index.game).read(read_text(Path(board), "the board file"))
    if len(board) < 2 * index.game.side - 1:
        raise BoardspaceError(f"There is no board file {quoted(board)}, and that is not a board.")
    return PositionReader(index.game).read(board)
