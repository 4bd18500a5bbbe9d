"""`count`: exact counts by plays or by tiles, by a breadth-first search that keeps every board."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from boardspace.counting.boardset import BoardSet
from boardspace.errors import BoardspaceError
from boardspace.game.gamefile import GameLike
from boardspace.game.notation import letters_of
from boardspace.kernels.arrays import Array
from boardspace.lexicon.index import Index, Source, open_index
from boardspace.moves.generator import Generator, as_boards
from boardspace.moves.histories import Histories, bag_left
from boardspace.moves.recorders import BOARD, DOWN, LINE, START, UNSCORED
from boardspace.notices import notice
from boardspace.openings.bag import make_bag
from boardspace.openings.ladder import Totals, totals
from boardspace.openings.placements import count_placements
from boardspace.openings.tables import totals_table
from boardspace.positions.setup import BoardLike, Plays, set_up
from boardspace.tables.columns import big_numbers, numbers, texts
from boardspace.tables.text import spell, spell_squares

MAX_BOARDS = 60_000_000
_MAX_DEPTH = 1000
_BATCH = 4096


class _Limits(NamedTuple):
    plays: int
    added: int  # tiles


def count(
    *,
    plays: int | None = None,
    tiles: int | None = None,
    board: BoardLike = None,
    after: Plays = (),
    divide: bool = False,
    lexicon: Source = None,
    game: GameLike = None,
    workers: int | None = None,
) -> pa.Table:
    """Count exactly what follows a position: up to a number of `plays`, or of `tiles` on the board.

    `divide` gives the subtotal under each first play. A search that is too large is refused.
    """
    depth = plays if tiles is None else tiles
    if depth is None or None not in (plays, tiles) or not 1 <= depth <= _MAX_DEPTH:
        raise BoardspaceError(f"Give either --plays N or --tiles N, from 1 to {_MAX_DEPTH}.")
    index = open_index(lexicon, game)
    index.game.require_board("have boards to count")
    (start,) = as_boards(index.game.side, [letters_of(set_up(index, board, after)[0]._squares)])
    down = int(np.count_nonzero(start >= 0))
    if tiles and tiles <= down:
        notice(f"The board already has {down} tiles, and --tiles counts those too.")
    if plays and plays <= 2 and not down and (plays == 2 or not divide):
        return _from_the_openings(index, plays, divide, workers)
    most = min(tiles or down + depth * index.game.rack_size, index.game.most_tiles)
    search = _Search(index, start, _Limits(plays or _MAX_DEPTH, max(most - down, 0)), divide)
    return search.by_plays(plays) if plays else search.by_tiles()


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
    return _subtotals(names, 2, (replies, replies, replies, ways, ways))


def _subtotals(names: dict[str, pa.Array], plays: int, sums: tuple[Array, ...]) -> pa.Table:
    columns = zip(Totals._fields, (np.full(len(sums[0]), plays), *sums), strict=True)
    return pa.table(
        names | {n: big_numbers(c) if "blanks" in n else numbers(c) for n, c in columns}
    )


class _Search:
    def __init__(self, index: Index, start: Array, limits: _Limits, divide: bool) -> None:
        self._index, self._start, self._limits, self._divide = index, start, limits, divide
        self._down = int(np.count_nonzero(start >= 0))
        self._require_room(self._predict(), "about")
        self._generator, self._set = Generator(index, UNSCORED), BoardSet(start, limits.added)
        self._names = {name: texts([]) for name in ("square", "word")} if divide else {}

    def by_plays(self, plays: int) -> pa.Table:
        bag = make_bag(self._index.game, self._down + self._limits.added)
        level, rows = np.zeros(1, np.int64), []
        for _ in range(plays):
            seen = len(self._set)
            self._expand(level, counting=True)
            level = np.flatnonzero(self._set.rows.sequences)
            sequences, ways = self._set.rows.sequences[level], self._set.ways(level, bag)
            sums = self._sums(
                level,
                sequences,
                np.ones_like(level),
                level >= seen,
                _product(sequences, ways),
                ways,
            )
            rows.append(sums)
        if self._divide:
            return _subtotals(self._names, plays, rows[-1])
        return totals_table([Totals(n, *(int(s[0]) for s in row)) for n, row in enumerate(rows, 1)])

    def by_tiles(self) -> pa.Table:
        done = 0
        while done < len(self._set):
            rows, done = np.arange(done, len(self._set)), len(self._set)
            self._expand(rows, counting=False)
        rows = np.arange(1, done)
        width, labels = self._limits.added + 1, self._set.labels(rows) - 1 if self._divide else 0
        counts = np.bincount(labels * width + self._set.sizes(rows))
        first_plays, added = np.divmod(np.flatnonzero(counts), width)
        names = {name: column.take(numbers(first_plays)) for name, column in self._names.items()}
        return pa.table(
            names | {"tiles": numbers(self._down + added), "boards": numbers(counts[counts > 0])}
        )

    def _expand(self, rows: Array, counting: bool) -> None:
        """Make every play on these boards, which pass their sequences on."""
        sequences = self._set.rows.sequences[rows] * counting
        self._set.rows.sequences[rows] = 0
        made = 0.0
        for batch in _batches(len(rows)):
            room = self._limits.added - self._set.sizes(rows[batch])
            parents, passed = rows[batch][room > 0], sequences[batch][room > 0]
            if not len(parents):
                continue
            boards, label = self._set.boards(parents), self._divide and len(self._set) == 1
            for found in self._generator.plays(
                boards, bag_left(self._index, boards), room[room > 0]
            ):
                self._require_room(len(self._set), "more than")
                made += passed[found.places[:, BOARD]].sum(dtype=float)
                if made > 9e18:
                    raise BoardspaceError("The sequences outgrow 64 bits. Count fewer plays.")
                self._set.add(found, parents, passed, label)
                if label:
                    places = (found.places[:, field] for field in (LINE, START, DOWN))
                    words = spell(self._index.game, found.words)
                    self._names = {"square": spell_squares(*places), "word": words}

    def _sums(self, rows: Array, *columns: Array) -> tuple[Array, ...]:
        """Each column's exact sum, under each first play or over all."""
        groups = self._set.labels(rows) - 1 if self._divide else np.zeros_like(rows)
        sums = []
        for column in columns:
            kind = object if column.sum(dtype=float) > 9e18 else np.int64
            sums.append(np.zeros(len(self._names["word"]) if self._divide else 1, kind))
            np.add.at(sums[-1], groups, column.astype(kind))
        return tuple(sums)

    def _predict(self, trials: int = 24) -> float:
        """Random games, each board weighted by its choices over the ways to have come to it."""
        histories, total = Histories(self._index, 0), 0.0
        for trial in range(1, trials + 1):
            board, weight = self._start, 1.0
            for depth in range(self._limits.plays):
                room = self._down + self._limits.added - int(np.count_nonzero(board >= 0))
                (choices,), ((board,),) = histories.sample(board[None], 1, room)
                if not choices:
                    break
                weight *= choices / (max(histories.last_plays(board), 1) if depth else 1)
                total += weight
            if trial >= 4 and total > 100 * MAX_BOARDS * trials:
                break
        return total / trial

    def _require_room(self, boards: float, how: str) -> None:
        if boards > MAX_BOARDS:
            raise BoardspaceError(
                f"This count would have to hold {how} {boards:.1e} boards, and the limit is "
                f"{MAX_BOARDS:.1e}. Count fewer plays or tiles, or use `estimate`."
            )


def _batches(size: int) -> Iterator[slice]:
    return (slice(first, first + _BATCH) for first in range(0, size, _BATCH))


def _product(first: Array, second: Array) -> Array:
    large = int(first.max(initial=0)) * int(second.max(initial=0)) >= 2**63
    return first.astype(object) * second.astype(object) if large else first * second
