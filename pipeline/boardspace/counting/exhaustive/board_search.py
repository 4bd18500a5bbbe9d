"""The boards that follow a position, and the step that finds more of them."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from boardspace.counting.exact_sums import summable
from boardspace.counting.exhaustive.board_set import BoardSet
from boardspace.counting.exhaustive.limits import Limits, require_room
from boardspace.engine.generator.found import Found
from boardspace.engine.generator.generator import Generator
from boardspace.engine.generator.recorders import Unscored
from boardspace.engine.index.index import Index
from boardspace.engine.takeback.histories import bag_left
from boardspace.formats.arrow_text import spell, spell_squares
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tables.columns import texts
from boardspace.runtime.tasks.progress import with_progress

UNDIVIDED = 0  # the one group of such a search
_SMALLEST_BATCH, _LARGEST_BATCH = 256, 4096  # of boards to search
_AT_ONCE = 1 << 18  # rows; NumPy heeds Ctrl-C only between calls


class BoardSearch:
    """A board is named by its row in `boards`.

    Its *group* is the number of its first play, if the search is divided.
    """

    def __init__(self, index: Index, start: Array, limits: Limits) -> None:
        self.index, self.limits, self.down = index, limits, int(np.count_nonzero(start >= 0))
        self.boards = BoardSet(start, limits.added)
        self.first_plays = {name: texts([]) for name in ("square", "word") if limits.divide}
        self._generator = Generator(index, Unscored)

    def expand(self, rows: Array, label: str, afresh: bool = False) -> Array:
        """Make every play on these boards, and return those that have room but no play.

        They pass their sequences on. `afresh` first sets their own to 0, for they may get more.
        """
        roomy = [part[self.boards.sizes(part) < self.limits.added] for part in pieces(rows)]
        parents = np.concatenate([rows[:0], *roomy])
        sequences, stuck = self.boards.sequences_to_pass(parents), np.ones(len(parents), bool)
        if afresh:
            self.boards.forget_sequences(rows)
        size = min(max(len(parents) // 100, _SMALLEST_BATCH), _LARGEST_BATCH)
        batches = [slice(first, first + size) for first in range(0, len(parents), size)]
        for batch in with_progress(batches, len(batches), label):
            naming = self.limits.divide and len(self.boards) == 1
            for found in self._plays(parents[batch]):
                require_room(len(self.boards), "more than")
                self.boards.add(found, parents[batch], sequences[batch], naming)
                stuck[batch][found.plays["board"]] = False
                if naming:
                    self._name_first_plays(found)
        return parents[stuck]

    def _plays(self, rows: Array) -> Iterator[Found]:
        boards, room = self.boards.boards(rows), self.limits.added - self.boards.sizes(rows)
        return self._generator.plays(boards, bag_left(self.index, boards), room)

    def _name_first_plays(self, found: Found) -> None:
        squares = spell_squares(found.plays["line"], found.plays["start"], found.plays["down"])
        self.first_plays = {"square": squares, "word": spell(self.index.game, found.words)}

    def sums(self, rows: Array, columns: Callable[[Array], Sequence[Array]]) -> Array:
        """(columns, groups): the exact sums of the `columns` that some rows have."""
        divide = self.limits.divide
        shape = len(columns(rows[:0])), len(self.first_plays["word"]) if divide else 1
        sums = np.zeros(shape, object)
        for some in pieces(rows):
            groups = self.boards.labels(some) - 1 if divide else np.full_like(some, UNDIVIDED)
            first, stop = groups.min(), groups.max() + 1
            for total, column in zip(sums, map(summable, columns(some)), strict=True):
                part = np.zeros(stop - first, np.result_type(column, np.int64))
                np.add.at(part, groups - first, column.astype(part.dtype))
                total[first:stop] += part.astype(object)
        return sums


def pieces(rows: Array) -> Iterator[Array]:
    return (rows[first : first + _AT_ONCE] for first in range(0, len(rows), _AT_ONCE))
