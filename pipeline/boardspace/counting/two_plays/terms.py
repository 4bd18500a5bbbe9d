"""The bag's rule for two plays as a sum of terms, and the search that finds those terms.

Say the opening holds o of a letter and the reply puts down r. The letter's polynomial (see `bag`)
is factor(o) factor(r), plus clash(o, t) for each t from 1 to r. Multiplied out over the letters,
that is a sum of *terms*, each a product of a part for the opening and a part for the reply.

A term is a multiset of tiles, such as BBK, and counts the replies that put down at least those.
The empty term counts every reply as if each play had a bag of its own. The others, the
*corrections*, concern only openings and words that share a scarce letter.
docs/method/counting.md works an example.
"""

from typing import NamedTuple

import numpy as np

from boardspace.game.game import Game
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Halt, Record, halted

_DEALT = 3  # the terms of up to this many letters are dealt out; a longer one goes with its start


class Share(NamedTuple):
    """One of several parts of the corrections."""

    number: int
    of: int


NO_CORRECTIONS, ALL_TERMS = Share(0, 0), Share(0, 1)


@helper
def fewest_to_clash(count: int, amount: int) -> int:
    """How many of a letter an opening must hold for clash(o, amount) to be other than 0."""
    return max(count - amount + 1, 1)


class _Depth(Record):
    """One depth of the search, which adds some of a later letter to the term of the one above."""

    letter: int
    letters: int  # all those of the term


class _Place(Record):
    depth: int
    dealt: int  # the terms dealt out so far


class _TermRows(NamedTuple):
    """The words, or the openings, that the term at each depth concerns."""

    held: Array  # (kinds, all): how many of each letter
    rows: Array  # (depths, rows)
    sizes: Array  # (depths,)
    holders: Array  # the rows that hold each letter, one letter after another
    first_holders: Array  # (kinds + 1,)

    @helper
    def narrow(self, depth: int, letter: int, least: int) -> bool:
        """Keep those of the depth above that hold at least so many of a letter. Are there any?

        `least` is 1 or more, and a search that advances has every row at depth 0.
        """
        kept, held, narrowed = 0, self.held[letter], self.rows[depth]
        above = self.rows[depth - 1][: self.sizes[depth - 1]]
        if depth == 1:
            above = self.holders[self.first_holders[letter] : self.first_holders[letter + 1]]
        for row in above:
            narrowed[kept] = row
            kept += held[row] >= least
        self.sizes[depth] = kept
        return kept > 0


class Terms(NamedTuple):
    """A depth-first search, which stands at one term."""

    counts: Array  # (kinds,): of the bag
    fewest: Array  # (kinds,): a term has none of a letter, or at least so many
    most: Array  # (kinds,): and at most so many
    amounts: Array  # (kinds,): of each letter in the term
    steps: Array  # (depths,) of _Depth
    place: _Place
    holding: _TermRows  # the words that hold the term
    clashing: _TermRows  # the openings that clash with it
    share: Share

    @helper
    def letters(self) -> int:
        return self.steps[self.place.depth].letters

    @helper
    def advance(self, halt: Halt) -> bool:
        """Go to the share's next term that has both words and openings. Is there one?"""
        if self.share.of == 0:
            return False
        self._descend()
        while self.place.depth and not halted(halt):
            if not self._add_a_tile():
                continue
            if self.place.depth > _DEALT or self._is_dealt_to_us():
                return True
            if self.place.depth < _DEALT:
                self._descend()
        return False

    @helper
    def _descend(self) -> None:
        depth = self.place.depth
        self.steps[depth + 1].letter = self.steps[depth].letter + 1 if depth else 0
        self.place.depth += 1

    @helper
    def _add_a_tile(self) -> bool:
        """Try one more of this depth's letter, and move on if no word has it. Is that a term?"""
        depth = self.place.depth
        step = self.steps[depth]
        letter = step.letter
        if letter == len(self.counts):
            self.place.depth -= 1
            return False
        amount = max(self.amounts[letter] + 1, self.fewest[letter])
        step.letters, self.amounts[letter] = self.steps[depth - 1].letters | 1 << letter, amount
        if amount <= self.most[letter]:
            least = fewest_to_clash(self.counts[letter], amount)
            # With no openings, more of the letter may yet clash; with no words, it is done.
            # The shorter list is tried first, since it may spare the other.
            openings_first = self.clashing.sizes[depth - 1] < self.holding.sizes[depth - 1]
            if openings_first and not self.clashing.narrow(depth, letter, least):
                return False
            if self.holding.narrow(depth, letter, amount):
                return openings_first or self.clashing.narrow(depth, letter, least)
        step.letter, self.amounts[letter] = letter + 1, 0
        return False

    @helper
    def _is_dealt_to_us(self) -> bool:
        self.place.dealt += 1
        return self.place.dealt % self.share.of == self.share.number


def corrections(game: Game, in_words: Array, in_openings: Array, share: Share) -> Terms:
    """The search from the empty term. The arrays say how many of each letter each row holds."""
    # The empty term, a depth for each of an opening's letters, and one that finds nothing.
    depths = game.rack_size + 2
    return Terms(
        np.array(game.counts),
        fewest=np.ones(len(game.letters), np.int64),
        most=np.full(len(game.letters), game.rack_size + 1),
        amounts=np.zeros(len(game.letters), np.int64),
        steps=_Depth.array(depths),
        place=_Place.new(),
        holding=_every_row(in_words.T.copy(), depths),
        clashing=_every_row(in_openings.T.copy(), depths),
        share=share,
    )


def one_term(search: Terms, amounts: Array, words: Array, openings: Array) -> Terms:
    """A search that stands at this term, for some of the rows of another, and goes no further."""
    letters = sum(1 << int(letter) for letter in np.flatnonzero(amounts))
    return search._replace(
        amounts=amounts,
        steps=_Depth.array(1, letters=letters),
        place=_Place.new(),
        holding=_only(search.holding, words),
        clashing=_only(search.clashing, openings),
        share=NO_CORRECTIONS,
    )


def _every_row(held: Array, depths: int) -> _TermRows:
    count, holders = held.shape[1], [np.flatnonzero(of_letter > 0) for of_letter in held]
    rows, sizes = np.empty((depths, count), np.int32), np.zeros(depths, np.int64)
    rows[0], sizes[0] = np.arange(count), count
    firsts = np.cumsum([0, *map(len, holders)])
    return _TermRows(held, rows, sizes, np.concatenate(holders, dtype=np.int32), firsts)


def _only(rows: _TermRows, some: Array) -> _TermRows:
    return rows._replace(rows=np.array([some], np.int32), sizes=np.array([len(some)]))
