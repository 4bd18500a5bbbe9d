"""A task: some hubs, and the sum of all their meetings."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.apart import ShapeTally, sum_apart
from boardspace.counting.three_plays.blocks import CASES
from boardspace.counting.three_plays.cases import list_extensions, list_meetings
from boardspace.counting.three_plays.catalogue import Company
from boardspace.counting.three_plays.cells import Cells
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

_TOTALS = 2, len(CASES)  # by the weights of sequences, and of boards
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
    sequences, boards = sum(HubCounter(tables, task).count(task.hubs), np.zeros(_TOTALS, object))
    return dict(zip(CASES, sequences, strict=True)) | {"boards": sum(boards)}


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
        self._table, self._tallies = mapped_zeros(MOST_SLOTS, ROW), (ShapeTally(), ShapeTally())

    def count(self, hubs: tuple[int, ...], share: Share = ALL_TERMS) -> Iterator[Array]:
        """Parts of the totals. Hubs in a row that leave the same bag share its slots."""
        game, words = self._tables.game, self._words
        lefts = self._tables.letters_left(self._company, hubs).tolist()
        bags = zip(lefts, (game.blanks - words.excess[list(hubs)]).tolist(), strict=True)
        for (left, spare), pairs in groupby(zip(bags, hubs, strict=True), lambda pair: pair[0]):
            alike = [word for _, word in pairs]
            for slots in self._slots.batches(np.array(left), spare, share):
                for cells in self._cells:
                    cells.forget()
                for word in alike:
                    yield self._count_hub(word, slots).astype(object)

    def _count_hub(self, word: int, slots: int) -> Array:
        weights, totals = self._tables.weights(self._company, word), np.zeros(_TOTALS, np.int64)
        ours, theirs = weights[0]  # what has no sequence has no board
        length = ours.layout.length
        tiles, has_beside = self._words.tiles[word, :length], length <= self._tables.game.rack_size
        hub = Hub(word, tiles, has_beside, ours.layout, theirs.layout, ours.linked.blocks)
        done = self._list(self._list_meetings, hub, 0)
        if not self._meetings.filled.used:
            return totals
        sides = self._sides(weights)
        partners, thirds = (
            tally.of_plays(side, [each.apart for each in scales], slots)
            for tally, side, *scales in zip(self._tallies, sides, *weights, strict=True)
        )
        sum_apart(partners, thirds, totals[: len(weights)], self._halt)
        if self._meetings.filled.used > 1:
            self._add_linked(sides, weights, slots, totals)
        while done:
            done = self._list(self._list_meetings, hub, done)
            self._add_more(weights, slots, totals)
        first, stop = self._lister.thirds.longer[word : word + 2].tolist()
        for start in range(first, stop, _EXTENSIONS_AT_ONCE) if has_beside else ():
            self._list(self._list_extensions, hub, start, min(start + _EXTENSIONS_AT_ONCE, stop))
            self._add_more(weights[:1], slots, totals)  # two runs cover these
        return totals

    def _list(self, kernel: Callable[..., int], hub: Hub, *more: int) -> int:
        """Fill the meetings by a kernel, and give what it returns."""
        returned = kernel(hub, self._meetings, *more)
        while self._meetings.is_full():
            self._meetings = new_meetings(2 * len(self._meetings.partners.ranges))
            returned = kernel(hub, self._meetings, *more)
        return returned

    def _sides(self, weights: list[tuple[Weights, Weights]]) -> list[Side]:
        """The meetings' partners and thirds, as cells, weighed for sequences."""
        both = zip(self._meetings[:2], self._cells, weights[0], strict=True)
        return [Side(lists, cells.convert(lists), each.linked) for lists, cells, each in both]

    def _add_more(self, weights: list[tuple[Weights, Weights]], slots: int, totals: Array) -> None:
        """The meetings that were last listed, if there are any."""
        if self._meetings.filled.used:
            self._add_linked(self._sides(weights), weights, slots, totals)

    def _add_linked(
        self, sides: list[Side], weights: list[tuple[Weights, Weights]], slots: int, totals: Array
    ) -> None:
        names, table = self._meetings.names[: self._meetings.filled.used], self._table[:slots]
        for (ours, theirs), by_case in zip(weights, totals, strict=False):
            partners = sides[0]._replace(factors=ours.linked)
            thirds = sides[1]._replace(factors=theirs.linked)
            if sum_linked(partners, thirds, names, table, by_case, self._halt):
                raise BoardspaceError(_TOO_LARGE)
