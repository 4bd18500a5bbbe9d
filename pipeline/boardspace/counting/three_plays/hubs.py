"""A task: some hubs, and the sum of all their meetings."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.apart import ShapeTally, sum_apart
from boardspace.counting.three_plays.blocks import APART, BOARDS, CASES, MEASURES, SEQUENCES
from boardspace.counting.three_plays.cases import list_extensions, list_meetings
from boardspace.counting.three_plays.catalogue import Company
from boardspace.counting.three_plays.cells import Cells
from boardspace.counting.three_plays.classes import distinct_rows
from boardspace.counting.three_plays.hub_tables import HubTables, Weights
from boardspace.counting.three_plays.linked import Side, sum_linked
from boardspace.counting.three_plays.meeting_lister import Hub, make_meeting_lister
from boardspace.counting.three_plays.meetings import new_meetings
from boardspace.counting.three_plays.slots import MOST_SLOTS, Slots, most_times
from boardspace.counting.two_plays.terms import ALL_TERMS, Share
from boardspace.runtime.errors import BoardspaceError
from boardspace.runtime.kernels.kernel import given_first
from boardspace.runtime.kernels.lanes import MOST_IN_A_LANE, ROW
from boardspace.runtime.kernels.records import Array, Halt, mapped_zeros

_TOTALS = len(CASES), len(MEASURES)
_EXTENSIONS_AT_ONCE = 128
_TOO_LARGE = (
    "With this rack and these blanks, the words are too many for the 32-bit tallies that count "
    "three plays. Use a shorter list, or `estimate`."
)


class HubTask(NamedTuple):
    company: Company
    hubs: tuple[int, ...]  # rows of the vocabulary's words


def count_task(tables: HubTables, task: HubTask) -> dict[str, int]:
    """The sequences of each case, and the `boards` that they own; transposes and all."""
    totals = sum(HubCounter(tables, task).count(task.hubs), np.zeros(_TOTALS, object))
    return dict(zip(CASES, totals[:, SEQUENCES], strict=True)) | {"boards": sum(totals[:, BOARDS])}


class HubCounter:
    """Sums the meetings of any of a task's hubs."""

    def __init__(self, tables: HubTables, task: HubTask) -> None:
        self._tables, self._company, game = tables, task.company, tables.game
        self._words = tables.vocabulary().words
        # A cell counts each word at most `most_times`, and keeps one bit for itself.
        in_a_cell = np.count_nonzero(self._words.lengths <= game.rack_size + 1)
        if 2 * in_a_cell * most_times(game) >= MOST_IN_A_LANE:
            raise BoardspaceError(_TOO_LARGE)
        partners, partner_tables = tables.partners(task.company)
        thirds, third_tables = tables.thirds()
        least = tables.letters_left(task.company, task.hubs).min(axis=0)
        self._classes = ours, theirs = (
            tables.classes(partners, least - thirds.most_held),
            tables.classes(thirds, least - partners.most_held),
        )
        self._slots = Slots(game, ours.held, theirs.held)
        self._cells = (
            Cells(partners.entry_forms, ours.numbers, self._slots.tickets[0]),
            Cells(thirds.entry_forms, theirs.numbers, self._slots.tickets[1]),
        )
        self._lister = make_meeting_lister(
            game, tables.vocabulary(), partner_tables, third_tables, thirds.entry_forms
        )
        self._list_meetings = given_first(list_meetings, self._lister)
        self._list_extensions = given_first(list_extensions, self._lister)
        self._meetings, self._halt = new_meetings(), Halt.new()
        self._table = mapped_zeros(MOST_SLOTS * len(MEASURES), ROW).reshape(MOST_SLOTS, -1)
        self._tallies = ShapeTally(), ShapeTally()

    def count(self, hubs: tuple[int, ...], share: Share = ALL_TERMS) -> Iterator[Array]:
        """Parts of the totals. Hubs in a row that are of one family share their slots and cells."""
        tables, company = self._tables, self._company
        keys = zip(*(key.tolist() for key in tables.family_keys(company, hubs)), strict=True)
        for (spare, _), members in groupby(zip(keys, hubs, strict=True), lambda pair: pair[0]):
            family = [word for _, word in members]
            bags = distinct_rows(tables.letters_left(company, family))
            for are_live in self._slots.batches(bags.held, spare, share):
                for cells in self._cells:
                    cells.forget()
                for word, is_live in zip(family, are_live[bags.numbers], strict=True):
                    if is_live.any():
                        yield self._count_hub(word, is_live).astype(object)

    def _count_hub(self, word: int, is_live: Array) -> Array:
        weights, totals = self._tables.weights(self._company, word), np.zeros(_TOTALS, np.int64)
        ours, theirs = weights
        length = ours.layout.length
        tiles, has_beside = self._words.tiles[word, :length], length <= self._tables.game.rack_size
        hub = Hub(word, tiles, has_beside, ours.layout, theirs.layout, ours.linked.blocks)
        done = self._list(self._list_meetings, hub, 0)
        if not self._meetings.filled.used:
            return totals
        sides = self._sides(weights)
        if self._meetings.filled.used > 1:  # the first is that of the case apart
            self._add_linked(sides, is_live, totals)
        partners, thirds = (
            tally.of_plays(side, each.apart, len(is_live))
            for tally, side, each in zip(self._tallies, sides, weights, strict=True)
        )
        sum_apart(partners, thirds, is_live, totals[APART], self._halt)
        while done:
            done = self._list(self._list_meetings, hub, done)
            self._add_linked(self._sides(weights), is_live, totals)
        first, stop = self._lister.thirds.longer[word : word + 2].tolist()
        for start in range(first, stop, _EXTENSIONS_AT_ONCE) if has_beside else ():
            self._list(self._list_extensions, hub, start, min(start + _EXTENSIONS_AT_ONCE, stop))
            self._add_linked(self._sides(weights), is_live, totals)
        return totals

    def _list(self, kernel: Callable[..., int], hub: Hub, *more: int) -> int:
        """Fill the meetings by a kernel, and give what it returns."""
        returned = kernel(hub, self._meetings, *more)
        while self._meetings.is_full():
            self._meetings = new_meetings(2 * len(self._meetings.partners.ranges))
            returned = kernel(hub, self._meetings, *more)
        return returned

    def _sides(self, weights: Sequence[Weights]) -> list[Side]:
        """The partners and the thirds of the meetings that were last listed, as cells."""
        both = zip(self._meetings[:2], self._cells, weights, strict=True)
        return [Side(lists, cells.convert(lists), each.linked) for lists, cells, each in both]

    def _add_linked(self, sides: list[Side], is_live: Array, totals: Array) -> None:
        names = self._meetings.names[: self._meetings.filled.used]
        if sum_linked(sides[0], sides[1], names, is_live, self._table, totals, self._halt):
            raise BoardspaceError(_TOO_LARGE)
