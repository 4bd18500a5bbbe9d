"""The word that the generator has just found, and the ways to play it with blanks."""

from typing import Any, NamedTuple

import numpy as np

from boardspace.game.rules import AS_BLANK, BLANK, END, Game
from boardspace.kernels.arrays import Array, Record
from boardspace.kernels.bits import above, has, lowest_bit, span, without_lowest
from boardspace.kernels.helpers import helper
from boardspace.lexicon.matching import WordFilter
from boardspace.moves.found import Found
from boardspace.moves.scoring import Prices, make_prices, weight, word_multiplier
from boardspace.moves.squares import Squares, make_squares
from boardspace.moves.supply import CODES, Supply, make_supply


class Span(Record):
    board: int
    down: int
    line: int
    start: int
    stop: int
    forced: int  # the blanks that the word cannot do without


class RackTile(Record):
    code: int
    twins_before: int


class Candidate(NamedTuple):
    at: Span
    letters: Array  # (side,): the word's, by place
    supply: Supply  # less the word's new tiles; its `stock` is that of the whole rack
    rack: Array  # (rack + 1,) of `RackTile`, the blanks first, and then END
    squares: Squares
    prices: Prices
    blank_places: Array  # (rack,): a stack

    @helper
    def deal(self, counts: Array, size: int) -> None:
        """Take a supply of `size` tiles. One that is larger than a rack has no leave."""
        self.supply.fill(counts)
        listed = 0
        for i in range(CODES if size < len(self.rack) else 0):
            code = (i + BLANK) % CODES
            for twins in range(counts[code]):
                self.rack[listed].code, self.rack[listed].twins_before = code, twins
                listed += 1
        self.rack[listed].code = END

    @helper
    def passes(self, wanted: WordFilter) -> bool:
        return wanted.passes(self.letters[self.at.start : self.at.stop])

    @helper
    def new_places(self) -> int:
        at = self.at
        return span(at.start, at.stop) & ~self.squares.filled(at.down, at.line)

    @helper
    def face_score(self) -> int:
        """The score if no new tile were a blank."""
        at = self.at
        line = self.squares.spots[at.down, at.line]
        return self.prices.score(line, at.start, self.letters[at.start : at.stop], 0)

    @helper
    def offer(self, recorder: Any, score: int) -> None:
        """Call `recorder.keep` with each set of places for blanks that reaches its threshold.

        It is a depth-first search over those sets, from left to right, from the `face_score`.
        """
        left, forced, new = self.supply.left, self.at.forced, self.new_places()
        blanks, depth, options = 0, 0, new
        while True:
            if forced == 0 and score >= recorder.threshold():
                recorder.keep(self, blanks, score)
            if score < recorder.threshold() or left[BLANK] == 0:
                options = 0
            while True:
                if options:
                    place, options = lowest_bit(options), without_lowest(options)
                    if left[self.letters[place]] < 0 or left[BLANK] > forced:
                        break
                elif depth == 0:
                    return
                else:
                    depth -= 1
                    place = self.blank_places[depth]
                    forced += self._use_real_tile(place)
                    blanks, score = blanks ^ 1 << place, score + self._points(place)
                    options = above(new, place)
            forced -= self._use_blank(place)
            blanks, score = blanks | 1 << place, score - self._points(place)
            self.blank_places[depth] = place
            depth += 1

    @helper
    def _use_blank(self, place: int) -> bool:
        """Returns whether its letter had run out."""
        left, letter = self.supply.left, self.letters[place]
        left[letter] += 1
        left[BLANK] -= 1
        return left[letter] <= 0

    @helper
    def _use_real_tile(self, place: int) -> bool:
        """Undo `_use_blank`, and return the same."""
        left, letter = self.supply.left, self.letters[place]
        left[letter] -= 1
        left[BLANK] += 1
        return left[letter] < 0

    @helper
    def _points(self, place: int) -> int:
        """What a real tile on a new place adds to the score."""
        at = self.at
        line = self.squares.spots[at.down, at.line]
        multiplier = word_multiplier(line, at.start, at.stop - at.start)
        return self.prices.values[self.letters[place]] * weight(line[place], multiplier)

    @helper
    def write(self, found: Found, row: int, blanks: int, score: int) -> None:
        """With blanks on these places. A row past the end is left unwritten."""
        if row >= len(found.plays):
            return
        at, play, word, leave = self.at, found.plays[row], found.words[row], found.leaves[row]
        play.board, play.down, play.line, play.start = at.board, at.down, at.line, at.start
        play.fresh, play.score = self.new_places(), score
        tiles = self.squares.tiles[at.down, at.line]
        for place in range(at.start, at.stop):
            code = self.letters[place] + AS_BLANK * has(blanks, place)
            word[place - at.start] = code if tiles[place] < 0 else tiles[place]
        if at.stop - at.start < len(word):
            word[at.stop - at.start] = END
        i = size = 0
        while self.rack[i].code != END:
            leave[size] = self.rack[i].code
            size += self.rack[i].twins_before < self.supply.left[self.rack[i].code]
            i += 1
        leave[size] = END


def make_candidate(game: Game) -> Candidate:
    return Candidate(
        at=Span.new(),
        letters=np.zeros(game.side, np.int64),
        supply=make_supply(game),
        rack=RackTile.array(game.rack_size + 1),
        squares=make_squares(game),
        prices=make_prices(game),
        blank_places=np.zeros(game.rack_size, np.int64),
    )
