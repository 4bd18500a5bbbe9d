"""Meetings: a list of partners and a list of thirds, in which every pair spells legal words.

A list is some *ranges* of a catalogue's entries, each at a place around the hub. Before it is
summed, each becomes a range of `cells`.
"""

from typing import NamedTuple

import numpy as np

from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

_FIRST_ROOM = 1 << 19  # ranges


class EntryRange(Record):
    first: np.int32
    stop: np.int32
    place: np.int16
    column: np.int16  # beside the hub: where the entries' marked tiles lie
    mass: np.int32  # once it is of cells: the sum of their times, without the signs


class _List(Record):
    first: int  # of its ranges
    stop: int


class _Name(Record):
    """Of a meeting's block."""

    case: int
    row: int
    number: int


class _RowsFilled(Record):
    used: int  # it goes on growing when there is no more room


class _RangesFilled(Record):
    used: int  # likewise
    begun: int  # the first range of the list that is being made


class Lists(NamedTuple):
    """The partners of each meeting, or its thirds. Lists may share ranges."""

    ranges: Array
    filled: _RangesFilled
    lists: Array  # (meetings,) of _List

    @helper
    def mark(self) -> int:
        """Where the next range will be."""
        return self.filled.used

    @helper
    def has_any(self) -> bool:
        """Whether the list that is being made has a range."""
        return self.filled.used > self.filled.begun

    @helper
    def add(self, first: int, stop: int, place: int, column: int) -> None:
        """An empty range is written too, but not kept, which spares a branch."""
        added = self.ranges[min(self.filled.used, len(self.ranges) - 1)]
        added.first, added.stop, added.place, added.column = first, stop, place, column
        self.filled.used += first < stop

    @helper
    def reserve(self, ranges: int) -> None:
        """For the caller to write, unless `is_full`."""
        self.filled.used += ranges

    @helper
    def add_key(self, starts: Array, key: int, place: int) -> None:
        """The entries that one of the catalogue's tables has under a key."""
        self.add(starts[key], starts[key + 1], place, 0)

    @helper
    def has_enough(self) -> bool:
        """To be worth summing before any more are listed."""
        return self.filled.used >= len(self.ranges) // 8

    @helper
    def is_full(self) -> bool:
        return self.filled.used >= len(self.ranges)


class Meetings(NamedTuple):
    """To list a meeting, `begin` it, add to its partners and its thirds, and `end` it."""

    partners: Lists
    thirds: Lists
    names: Array  # (meetings,) of _Name
    filled: _RowsFilled

    @helper
    def clear(self) -> None:
        self.filled.used = self.partners.filled.used = self.thirds.filled.used = 0

    @helper
    def begin(self) -> None:
        self.partners.filled.begun = self.partners.mark()
        self.thirds.filled.begun = self.thirds.mark()

    @helper
    def end(self, case: int, row: int, number: int) -> None:
        """Keep the meeting under the name of its block, unless one of its lists is empty."""
        if self.partners.has_any():
            self.end_sharing(self.partners.filled.begun, self.partners.mark(), case, row, number)
        elif not self.thirds.is_full():  # or else that must still show
            self.thirds.filled.used = self.thirds.filled.begun

    @helper
    def end_sharing(self, first: int, stop: int, case: int, row: int, number: int) -> None:
        """As `end`, with these ranges of partners, which may have been added before it began."""
        if not self.thirds.has_any():
            return
        i = min(self.filled.used, len(self.names) - 1)
        name, partners, thirds = self.names[i], self.partners.lists[i], self.thirds.lists[i]
        name.case, name.row, name.number = case, row, number
        partners.first, partners.stop = first, stop
        thirds.first, thirds.stop = self.thirds.filled.begun, self.thirds.mark()
        self.filled.used += 1

    @helper
    def is_full(self) -> bool:
        """If so, some are lost, and they must all be listed again in more room."""
        return (
            self.filled.used >= len(self.names) or self.partners.is_full() or self.thirds.is_full()
        )


def new_meetings(room: int = _FIRST_ROOM) -> Meetings:
    """With room for so many ranges on each side."""
    most = room // 16
    lists = (
        Lists(EntryRange.mapped(room), _RangesFilled.new(), _List.mapped(most)) for _ in range(2)
    )
    return Meetings(next(lists), next(lists), _Name.mapped(most), _RowsFilled.new())
