"""The position that a user describes with a board, a file or a list of plays."""

from pathlib import Path

from boardspace.disk.files import read_text
from boardspace.errors import BoardspaceError, argument
from boardspace.game.boardtext import BoardText, PositionReader, names_empty, names_file
from boardspace.game.gamefile import GameLike
from boardspace.game.notation import quoted
from boardspace.game.position import Position
from boardspace.lexicon.index import Index, Source, open_index
from boardspace.notices import notice
from boardspace.positions.board import Board, Plays

BoardLike = Board | str | Path | None


def make_board(
    board: BoardLike = None, *, after: Plays = (), lexicon: Source = None, game: GameLike = None
) -> Board:
    """A board from text, a file or `"empty"` (the default), after the plays in `after`."""
    return set_up(open_index(lexicon, game), board, after)[0]


def set_up(index: Index, board: BoardLike, after: Plays) -> tuple[Board, str]:
    """The board, and the rack that came with it. What is odd but playable gets a notice."""
    game = index.game
    game.require_board(f"take {argument('board')} or {argument('after')}")
    position, rack, lexicon, _ = _read(index, board)
    if lexicon and lexicon.lower() != index.lexicon_name.lower():
        notice(f"The position names the lexicon {quoted(lexicon)}; {index.lexicon_name} is in use.")
    if unknown := position.non_words(index.__contains__):
        words = ", ".join(f"{run.word(game)} at {run.square.name}" for run in unknown)
        notice(f"The board has words that are not in the lexicon: {words}.")
    if apart := position.detached():
        square = apart.square.name
        notice(f"No game leads to this board: the tile at {square} is not joined to the centre.")
    if cause := position.bag.shortage():
        notice(f"The board has more than the bag holds: {cause}.")
    return Board(position, index).play(after), rack


def _read(index: Index, board: BoardLike) -> BoardText:
    if board is None or (isinstance(board, str) and names_empty(board)):
        return BoardText(Position.empty(index.game))
    if not isinstance(board, str | Path):
        return PositionReader(index.game).read(board.cgp)
    if isinstance(board, Path) or names_file(board):
        return PositionReader(index.game).read(read_text(Path(board), "the board file"))
    if len(board) < 2 * index.game.side - 1:
        raise BoardspaceError(f"There is no board file {quoted(board)}, and that is not a board.")
    return PositionReader(index.game).read(board)
