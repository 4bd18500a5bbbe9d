"""Slots: whether a partner and a third fit the bag together, as a dot product.

Once the hub is drawn, the bag has so many of each letter *left*, and so many *spare* blanks. The
terms of `two_plays.terms` then apply, with the partner for the opening and the third for the reply.
Every polynomial is a power of z times a power of z - 1, so a play needs only its *degree*:

- a third's is its own excess;
- a partner's is its own excess and, for each letter of the term, what it holds beyond the fewest
  that clash, up to what is left.

A slot is a term and a degree of thirds. Each class of third is in its slots once, and each class of
partner is in them some number of *times*, which may be negative. Summed over the slots that they
share, the times make 1 if the two fit together and 0 if they do not.

The bags of a family differ only in plentiful letters, which few terms have. So the family has one
set of slots, and each of those few is *live* for one bag alone.
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.tickets import FITTING, Members, new_members
from boardspace.counting.two_plays.terms import (
    ALL_TERMS,
    Share,
    Terms,
    corrections,
    fewest_to_clash,
)
from boardspace.game.game import Game
from boardspace.runtime.kernels.bits import count_bits, has, lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper, long_loops
from boardspace.runtime.kernels.kernel import given_first, kernel
from boardspace.runtime.kernels.records import Array, Halt, Record

MOST_SLOTS = 4096  # in a batch


class _SlotBatch(Record):
    spare: int
    slots: int  # those in use
    room: int


class _SlotSearch(NamedTuple):
    terms: Terms
    partners: Members
    thirds: Members
    batch: _SlotBatch
    times: Array  # (letters in a term, d): the sum of the coefficients of (z - 1)**letters to z**d
    degrees: Array  # of the partners of one term
    slot_of: Array  # of one term, for each degree of thirds


def most_times(game: Game) -> int:
    return int(np.abs(_times(game)).max())


def _times(game: Game) -> Array:
    powers = [
        [(-1) ** (letters + d) * comb(letters, d) for d in range(game.blanks + 1)]
        for letters in range(game.rack_size + 1)
    ]
    return np.cumsum(powers, axis=1)


class Slots:
    """Finds the slots of some classes, for one family after another."""

    def __init__(self, game: Game, in_partners: Array, in_thirds: Array) -> None:
        """The arrays say how many of each letter each class holds."""
        most = np.array([each.max(axis=0, initial=0) for each in (in_partners, in_thirds)])
        # The search tries every later letter at each term, so those that seldom clash go first;
        # and before those, the ones in which the bags of a family can differ.
        self._order = np.lexsort([game.counts, game.counts > most.max(axis=0)])[::-1]
        held = [each[:, self._order] for each in (in_partners, in_thirds)]
        self._most = most.take(self._order, axis=1)
        self._search = _SlotSearch(
            corrections(game, held[1], held[0], ALL_TERMS),
            new_members(len(in_partners)),
            new_members(len(in_thirds)),
            _SlotBatch.new(room=MOST_SLOTS),
            _times(game),
            degrees=np.zeros(len(in_partners), np.int8),
            slot_of=np.zeros(game.blanks + 1, np.int64),
        )
        self._fill, self._halt = given_first(_fill, self._search), Halt.new()
        self.tickets = self._search.partners.tickets, self._search.thirds.tickets

    def batches(self, bags: Array, spare: int, share: Share) -> Iterator[Array]:
        """Fill the tickets with one batch of slots after another, and yield which are live.

        That is a 0 or a 1 for each bag and slot. A bag is a row of what is left of each letter,
        and the bags must give each class one excess. Only very scarce ones need a second batch.
        """
        if share != self._search.terms.share:
            self._search = self._search._replace(terms=self._search.terms._replace(share=share))
            self._fill = given_first(_fill, self._search)
        bags, search = bags.take(self._order, axis=1), self._search
        _find_excess(search.terms.clashing.held, bags[0], self._most[0], search.partners.excess)
        _find_excess(search.terms.holding.held, bags[0], self._most[1], search.thirds.excess)
        search.batch.spare = spare
        _begin_batch(search, is_first=True)
        is_live = np.zeros((len(bags), MOST_SLOTS), np.int8)
        is_live[:, FITTING : search.batch.slots] = 1
        for these, first_letters in _searches(bags):
            self._begin_search(bags[these][0], first_letters.start)
            while not self._add_terms(first_letters.stop, is_live[these]):
                yield is_live[:, : search.batch.slots]
                _begin_batch(search, is_first=False)
                is_live[:] = 0
        yield is_live[:, : search.batch.slots]

    def _begin_search(self, left: Array, first_letter: int) -> None:
        """For the terms that have no letter before that one."""
        terms, (in_a_partner, in_a_third) = self._search.terms, self._most
        terms.counts[:] = left
        terms.fewest[:] = np.maximum(terms.counts + 1 - in_a_partner, 1)
        terms.most[:] = np.minimum(left, in_a_third) * (in_a_partner > 0)
        terms.most[:first_letter] = 0
        terms.amounts[:] = terms.place.depth = terms.place.dealt = 0

    def _add_terms(self, stop_letter: int, is_live: Array) -> bool:
        """As `_fill`, and mark the new slots."""
        first = self._search.batch.slots
        are_all_in = self._fill(stop_letter, self._halt)
        is_live[:, first : self._search.batch.slots] = 1
        return bool(are_all_in)


def _searches(bags: Array) -> Iterator[tuple[slice, range]]:
    """Some bags, and the letters that their terms start with. From one on, all bags are alike."""
    alike = int(np.flatnonzero((bags != bags[0]).any(axis=0)).max(initial=-1)) + 1
    yield slice(None), range(alike, bags.shape[1])
    for bag in range(len(bags) if alike else 0):
        yield slice(bag, bag + 1), range(alike)


@kernel
@long_loops
def _find_excess(held: Array, left: Array, most: Array, excess: Array) -> int:
    """Of each class, from how many of each letter they hold, and the `most` that any does."""
    for number in range(len(excess)):
        excess[number] = 0
    for letter in range(len(held)):
        count, of_letter = np.int8(left[letter]), held[letter]
        for number in range(len(excess) if most[letter] > count else 0):
            excess[number] += max(of_letter[number], count) - count
    return 0


@kernel
def _begin_batch(search: _SlotSearch, is_first: int) -> int:
    search.partners.empty(search.batch.spare if is_first else -1)
    search.thirds.empty(search.batch.spare if is_first else -1)
    search.batch.slots = FITTING + 1
    if is_first:
        _enter_empty_term(search)
    return 0


@kernel
def _fill(search: _SlotSearch, stop_letter: int, halt: Halt) -> int:
    """Add the terms that have a letter before that one, while there is room. Are they all in?"""
    batch, terms = search.batch, search.terms
    while batch.slots + batch.spare < batch.room:
        if not (search.partners.has_room() and search.thirds.has_room()):
            break
        if not terms.advance(halt) or lowest_bit(terms.letters()) >= stop_letter:
            return 1
        _enter_term(search)
    return 0


@helper
def _enter_empty_term(search: _SlotSearch) -> None:
    """FITTING pairs any two that fit by themselves. Take out those whose excesses are too much."""
    spare, partners, thirds = search.batch.spare, search.partners, search.thirds
    for number in range(len(thirds.excess)):
        if 0 < thirds.excess[number] <= spare:
            thirds.enter(number, FITTING + thirds.excess[number], 1)
    for number in range(len(partners.excess)):
        if partners.excess[number] <= spare:
            for too_much in range(spare + 1 - partners.excess[number], spare + 1):
                partners.enter(number, FITTING + too_much, -1)
    search.batch.slots += spare


@helper
def _enter_term(search: _SlotSearch) -> None:
    """Give it a slot for each degree of its thirds that some partner would be in."""
    terms, batch, depth = search.terms, search.batch, search.terms.place.depth
    partners = terms.clashing.rows[depth][: terms.clashing.sizes[depth]]
    times = search.times[count_bits(terms.letters())]
    degrees = 0
    for i in range(len(partners)):
        search.degrees[i] = _partner_degree(search, partners[i])
        degrees |= 1 << search.degrees[i]
    wanted = 0
    for degree in range(batch.spare + 1):
        for other in range(batch.spare + 1 - degree):
            if has(degrees, degree) and times[batch.spare - degree - other]:
                wanted |= 1 << other
    if not wanted:
        return

    filled = 0
    for number in terms.holding.rows[depth][: terms.holding.sizes[depth]]:
        degree = search.thirds.excess[number]
        if has(wanted, degree):
            if not has(filled, degree):
                filled |= 1 << degree
                search.slot_of[degree] = batch.slots
                batch.slots += 1
            search.thirds.enter(number, search.slot_of[degree], 1)
    while filled:
        other, filled = lowest_bit(filled), without_lowest(filled)
        for i in range(len(partners)):
            room = batch.spare - search.degrees[i] - other
            if room >= 0 and times[room]:
                search.partners.enter(partners[i], search.slot_of[other], times[room])


@helper
def _partner_degree(search: _SlotSearch, number: int) -> int:
    terms = search.terms
    degree, letters = int(search.partners.excess[number]), terms.letters()
    while letters:
        letter, letters = lowest_bit(letters), without_lowest(letters)
        left = terms.counts[letter]
        held = min(terms.clashing.held[letter, number], left)
        degree += held - fewest_to_clash(left, terms.amounts[letter])
    return degree
