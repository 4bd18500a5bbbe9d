"""`solve_positions`: many positions at once, as Arrow."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa

from boardspace.engine.board.board import Board
from boardspace.engine.generator.found import EVERY_PLAY, Found, make_found
from boardspace.engine.generator.generator import Generator
from boardspace.engine.generator.recorders import Best, Every
from boardspace.engine.index.index import Index
from boardspace.engine.index.open_index import Source, open_index
from boardspace.formats.game_file import GameLike
from boardspace.play.equity.open_leaves import open_leaves
from boardspace.play.equity.turns import Leaves, Turns, turns_at_once, value_turns
from boardspace.play.solve.choice import ranks_by_equity
from boardspace.play.solve.many_positions import ManyPositions
from boardspace.play.solve.move_columns import in_points, move_columns
from boardspace.play.solve.move_rows import exchange_rows
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tables.columns import numbers, whole_numbers
from boardspace.runtime.tasks.amounts import each
from boardspace.runtime.tasks.job import Job
from boardspace.runtime.tasks.run_tasks import worker_count

_FEWEST_A_TASK, _MOST_A_TASK = 100, 1000  # positions
# Generators between tasks and calls, since making one and touching its pages is slow.
_idle = WeakKeyDictionary[Index, dict[tuple[bool, bool], deque[Generator]]]()


def solve_positions(
    positions: Iterable[str | Path | tuple[Board | str | Path, str]],
    *,
    best: bool = False,
    rank: str | None = None,
    leaves: str | Path | None = None,
    distinct: bool = False,
    lexicon: Source = None,
    game: GameLike = None,
    workers: int | None = None,
) -> pa.Table:
    """Every legal play in each position or, with `best`, those that rank first.

    A position is CGP with a rack, or a board and a rack. The columns are `position` (from 0),
    `square`, `word`, `score` and `leave`; ranking by equity adds `equity`, and the exchanges. Rows
    come by position, and otherwise unsorted.
    """
    index, workers = open_index(lexicon, game), worker_count(workers)
    index.game.require_board("have positions")
    given = [positions] if isinstance(positions, str | Path) else each(positions)
    values = open_leaves(index, leaves, workers) if ranks_by_equity(rank, leaves) else None
    solver = PositionSolver(index, best, distinct, values)
    size = _MOST_A_TASK if workers == 1 else max(len(given) // (4 * workers), _FEWEST_A_TASK)
    size = min(size, _MOST_A_TASK, turns_at_once(index.game) if solver.leaves else size)
    tasks = [(first, given[first : first + size]) for first in range(0, len(given) or 1, size)]
    table = pa.concat_tables(Job(workers).results(PositionSolver.solve, solver, tasks, "positions"))
    solver.reader.remark()
    return table


class PositionSolver:
    """Threads may share one: no two use a generator at once."""

    def __init__(
        self, index: Index, best: bool = False, distinct: bool = False, leaves: Leaves | None = None
    ) -> None:
        self.reader, self.leaves = ManyPositions(index), leaves
        self._index, self._game, self._best, self._distinct = index, index.game, best, distinct

    def solve(self, task: tuple[int, list[Any]]) -> pa.Table:
        first, positions = task
        return self.moves(*self.reader.read(positions, first), first)

    def moves(
        self, boards: Array, racks: Array, exchange_bags: Array | None = None, first: int = 0
    ) -> pa.Table:
        """The rows of `solve_positions`, for positions that are read. They count from `first`."""
        game = self._game
        turns = (
            value_turns(game, self.leaves, boards, racks, exchange_bags) if self.leaves else None
        )
        idle = _idle.setdefault(self._index, {}).setdefault((self._best, self._distinct), deque())
        try:
            generator = idle.pop()
        except IndexError:
            recorder = Best if self._best else Every
            generator = Generator(self._index, recorder, self._distinct, roomy=True)
        batches = generator.rack_plays(boards, racks, turns and turns.worths)
        tables = [self._table(found, first) for found in batches]
        if not generator.has_grown:
            idle.append(generator)
        plays = pa.concat_tables(tables or [self._table(make_found(game, 0), first)])
        return self._with_exchanges(plays, turns, first) if turns else plays

    def _table(self, found: Found, first: int) -> pa.Table:
        equities = {"equity": numbers(np.array(found.plays["equity"]))} if self.leaves else {}
        return pa.table(move_columns(self._game, found, first) | equities)

    def _with_exchanges(self, plays: pa.Table, turns: Turns, first: int) -> pa.Table:
        """In order of position, and with equity in points."""
        exchanges = self._table(exchange_rows(turns.exchanges(self._best)), first)
        table = pa.concat_tables([plays, exchanges]).combine_chunks()
        owners, equities = whole_numbers(table["position"]) - first, whole_numbers(table["equity"])
        rows = np.argsort(owners, kind="stable")
        if self._best:
            tops = np.full(len(turns.racks), EVERY_PLAY)
            np.maximum.at(tops, owners, equities)
            rows = rows[(equities == tops[owners])[rows]]
        chosen = table.drop_columns("equity").take(numbers(rows))
        return chosen.append_column("equity", in_points(equities[rows]))
