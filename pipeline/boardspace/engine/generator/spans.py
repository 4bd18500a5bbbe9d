"""Where on a board a word may lie, and the most that it could be worth there.

An *anchor* is an empty square beside a tile, and each play belongs to the first anchor that it
covers. A *span* is the words of one anchor that start on one square. It knows the places where they
may end, and has a bound for each.
"""

from typing import NamedTuple

import numpy as np

from boardspace.engine.generator.bounds import Bounds
from boardspace.engine.generator.candidate import Candidate
from boardspace.engine.generator.leave_numbers import POINT
from boardspace.engine.scoring import cross_score
from boardspace.game.game import LETTER, Game
from boardspace.runtime.kernels.bits import (
    EVERYTHING,
    above,
    at_or_above,
    has,
    lowest_bit,
    only_lowest,
    span,
    without_lowest,
)
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

_CHOSEN_BY_BOUND = 40  # spans; the order of the rest is not worth finding


class Span(Record):
    down: np.int32
    line: np.int32
    start: np.int32
    size: np.int32  # of the new tiles up to and on its anchor; 0 if old tiles start it
    anchor: np.int32
    ends: np.int32  # a bit for each place before which a word may end
    furthest: np.int32  # the end of a play of as many tiles as it has room for


class _LineTotals(Record):
    """Of a line's places before some place. Those of a word are the difference between two."""

    along: int  # the most that they add to a word, beyond the new tiles' face value
    across: int  # the most that their cross-words score
    old_tiles: int  # their sum, for `Bingos`
    multiplier: int  # a product
    empty: int


class _Waiting(Record):
    span: int
    bound: int  # the highest of its ends'


class _Progress(Record):
    listed: int
    taken: int
    threshold: int  # that the waiting spans were last held to


