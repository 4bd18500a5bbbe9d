"""The words of one span, found by walking the trie along its line.

All the prefixes go forward together, a place at a time. Whether a letter leads anywhere is too
random for a processor to predict, so the walk never branches on it: it writes down every step, and
counts only those that are worth keeping. The words are put in alphabetical order afterwards.
"""

from typing import NamedTuple

import numpy as np

from boardspace.engine.generator.candidate import Candidate
from boardspace.engine.generator.prefixes import Starts
from boardspace.engine.index.trie import (
    Trie,
    child,
    endings,
    expect_children,
    next_letters,
    repeats,
)
from boardspace.engine.supply import after_draw, usable
from boardspace.game.game import LETTER
from boardspace.runtime.kernels.bits import EVERYTHING, lowest_bit, only_if, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

_ORIGIN = 0  # the step that the prefixes come after
_PLENTY = 1  # left of a letter, so that taking it changes nothing


class _Step(Record):
    """A prefix, or one more letter after an earlier step."""

    parent: np.int32
    label: np.int32  # its letter, or the number of its prefix
    rank: np.int32  # see `_put_in_order`
    is_word: np.int16
    stop: np.int16  # the place after it


class _Fork(Record):
    """A step that may go on."""

    options: int  # the letters still to try
    letters: int  # what is left of the supply
    step: int
    blanks: np.int32
    node: np.int32


_Kept = tuple[int, int]  # the numbers of steps and of forks
_Ahead = tuple[int, int, int, int]  # see `_ahead`


class SpanWalk(NamedTuple):
    steps: Array
    forks: Array  # a queue
    chosen: Array  # the numbers of the prefixes to go on from; then those of the words' steps

    @helper
    def find_words(
        self, trie: Trie, candidate: Candidate, starts: Starts, prefixes: int, first: int, ends: int
    ) -> int:
        """How many go on from so many `chosen` prefixes, which stop before the place `first`."""
        at, left = candidate.at, candidate.supply.left
        tiles = candidate.squares.tiles[at.down, at.line]
        allowed = candidate.squares.allowed[at.down, at.line]
        kept, ahead = (_ORIGIN + 1, 0), _ahead(tiles, allowed, ends, first)
        for i in range(prefixes):
            prefix = starts.prefixes[self.chosen[i]]
            supply = prefix.letters, prefix.blanks - starts.withheld.blanks
            kept = self._note(kept, _ORIGIN, self.chosen[i], trie, prefix.node, supply, ahead)
        place, head = first, 0
        while head < kept[1]:
            is_new, tail = tiles[place] < 0, kept[1]
            left[tiles[place] & LETTER] += not is_new  # since `repeats` counts old tiles too
            place += 1
            ahead = _ahead(tiles, allowed, ends, place)
            while head < tail:
                fork = self.forks[head]
                letter, untried = lowest_bit(fork.options), without_lowest(fork.options)
                fork.options, head = untried, head + (untried == 0)
                node = child(trie, fork.node, letter)
                spare = left[letter] - repeats(trie, node) if is_new else _PLENTY
                supply = after_draw(spare, letter, fork.letters, fork.blanks)
                kept = self._note(kept, fork.step, letter, trie, node, supply, ahead)
        for passed in range(first, place):
            left[tiles[passed] & LETTER] -= tiles[passed] >= 0
        words = self._put_in_order(kept[0])
        if words:
            candidate.frame(place)
        return words

    @helper
    def _note(
        self,
        kept: _Kept,
        parent: int,
        label: int,
        trie: Trie,
        node: int,
        supply: tuple[int, int],
        ahead: _Ahead,
    ) -> _Kept:
        """Write down a step to a node, and its fork. Either is written over unless it is kept."""
        (steps, forks), (letters, blanks), (place, lengths, allowed, free) = kept, supply, ahead
        fitting = endings(trie, node) & lengths
        is_word, may_go_on = fitting & 1, fitting > 1
        payable = free | usable(letters, blanks)
        options = only_if(may_go_on, next_letters(trie, node) & allowed & payable)
        expect_children(trie, node)
        step, fork = self.steps[steps], self.forks[forks]
        step.parent, step.label, step.rank = parent, label, 0
        step.is_word, step.stop = is_word, place
        fork.options, fork.node, fork.step = options, node, steps
        fork.letters, fork.blanks = letters, blanks
        return steps + ((options | is_word) != 0), forks + (options != 0)

    @helper
    def _put_in_order(self, count: int) -> int:
        """List the words of so many steps in `chosen`, and return their number.

        A step's `rank` first counts the words beyond it. Then it is the rank of the next of them.
        """
        steps = self.steps
        steps[_ORIGIN].rank = 0
        for number in range(count - 1, _ORIGIN, -1):
            step = steps[number]
            steps[step.parent].rank += step.is_word + step.rank
        words, steps[_ORIGIN].rank = steps[_ORIGIN].rank, 0
        for number in range(_ORIGIN + 1, count if words else 0):
            step = steps[number]
            rank = steps[step.parent].rank
            steps[step.parent].rank = rank + step.is_word + step.rank
            step.rank = rank + step.is_word
            self.chosen[rank if step.is_word else words] = number
        return words

    @helper
    def lay(self, candidate: Candidate, starts: Starts, rank: int, first: int) -> None:
        """Make one of the words the candidate."""
        at, step = candidate.at, self.steps[self.chosen[rank]]
        start, place = at.start, step.stop
        frame, line = candidate.frames[place], candidate.squares.spots[at.down, at.line]
        at.stop, multiplier, sums = place, frame.multiplier, (frame.constant, at.whole_rack)
        while place > first:
            place -= 1
            sums = candidate.lay(sums, line, multiplier, place, step.label)
            step = self.steps[step.parent]
        tiles = starts.tiles[step.label]
        for i in range(first - start):
            sums = candidate.lay(sums, line, multiplier, start + i, tiles[i])
        at.score, at.leave = sums


@helper
def _ahead(tiles: Array, allowed: Array, ends: int, place: int) -> _Ahead:
    """A place, how far on a word may end, the letters allowed there, and those that are free."""
    return place, ends >> place, allowed[place], only_if(tiles[place] >= 0, EVERYTHING)


def make_walk(trie: Trie) -> SpanWalk:
    most = len(trie.nodes) + 2  # no span comes to a node twice
    return SpanWalk(_Step.unfilled(most), _Fork.unfilled(most), np.empty(most, np.int64))
