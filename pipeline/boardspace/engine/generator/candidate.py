"""The word that the generator has just found, and the ways to play it with blanks."""

from typing import Any, NamedTuple

import numpy as np

from boardspace.engine.cross_checks import Squares, make_squares
from boardspace.engine.generator.found import Found
from boardspace.engine.generator.leave_numbers import POINT, in_rack_order
from boardspace.engine.generator.leave_rows import LeaveRows, make_leave_rows
from boardspace.engine.index.word_filter import WordFilter
from boardspace.engine.scoring import Frame, Prices, make_prices, weight
from boardspace.engine.supply import CODES, Supply, make_supply
from boardspace.game.game import AS_BLANK, BLANK, END, Game
from boardspace.runtime.kernels.bits import (
    above,
    below,
    lowest_bit,
    only_if,
    only_lowest,
    span,
    without_lowest,
)
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.memory import copy_bytes
from boardspace.runtime.kernels.records import Array, Record


class _At(Record):
    board: int
    down: int
    line: int
    start: int
    stop: int
    score: int  # if no new tile were a blank
    leave: int  # its number, less a stride for each letter that a blank has yet to stand in for
    whole_rack: int  # its number as a leave
    filled: int  # the places of the line's old tiles
    old_blanks: int
    best_leave: int  # the most that a leave of its size is worth
    leaves: int  # the rack's number of them; 0 if they have no worth
    distinct: int  # whether only the best choice of blanks is wanted


class RackTile(Record):
    code: int
    twins_before: int
    stride: int  # what keeping it adds to a leave's number


