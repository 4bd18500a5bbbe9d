"""The play generator: the buffers of a search, and its plays in batches."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from boardspace.engine.generator.bounds import make_bounds
from boardspace.engine.generator.candidate import make_candidate
from boardspace.engine.generator.found import Found, RecordedRows, RowCount, make_found
from boardspace.engine.generator.leave_numbers import Worths, no_worths
from boardspace.engine.generator.prefixes import make_starts
from boardspace.engine.generator.recorders import Recorder
from boardspace.engine.generator.search import (
    MOST_PLAYS,
    Batch,
    Sampler,
    Search,
    search_boards,
)
from boardspace.engine.generator.span_walk import make_walk
from boardspace.engine.generator.spans import make_spans
from boardspace.engine.index.index import Index
from boardspace.engine.index.trie import load_trie
from boardspace.engine.supply import CODES
from boardspace.runtime.errors import BoardspaceError, argument
from boardspace.runtime.kernels.records import Array, Halt

_ROWS = 1 << 15  # plays in a batch; unless it is roomy, they stay in the processor's cache
_ROOMY = 8  # times as many rows, of which a batch is meant to fill half


class Generator:
    """For one thread. `recorder` makes a recorder from its rows, as the class `Every` does.

    With `distinct`, it is offered only the best choice of blanks for each square and word. If it is
    `roomy`, batches are larger and end with rows to spare, so a board is seldom searched again.
    """

    def __init__(
        self,
        index: Index,
        recorder: Callable[[RecordedRows], Recorder],
        distinct: bool = False,
        roomy: bool = False,
    ) -> None:
        game, trie = index.game, load_trie(index)
        self._game, self._make_recorder = game, recorder
        self._search = Search(
            trie=trie,
            candidate=make_candidate(game, distinct),
            starts=make_starts(trie, game.rack_size),
            bounds=make_bounds(index),
            spans=make_spans(game),
            walk=make_walk(trie),
            sampler=Sampler.new(),
            halt=Halt.new(),
        )
        self._roomy = roomy
        self._make_room(_ROWS * (_ROOMY if roomy else 1))
        self.has_grown = False  # for a board with very many plays

    def _make_room(self, plays: int) -> None:
        self._recorder = self._make_recorder(
            RecordedRows(make_found(self._game, plays), RowCount.new())
        )

    def rack_plays(
        self, boards: Array, racks: Array, worths: Worths | None = None
    ) -> Iterator[Found]:
        """`plays` as a player wants them: openings go down only if that can change a score."""
        down = not self._game.is_own_transpose
        return self.plays(boards, racks, openings_down=down, worths=worths)

    def plays(
        self,
        boards: Array,
        supplies: Array,
        most: Array | None = None,
        stride: int = 1,
        skips: Array | None = None,
        openings_down: bool = True,
        worths: Worths | None = None,
    ) -> Iterator[Found]:
        """The plays on each board, in batches that share one buffer.

        `boards` is (n, side, side), and `supplies` (n, CODES). `most` limits the tiles played on
        each board. To sample, only every `stride`th start of a word is searched, after a board's
        first `skips`; with a random skip, each play is then found with a chance of 1 / `stride`.
        """
        most, done = np.full(len(boards), self._game.rack_size) if most is None else most, 0
        skips = np.zeros(len(boards), np.int64) if skips is None else skips
        batch = Batch(
            boards, supplies, most, skips, int(openings_down), worths or no_worths(len(boards))
        )
        self._search.sampler.stride = stride
        while done < len(boards):
            found, tally = self._recorder.rows
            enough = len(found.plays) // (2 if self._roomy else 1)
            reached = search_boards(self._search, self._recorder, batch, done, enough)
            if reached > done:
                yield found.head(tally.first if tally.rows > len(found.plays) else tally.rows)
            elif tally.rows > MOST_PLAYS:
                raise BoardspaceError(
                    f"The position has more than {MOST_PLAYS:,} plays, which is too many to list. "
                    f"Ask for fewer, as with {argument('top', 100)}."
                )
            else:
                self._make_room(min(2 * tally.rows, MOST_PLAYS))
                self.has_grown = True
            done = reached


def as_boards(side: int, squares: Sequence[bytes]) -> Array:
    """From the `tiles` of positions."""
    return np.frombuffer(b"".join(squares), np.int8).reshape(len(squares), side, side)


def as_supplies(racks: Sequence[bytes]) -> Array:
    """From the `tiles` of racks or bags."""
    rows = np.repeat(np.arange(len(racks)), [len(rack) for rack in racks])
    codes = CODES * rows + np.frombuffer(b"".join(racks), np.uint8)
    return np.bincount(codes, minlength=CODES * len(racks)).reshape(len(racks), CODES)
