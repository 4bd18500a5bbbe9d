"""A task: some hubs, and the sum of all their meetings."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from boardspace.game.rules import Game
from boardspace.kernels.arrays import Array, Halt
from boardspace.kernels.lanes import LANES, ROW
from boardspace.openings.terms import ALL_TERMS, Share
from boardspace.sequences.apart import Tally, sum_apart
from boardspace.sequences.blocks import APART, CASES
from boardspace.sequences.cases import list_extensions, list_meetings
from boardspace.sequences.catalogue import Company
from boardspace.sequences.classes import classify
from boardspace.sequences.entries import Catalogue
from boardspace.sequences.job import Job, Weights
from boardspace.sequences.linked import Side, sum_linked
from boardspace.sequences.lister import Hub, new_lister
from boardspace.sequences.meetings import new_meetings
from boardspace.sequences.slots import MOST_SLOTS, Slots
from boardspace.sequences.weights import HubKind

_EXTENSIONS_AT_ONCE = 128


class Task(NamedTuple):
    company: Company
    hubs: tuple[int, ...]  # rows of the vocabulary's words


def count_task(job: Job, task: Task) -> dict[str, int]:
    """The sequences of each case, transposes and all."""
    totals = sum(Counter(job, task).count(task.hubs), np.zeros(len(CASES), object))
    return dict(zip(CASES, totals.tolist(), strict=True))


def letters_left(game: Game, in_hubs: Array, wanted: Array) -> Array:
    """After each hub. More than the partner and the third can want is as good as just so many."""
    return np.clip(np.array(game.counts) - in_hubs, 0, wanted)


def most_held(catalogue: Catalogue) -> Array:
    return catalogue.tiles.held.max(axis=0, initial=0).astype(np.int64)


class Counter:
    """Sums the meetings of any of a task's hubs."""

    def __init__(self, job: Job, task: Task) -> None:
        self._job, self._company, game = job, task.company, job.game
        self._words = job.vocabulary().words
        partners, partner_tables = job.partners(task.company)
        thirds, third_tables = job.thirds()
        self._forms = partners.entry_forms, thirds.entry_forms
        self._wanted = most_held(partners) + most_held(thirds)
        least = letters_left(game, self._words.held[list(task.hubs)], self._wanted).min(axis=0)
        self._classes = (
            classify(partners.tiles, least - most_held(thirds)),
            classify(thirds.tiles, least - most_held(partners)),
        )
        self._slots = Slots(game, *(classes.held for classes in self._classes))
        self._lister = new_lister(
            game, job.vocabulary(), partner_tables, third_tables, thirds.entry_forms
        )
        self._meetings, self._halt = new_meetings(), Halt.new()
        self._table = np.zeros(MOST_SLOTS, ROW)
        self._counts = [np.zeros(0, ROW) for _ in self._classes]

    def count(self, hubs: tuple[int, ...], share: Share = ALL_TERMS) -> Iterator[Array]:
        """Parts of the totals, by case. Hubs in a row that leave the same bag share its slots."""
        game, words = self._job.game, self._words
        lefts = letters_left(game, words.held[list(hubs)], self._wanted).tolist()
        bags = zip(lefts, (game.blanks - words.excess[list(hubs)]).tolist(), strict=True)
        for (left, spare), pairs in groupby(zip(bags, hubs, strict=True), lambda pair: pair[0]):
            alike = [word for _, word in pairs]
            for slots in self._slots.batches(np.array(left), spare, share):
                for word in alike:
                    yield self._count_hub(word, slots).astype(object)

    def _count_hub(self, word: int, slots: int) -> Array:
        vocabulary, length = self._job.vocabulary(), int(self._words.lengths[word])
        kind = HubKind(length, bool(vocabulary.opens[word]), *vocabulary.rest_opens[word].tolist())
        weights = ours, theirs = self._job.weights(self._company, kind)
        tiles, has_beside = self._words.tiles[word, :length], length <= self._job.game.rack_size
        hub = Hub(word, tiles, has_beside, ours.layout, theirs.layout, ours.linked.blocks)
        totals = np.zeros(len(CASES), np.int64)
        if not self._list(list_meetings, hub, self._halt):
            return totals
        tallies = self._tally(0, slots, ours.apart), self._tally(1, slots, theirs.apart)
        totals[APART] = sum_apart(*self._sides(weights), *tallies, self._halt)
        if self._meetings.filled.used > 1:
            self._add_linked(weights, slots, totals)
        first, stop = self._lister.thirds.longer[word : word + 2].tolist()
        for start in range(first, stop, _EXTENSIONS_AT_ONCE) if has_beside else ():
            if self._list(list_extensions, hub, start, min(start + _EXTENSIONS_AT_ONCE, stop)):
                self._add_linked(weights, slots, totals)
        return totals

    def _add_linked(self, weights: tuple[Weights, Weights], slots: int, totals: Array) -> None:
        names = self._meetings.names[: self._meetings.filled.used]
        sum_linked(*self._sides(weights), names, self._table[:slots], totals, self._halt)

    def _sides(self, weights: tuple[Weights, Weights]) -> tuple[Side, Side]:
        lists = self._meetings.partners, self._meetings.thirds
        classes, factors = (c.numbers for c in self._classes), (w.linked for w in weights)
        partners, thirds = map(Side, lists, self._forms, classes, self._slots.tickets, factors)
        return partners, thirds

    def _list(self, kernel: Callable[..., int], hub: Hub, *arguments: object) -> bool:
        """Are there any meetings?"""
        kernel(self._lister, hub, self._meetings, *arguments)
        while self._meetings.is_full():
            self._meetings = new_meetings(4 * len(self._meetings.partners.ranges))
            kernel(self._lister, hub, self._meetings, *arguments)
        return bool(self._meetings.filled.used)

    def _tally(self, side: int, slots: int, weights: Array) -> Tally:
        rows = -(-len(weights) // LANES)
        if len(self._counts[side]) < rows * slots:
            self._counts[side] = np.zeros(2 * rows * slots, ROW)
        counts = self._counts[side][: rows * slots].reshape(rows, slots)
        return Tally(counts, weights, np.empty(rows, np.int64))