class Candidate(NamedTuple):
    at: _At
    letters: Array  # (2 * side,): the word's, by place; the rest is room for `copy_bytes`
    frames: Array  # (side + 1,): of the span's words
    supply: Supply  # less the word's new tiles, while its blanks are chosen
    strides: Array  # (CODES,): as in `RackTile`
    leave_rows: LeaveRows
    twins: Array  # (CODES,): the new places of each letter, while blanks are chosen
    rack: Array  # (rack + 1,) of `RackTile`, the blanks first, and then END
    squares: Squares
    prices: Prices
    blank_places: Array  # (rack,): a stack
    worths: Array  # (2 ** rack,): of the rack's leaves

    @helper
    def deal(self, counts: Array, size: int) -> None:
        """Take a supply of `size` tiles. One that is larger than a rack has no leave."""
        self.supply.fill(counts)
        listed, stride, is_rack = 0, 1, size < len(self.rack)
        for i in range(CODES):
            code = in_rack_order(i)
            held, self.strides[code] = counts[code] * is_rack, stride * is_rack
            for twins in range(held):
                self.leave_rows.add(code, twins * stride, stride)
                self.rack[listed].code, self.rack[listed].twins_before = code, twins
                self.rack[listed].stride = stride
                listed += 1
            stride *= held + 1
        self.rack[listed].code, self.at.whole_rack = END, stride - 1

    @helper
    def value_leaves(self, worths: Array) -> None:
        self.at.leaves = len(worths)
        for number in range(len(worths)):
            self.worths[number] = worths[number]

    @helper
    def frame(self, furthest: int) -> None:
        """Get ready for the words of a span, none of which goes beyond this place."""
        at = self.at
        self.prices.frame(self.squares.spots[at.down, at.line], at.start, furthest, self.frames)
        at.filled, at.old_blanks = self.squares.filled(at.down, at.line), 0
        for place in range(at.start, furthest):
            at.old_blanks |= (self.squares.tiles[at.down, at.line, place] >= AS_BLANK) << place

    @helper
    def lay(
        self, sums: tuple[int, int], line: Array, multiplier: int, place: int, letter: int
    ) -> tuple[int, int]:
        """Put a letter in the word. Takes and returns the score and the leave's number so far."""
        (score, leave), spot = sums, line[place]
        self.letters[place] = letter
        score += self.prices.values[letter] * weight(spot, multiplier)
        return score, leave - self.strides[letter] * (spot.letter_times != 0)

    @helper
    def at_most(self, score: int) -> int:
        """The equity of the word with this score or, for more blanks, a lower one."""
        return score * POINT + self.at.best_leave

    @helper
    def _equity(self, score: int) -> int:
        return score * POINT + (self.worths[self.at.leave] if self.at.leaves else 0)

    @helper
    def passes(self, wanted: WordFilter) -> bool:
        return wanted.passes(self.letters[self.at.start : self.at.stop])

    @helper
    def new_places(self) -> int:
        at = self.at
        return span(at.start, at.stop) & ~at.filled

    @helper
    def offer_if_wanted(self, recorder: Any, wanted: WordFilter) -> None:
        """As `offer`, unless the word cannot reach the threshold or does not pass the filter."""
        if self.at_most(self.at.score) >= recorder.threshold() and self.passes(wanted):
            self.offer(recorder)

    @helper
    def offer(self, recorder: Any) -> None:
        """Call `recorder.keep` with each choice of blanks that it may want, or with the best."""
        blanks, score = 0, self.at.score
        if self.supply.left[BLANK]:
            blanks, score = self._choose_blanks(recorder)
        if blanks >= 0 and self._equity(score) >= recorder.threshold():
            recorder.keep(self, blanks, score, self._equity(score))

    @helper
    def _choose_blanks(self, recorder: Any) -> tuple[int, int]:
        """A depth-first search over the sets of places, from left to right, from the face score.

        If only the best set is wanted, it is not kept, but returned with its score, and its leave
        is the candidate's. On a tie, later blanks win.
        """
        at, left, new = self.at, self.supply.left, self.new_places()
        forced, short = self._draw(new)
        blanks, score, depth, options = 0, at.score, 0, new
        best, best_score, best_leave, highest = -1, 0, 0, 0
        while True:
            equity = self._equity(score) if forced == 0 else 0
            if forced == 0 and equity >= recorder.threshold():
                if not at.distinct:
                    recorder.keep(self, blanks, score, equity)
                elif best < 0 or equity + (best & only_lowest(best ^ blanks) != 0) > highest:
                    best, best_score, best_leave, highest = blanks, score, at.leave, equity
            if self.at_most(score) < recorder.threshold() or left[BLANK] == 0:
                options = 0
            while True:
                options &= short | only_if(left[BLANK] > forced, new)
                if options:
                    place, options = lowest_bit(options), without_lowest(options)
                    if left[self.letters[place]] < 0 or left[BLANK] > forced:
                        break
                elif depth == 0:
                    self._put_back(new)
                    at.leave = best_leave
                    return best, best_score
                else:
                    depth -= 1
                    place = self.blank_places[depth]
                    score += self._swap_for_blank(place, -1)
                    forced += left[self.letters[place]] < 0
                    blanks, options = blanks ^ 1 << place, above(new, place)
            forced -= left[self.letters[place]] < 0
            blanks, score = blanks | 1 << place, score + self._swap_for_blank(place, 1)
            self.blank_places[depth] = place
            depth += 1

    @helper
    def _draw(self, places: int) -> tuple[int, int]:
        """Take real tiles for these. Returns how many are lacking, and their letters' places."""
        left, twins, lacking, short = self.supply.left, self.twins, 0, 0
        while places:
            letter = self.letters[lowest_bit(places)]
            spare, same = left[letter] - 1, twins[letter] | only_lowest(places)
            left[letter], twins[letter], places = spare, same, without_lowest(places)
            lacking, short = lacking + (spare < 0), short | only_if(spare < 0, same)
        return lacking, short

    @helper
    def _put_back(self, places: int) -> None:
        while places:
            letter, places = self.letters[lowest_bit(places)], without_lowest(places)
            self.supply.left[letter] += 1
            self.twins[letter] = 0

    @helper
    def _swap_for_blank(self, place: int, times: int) -> int:
        """Play a blank for a real tile or, with -1, undo that. Returns the change of score."""
        at, left, letter = self.at, self.supply.left, self.letters[place]
        left[letter] += times
        left[BLANK] -= times
        at.leave += times * (self.strides[letter] - self.strides[BLANK])
        spot, multiplier = (
            self.squares.spots[at.down, at.line, place],
            self.frames[at.stop].multiplier,
        )
        return -times * self.prices.values[letter] * weight(spot, multiplier)

    @helper
    def write(self, found: Found, row: int, blanks: int, score: int, equity: int) -> None:
        """With blanks on these places. A row past the end is left unwritten."""
        if row >= len(found.plays):
            return
        at, play, word = self.at, found.plays[row], found.words[row]
        start, stop, leave = at.start, at.stop, self.leave_rows.tiles[at.leave]
        blanks |= below(at.old_blanks, stop)
        play.board, play.down, play.line, play.start = at.board, at.down, at.line, start
        play.fresh, play.score, play.equity = self.new_places(), score, equity
        copy_bytes(found.leaves[row], leave, 0)
        copy_bytes(word, self.letters, start)
        if stop - start < len(word):
            word[stop - start] = END
        while blanks:
            place, blanks = lowest_bit(blanks), without_lowest(blanks)
            word[place - start] = self.letters[place] + AS_BLANK


def make_candidate(game: Game, distinct: bool) -> Candidate:
    return Candidate(
        at=_At.new(distinct=distinct),
        letters=np.zeros(2 * game.side, np.int8),
        strides=np.zeros(CODES, np.int64),
        leave_rows=make_leave_rows(2**game.rack_size, game.rack_size + 1),
        twins=np.zeros(CODES, np.int64),
        frames=Frame.array(game.side + 1),
        supply=make_supply(game),
        rack=RackTile.array(game.rack_size + 1),
        squares=make_squares(game),
        prices=make_prices(game),
        blank_places=np.zeros(game.rack_size, np.int64),
        worths=np.zeros(2**game.rack_size, np.int64),
    )
