"""A shape's fillings with words, tallied by which of their spans are words.

The runs are laid one at a time, and like part-fillings are merged after each. So the work grows far
more slowly than the fillings do.
"""

from collections.abc import Iterator, Sequence

from boardspace.counting.by_tiles.bag_watch import (
    NOTHING_DRAWN,
    SURE_TO_FIT,
    UNWATCHED,
    BagWatcher,
    make_watcher,
)
from boardspace.counting.by_tiles.layings import Laying
from boardspace.counting.by_tiles.part_fillings import PartFillings, PartTally, make_tallies
from boardspace.game.game import Game
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Record

TALLY_ROWS = 1 << 18  # a tally that fills is passed on early, so memory is flat
_WORDS_IN_A_CALL = 1 << 22  # Ctrl-C is heeded between calls


class _Bookmark(Record):
    """How far a laying has got."""

    part: int
    word: int  # among those that match the part
    filled: int  # rows of the tally


class Filler:
    """It has one thread's buffers, for shapes of up to so many runs."""

    def __init__(self, game: Game, most_runs: int) -> None:
        self._watcher, self._tallies = make_watcher(game), make_tallies(most_runs, TALLY_ROWS)

    def fill(self, layings: Sequence[Laying]) -> Iterator[tuple[Array, Array]]:
        """Flags, and a count for each. Those of the same flags add up to the fillings that fit."""
        empty = PartFillings.array(2, count=(1, -1), watch=(UNWATCHED, NOTHING_DRAWN))
        for whole in self._lay(empty, layings):
            yield whole["flags"].copy(), whole["count"].copy()

    def _lay(self, parts: Array, layings: Sequence[Laying]) -> Iterator[Array]:
        if not layings:
            yield parts
            return
        tally, at = self._tallies[len(layings) - 1], _Bookmark.new()
        while at.part < len(parts):
            _lay_run(parts, layings[0], self._watcher, tally, at)
            if at.part == len(parts) or at.filled == len(tally.rows):
                yield from self._lay(tally.take(at.filled), layings[1:])
                at.filled = 0


@kernel
def _lay_run(
    parts: Array, laying: Laying, watcher: BagWatcher, tally: PartTally, at: _Bookmark
) -> int:
    """Give each part each word that matches it, until the tally is full or the call is long."""
    words, tried = laying.words, 0
    while at.part < len(parts) and tried < _WORDS_IN_A_CALL:
        part = parts[at.part]
        first, stop = words.matching(laying.known_letters(part.letters))
        drawn = watcher.take_up(part.watch)
        for word in range(first + at.word, stop):
            watch = UNWATCHED
            if part.watch != UNWATCHED:
                watch = watcher.after_word(drawn, words, word, laying.squares_left)
            if watch == SURE_TO_FIT:
                continue
            if at.filled == len(tally.rows):
                watcher.put_down(part.watch)
                at.word = word - first
                return tried
            letters = laying.letters_after(part.letters, word)
            flags = part.flags | words.flags[word] << laying.first_span
            at.filled = tally.add(at.filled, letters, flags, watch, part.count)
        watcher.put_down(part.watch)
        at.part, at.word, tried = at.part + 1, 0, tried + 1 + stop - first
    return tried
