"""A history as its last board, with the time at which each tile was laid.

A time is between 0 and 1, and the tiles of one play share it. Only their order matters. Real times
let a play be added or moved with no change to the others; the price is that a history of m plays
fills 1 / m! of the space of times, which the steps make up for.
"""

from typing import NamedTuple

import numpy as np

from boardspace.counting.estimate.editor import Editor, make_editor
from boardspace.engine.index.index import Index
from boardspace.game.game import NO_TILE
from boardspace.game.squares import ACROSS
from boardspace.runtime.kernels.bits import lowest_bit, run_at, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

END = 1.0  # of time
NEVER = 2.0  # the time of an empty square


class _PlayCount(Record):
    plays: int


class Timelines(NamedTuple):
    """Histories, put by."""

    boards: Array  # (histories, side, side)
    times: Array  # the same
    plays: Array  # (histories,)


class Timeline(NamedTuple):
    editor: Editor
    times: Array  # (2, side, side + 2): by direction, line and place + 1, so that each has two ends
    counts: _PlayCount

    @helper
    def time(self, down: int, line: int, place: int) -> float:
        return self.times[down, line, place + 1]

    @helper
    def set_time(self, down: int, line: int, places: int, time: float) -> None:
        while places:
            place, places = lowest_bit(places), without_lowest(places)
            self.times[down, line, place + 1] = self.times[1 - down, place, line + 1] = time

    @helper
    def run_by(self, down: int, line: int, place: int, time: float) -> tuple[int, int]:
        """The start and stop of the run through a place, as it stood at some time."""
        start, stop = place, place + 1
        while self.time(down, line, start - 1) <= time:
            start -= 1
        while self.time(down, line, stop) <= time:
            stop += 1
        return start, stop

    @helper
    def play_at(self, down: int, line: int, place: int) -> int:
        """The places of a line that were filled along with this one."""
        time, places = self.time(down, line, place), 0
        start, stop = self.run_by(down, line, place, time)
        for other in range(start, stop):
            places |= (self.time(down, line, other) == time) << other
        return places

    @helper
    def window(self, down: int, line: int, places: int, time: float) -> tuple[float, float]:
        """The times just before and after `time`, among the tiles in the runs through some places.

        A play there can move between the two and change no word. If none is after, it can be last.
        """
        window = self._narrowed(down, line, lowest_bit(places), time, 0.0, END, places)
        while places:
            place, places = lowest_bit(places), without_lowest(places)
            window = self._narrowed(1 - down, place, line, time, window[0], window[1], 1 << line)
        return window

    @helper
    def _narrowed(
        self, down: int, line: int, place: int, time: float, early: float, late: float, own: int
    ) -> tuple[float, float]:
        run = run_at(self.editor.outline.along(down, line) | own, place) ^ own
        while run:
            other, run = self.time(down, line, lowest_bit(run)), without_lowest(run)
            early = max(early, other if other < time else 0.0)
            late = min(late, other if other > time else END)
        return early, late

    @helper
    def always_words(self, down: int, line: int, place: int) -> bool:
        """Whether each run that has ever held this tile, along a line, was a word or only it."""
        time = self.time(down, line, place)
        while time != NEVER:
            start, stop = self.run_by(down, line, place, time)
            if not self.editor.is_word_at(down, line, start, stop):
                return False
            time = min(self.time(down, line, start - 1), self.time(down, line, stop))
        return True

    @helper
    def load(self, store: Timelines, i: int) -> None:
        self.editor.load(store.boards[i])
        self.counts.plays, side = store.plays[i], self.editor.outline.side
        for row in range(side):
            for column in range(side):
                self.set_time(ACROSS, row, 1 << column, store.times[i, row, column])

    @helper
    def save(self, store: Timelines, i: int) -> None:
        self.editor.save(store.boards[i])
        store.plays[i], side = self.counts.plays, self.editor.outline.side
        for row in range(side):
            for column in range(side):
                store.times[i, row, column] = self.time(ACROSS, row, column)


def make_timeline(index: Index, seed: int, long_plays: bool) -> Timeline:
    """With no plays."""
    side = index.game.side
    times = np.full((2, side, side + 2), NEVER)
    return Timeline(make_editor(index, seed, long_plays), times, _PlayCount.new())


def make_timelines(count: int, side: int) -> Timelines:
    """With no plays."""
    shape = count, side, side
    return Timelines(np.full(shape, NO_TILE, np.int8), np.full(shape, NEVER), np.zeros(count, int))
