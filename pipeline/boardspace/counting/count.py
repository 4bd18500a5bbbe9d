"""`count`: its options, and its choice of a way to count."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from boardspace.counting.by_tiles.count_by_shapes import most_by_shapes, rows_by_shapes
from boardspace.counting.exhaustive.board_search import UNDIVIDED, BoardSearch
from boardspace.counting.exhaustive.limits import FEWER, Limits
from boardspace.counting.exhaustive.search_by_plays import search_by_plays, subtotals_table
from boardspace.counting.exhaustive.search_by_tiles import rows_by_tiles, search_by_tiles
from boardspace.counting.exhaustive.search_forecast import forecast
from boardspace.counting.stored_tiles import storing
from boardspace.counting.tile_rows import tiles_table
from boardspace.counting.two_plays.ladder import totals
from boardspace.counting.two_plays.opening_tables import totals_table
from boardspace.counting.two_plays.placements import count_placements
from boardspace.engine.board.board import Plays
from boardspace.engine.board.make_board import BoardLike, set_up
from boardspace.engine.generator.generator import as_boards
from boardspace.engine.index.index import Index
from boardspace.engine.index.open_index import Source, open_index
from boardspace.engine.index.open_run import open_run
from boardspace.formats.arrow_text import spell, spell_squares
from boardspace.formats.game_file import GameLike
from boardspace.runtime.errors import BoardspaceError, argument
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.notices import notice
from boardspace.runtime.tasks.amounts import whole_number
from boardspace.runtime.tasks.finished_rows import gather_rows
from boardspace.runtime.tasks.job import Job

_MAX_DEPTH = 1000
_FEW_SHAPES = 8  # tiles; all their shapes are tried in a second or two
_FEW_BOARDS = 1e6  # the search finds so many in a few seconds


def count(
    *,
    plays: int | None = None,
    tiles: int | None = None,
    board: BoardLike = None,
    after: Plays = (),
    turn: int | None = None,
    allow_phonies: bool = False,
    divide: bool = False,
    lexicon: Source = None,
    game: GameLike = None,
    output: str | Path = "output",
    workers: int | None = None,
    scheduler: str | None = None,
) -> pa.Table:
    """Count exactly what follows a position: up to a number of `plays`, or of `tiles` on the board.

    With neither, it counts the whole game by tiles, with its finished boards and games. `divide`
    gives the subtotal under each first play. A search that is too large is refused, and an error
    that ends one has the finished `rows`. An undivided count by tiles from the empty board is
    written as the table `boards_by_tiles`.
    """
    if plays is not None and tiles is not None:
        raise BoardspaceError(f"Give either {argument('plays')} or {argument('tiles')}, not both.")
    plays = None if plays is None else whole_number("plays", plays, 1, _MAX_DEPTH)
    tiles = None if tiles is None else whole_number("tiles", tiles, 1, _MAX_DEPTH)
    index = open_index(lexicon, game)
    index.game.require_board("have boards to count")
    made, _ = set_up(index, board, after, turn, allow_phonies)
    (start,) = as_boards(index.game.side, [made.position.unmarked().tiles])
    down = int(np.count_nonzero(start >= 0))
    if tiles and tiles <= down:
        notice(f"The board already has {down} tiles, and {argument('tiles')} counts those too.")
    if not plays and not down and not divide:
        return _from_the_empty_board(index, start, tiles, Job(workers, scheduler), output)
    _refuse_a_cluster(index, scheduler)
    if plays and plays <= 2 and not down and (plays == 2 or not divide):
        return _from_the_openings(index, plays, divide, workers)
    most = down + plays * index.game.rack_size if plays else tiles or index.game.most_tiles
    limits = Limits(plays, max(min(most, index.game.most_tiles) - down, 0), divide)
    forecast(index, start, limits).refuse_or_announce(_advice(plays, tiles, down))
    search = BoardSearch(index, start, limits)
    return search_by_plays(search, plays) if plays else search_by_tiles(search, whole=not tiles)


def _from_the_empty_board(
    index: Index, start: Array, tiles: int | None, job: Job, output: str | Path
) -> pa.Table:
    run = open_run(index, output)
    limits = Limits(None, min(tiles or _MAX_DEPTH, index.game.most_tiles))
    if tiles and _goes_by_shapes(index, start, limits, job):
        rows = rows_by_shapes(index, limits.added, job, run.folder)
    else:
        _refuse_a_cluster(index, job.scheduler)
        advice = _beyond_shapes(index) if tiles else _advice(None, None, 0)
        forecast(index, start, limits).refuse_or_announce(advice)
        sizes = rows_by_tiles(BoardSearch(index, start, limits), whole=not tiles)
        rows = (groups[UNDIVIDED] for groups in sizes)
    return gather_rows(storing(rows, run), tiles_table)


def _goes_by_shapes(index: Index, start: Array, limits: Limits, job: Job) -> bool:
    """Wherever they reach, unless a game has so few boards that the search is quicker."""
    if limits.added > most_by_shapes(index.game):
        return False
    if limits.added <= _FEW_SHAPES or job.scheduler:
        return True
    return forecast(index, start, limits, enough=_FEW_BOARDS).boards > _FEW_BOARDS


def _refuse_a_cluster(index: Index, scheduler: str | None) -> None:
    if scheduler:
        raise BoardspaceError(
            f"This count runs on one machine. {argument('scheduler')} is for the undivided count "
            f"from the empty board, up to {argument('tiles', most_by_shapes(index.game))}."
        )


def _beyond_shapes(index: Index) -> str:
    return (
        f"Use `estimate`, or at most {argument('tiles', most_by_shapes(index.game))}, which needs "
        "little memory and first says how long it will take."
    )


def _advice(plays: int | None, tiles: int | None, down: int) -> str:
    """For a search that is too large."""
    if not plays and not tiles:
        return (
            f"Only a small game can be counted whole. Give {argument('tiles', down + 3)} or "
            f"{argument('plays', 1 if down else 2)} to count its start, or use `estimate`."
        )
    if plays == 3 and not down:
        return (
            f"{FEWER} `count-sequences` counts the sequences and boards of three plays "
            "exactly, in little memory."
        )
    return FEWER


def _from_the_openings(index: Index, plays: int, divide: bool, workers: int | None) -> pa.Table:
    counts = count_placements(index, workers)
    if not divide:
        return totals_table(totals(counts)[:plays])
    game, placements = index.game, counts.placements
    rows = np.tile(np.arange(len(placements.words)), 2)
    down = np.arange(len(rows)) // max(len(placements.words), 1)
    names = {
        "square": spell_squares(game.centre, placements.columns[rows], down),
        "word": spell(game, index.padded(placements.words[rows], game.rack_size)),
    }
    replies, ways = placements.replies()[rows], placements.sequences_with_blanks[rows]
    return subtotals_table(names, 2, (replies, replies, replies, ways, ways))