class Spans(NamedTuple):
    spans: Array
    bounds: Array  # (spans, side + 1): for each end
    waiting: Array  # of `_Waiting`: the spans that are not yet taken
    totals: Array  # (2, side, side + 1) of `_LineTotals`
    progress: _Progress

    @helper
    def clear(self) -> None:
        self.progress.listed = self.progress.taken = 0

    @helper
    def add_line(self, candidate: Candidate, anchors: int, most: int, own_words: int) -> None:
        """For plays of `most` tiles. `own_words` has the lengths that the supply spells alone."""
        at, squares, playable = candidate.at, candidate.squares, candidate.supply.usable()
        spots, filled = squares.spots[at.down, at.line], squares.filled(at.down, at.line)
        side, rest = len(spots), anchors
        walls = 1 << side
        while rest:
            place, rest = lowest_bit(rest), without_lowest(rest)
            walls |= (squares.allowed[at.down, at.line, place] & playable == 0) << place
        free = 0  # the first place after the previous anchor
        while anchors and most:
            anchor, anchors = lowest_bit(anchors), without_lowest(anchors)
            joined = has(filled << 1, anchor)
            sizes, free = 1 if joined else min(most, anchor - free + 1), anchor + 1
            if has(walls, anchor):
                continue
            start = anchor - sizes + 1
            while joined and has(filled << 1, start):
                start -= 1
            # As bits: where a word can stop, and where it has passed through an old tile.
            stops = ~filled & span(anchor + 1, lowest_bit(at_or_above(walls, anchor)) + 1)
            through = above(EVERYTHING, lowest_bit(at_or_above(filled | 1 << side, start)))
            # One tile that makes a word both ways is listed across.
            repeated = only_lowest(stops) if at.down and spots[anchor].cross_times else 0
            last, beyond = 0, stops  # each tile less before the anchor reaches one more stop
            for _ in range(most - sizes):
                last, beyond = _one_stop_more(last, beyond)
            for size in range(sizes, 0, -1):
                last, beyond = _one_stop_more(last, beyond)
                ends = stops & ~beyond & (through | own_words << start)
                new = self.spans[self.progress.listed]
                new.down, new.line, new.start, new.anchor = at.down, at.line, start, anchor
                new.size, new.furthest = 0 if joined else size, lowest_bit(last)
                new.ends = ends & ~repeated if size == 1 else ends
                self.progress.listed += 1
                start += 1

    @helper
    def bound(self, candidate: Candidate, bounds: Bounds) -> None:
        """Give every span its bounds, once the lines are added up."""
        prices = candidate.prices
        for number in range(self.progress.listed):
            this = self.spans[number]
            totals = self.totals[this.down, this.line]
            before, upto = totals[this.start], totals[this.furthest]
            is_bingo = upto.empty - before.empty == prices.rack_size
            may_bingo = bounds.may_bingo((upto.old_tiles - before.old_tiles) * is_bingo)
            this.ends &= ~((is_bingo & (not may_bingo)) << this.furthest)
        for number in range(self.progress.listed):
            this, highest = self.spans[number], -(2**62)
            totals = self.totals[this.down, this.line]
            before, ends = totals[this.start], this.ends
            while ends:
                stop, ends = lowest_bit(ends), without_lowest(ends)
                upto = totals[stop]
                placed, multiplier = _between(before, upto)
                points = (upto.along - before.along) * multiplier + upto.across - before.across
                bound = (points + prices.bonus(placed)) * POINT
                bound += bounds.tiles_and_leave(placed, multiplier)
                self.bounds[number, stop], highest = bound, max(highest, bound)
            self.waiting[number].span, self.waiting[number].bound = number, highest

    @helper
    def add_up_line(self, candidate: Candidate, bounds: Bounds) -> None:
        at, squares = candidate.at, candidate.squares
        spots, tiles = squares.spots[at.down, at.line], squares.tiles[at.down, at.line]
        along = across = old_tiles = empty = 0
        multiplier = 1
        for place in range(len(spots)):
            spot, value, is_empty = spots[place], bounds.played[1].richest, tiles[place] < 0
            if spot.cross_times:
                value = bounds.dearest(candidate, squares.allowed[at.down, at.line, place])
            upto = self.totals[at.down, at.line, place + 1]
            upto.along = along = along + spot.old_points + value * max(spot.letter_times - 1, 0)
            upto.across = across = across + cross_score(spot, value)
            old_tiles += bounds.bingos.numbers[tiles[place] & LETTER] * (not is_empty)
            upto.old_tiles = old_tiles
            upto.multiplier = multiplier = multiplier * spot.word_times
            upto.empty = empty = empty + is_empty

    @helper
    def take_best(self, threshold: int) -> int:
        """The number of the most promising span that is left; or -1 if none reaches `threshold`.

        Self-play takes the first of tied plays, so the learned leaves depend on this order.
        """
        progress, waiting = self.progress, self.waiting
        first = best = progress.taken
        if first < _CHOSEN_BY_BOUND:
            if first == 0 or threshold != progress.threshold:
                self._drop_below(threshold)
            for i in range(first, progress.listed):
                bound = waiting[i].bound
                best, threshold = i if bound > threshold else best, max(threshold, bound)
        if self.take_next() < 0:
            return -1
        number, waiting[best] = waiting[best].span, waiting[first]
        return number

    @helper
    def _drop_below(self, threshold: int) -> None:
        progress, waiting, kept = self.progress, self.waiting, self.progress.taken
        for i in range(progress.taken, progress.listed):
            number, bound = waiting[i].span, waiting[i].bound
            waiting[kept].span, waiting[kept].bound = number, bound
            kept += bound >= threshold
        progress.listed, progress.threshold = kept, threshold

    @helper
    def take_next(self) -> int:
        """The number of the next span in the order of the board; or -1."""
        self.progress.taken += 1
        return self.progress.taken - 1 if self.progress.taken <= self.progress.listed else -1

    @helper
    def ends_reaching(self, number: int, threshold: int) -> int:
        kept, ends = 0, self.spans[number].ends
        while ends:
            stop, ends = lowest_bit(ends), without_lowest(ends)
            kept |= (self.bounds[number, stop] >= threshold) << stop
        return kept

    @helper
    def is_worth_a_blank(self, bounds: Bounds, number: int, threshold: int) -> bool:
        """Whether a play that spends one may reach the threshold."""
        this = self.spans[number]
        totals, ends = self.totals[this.down, this.line], this.ends
        while ends:
            stop, ends = lowest_bit(ends), without_lowest(ends)
            placed, multiplier = _between(totals[this.start], totals[stop])
            if self.bounds[number, stop] - bounds.blank_cost(placed, multiplier) >= threshold:
                return True
        return False


@helper
def _one_stop_more(last: int, beyond: int) -> tuple[int, int]:
    """As bits: the last stop that is in reach, and those that are not."""
    return max(last, only_lowest(beyond)), without_lowest(beyond)


@helper
def _between(before: _LineTotals, upto: _LineTotals) -> tuple[int, int]:
    """The new tiles of a word, and its multiplier."""
    return upto.empty - before.empty, upto.multiplier // before.multiplier


def make_spans(game: Game) -> Spans:
    most = 2 * game.side**2  # no two spans of a line start on the same square
    return Spans(
        spans=Span.array(most),
        bounds=np.zeros((most, game.side + 1), np.int64),
        waiting=_Waiting.array(most),
        totals=_LineTotals.array(2, game.side, game.side + 1, multiplier=1),
        progress=_Progress.new(),
    )
