"""A tally of part-fillings. Those that the rest of a shape cannot tell apart are one row."""

from typing import NamedTuple

import numpy as np

from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

_MIXER = 0x9E3779B97F4A7C15


class PartFillings(Record):
    """All those that are alike in the first three fields."""

    letters: int  # on the squares of the runs that are still to be laid
    flags: int  # a bit for each span so far that is a word
    watch: int  # see `bag_watch`
    count: int


class PartTally(NamedTuple):
    """A hash table."""

    rows: Array  # of PartFillings
    places: Array  # a power of 2 of them: each holds 1 + the number of a row, or 0
    places_of_rows: Array

    @helper
    def add(self, filled: int, letters: int, flags: int, watch: int, count: int) -> int:
        """The first `filled` rows are in use, and one more is free. Returns how many then are."""
        mixed = _mix(_mix(_mix(np.uint64(0), letters), watch), flags)
        last = len(self.places) - 1
        place = int(np.int64(mixed >> np.uint64(40))) & last
        while self.places[place]:
            row = self.rows[self.places[place] - 1]
            if row.letters == letters and row.flags == flags and row.watch == watch:
                row.count += count
                return filled
            place = (place + 1) & last
        row = self.rows[filled]
        row.letters, row.flags, row.watch, row.count = letters, flags, watch, count
        self.places[place], self.places_of_rows[filled] = filled + 1, place
        return filled + 1

    def take(self, filled: int) -> Array:
        """The rows in use. The tally starts afresh, and its next `add` writes over them."""
        self.places[self.places_of_rows[:filled]] = 0
        return self.rows[:filled]


def make_tallies(count: int, rows: int) -> list[PartTally]:
    """They share their places, so each must be taken before another is added to."""
    shared = np.zeros(2 * rows, np.int32), np.empty(rows, np.int32)
    return [PartTally(PartFillings.unfilled(rows), *shared) for _ in range(count)]


@helper
def _mix(mixed: np.uint64, field: int) -> np.uint64:
    return (mixed + np.uint64(field)) * np.uint64(_MIXER)
