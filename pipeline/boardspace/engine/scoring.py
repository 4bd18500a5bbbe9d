"""Scoring, for kernels. A word's score is a constant, plus each new tile's value times a weight."""

from typing import NamedTuple

import numpy as np

from boardspace.engine.supply import blanks_for
from boardspace.game.game import AS_BLANK, Game
from boardspace.runtime.kernels.bits import has
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record


class Spot(Record):
    """A square, as a play along its line sees it. A *line* of them is what a word is scored on."""

    letter_times: int  # 0 under an old tile
    word_times: int  # 1 under an old tile
    cross_times: int  # `word_times` if a new tile here makes a word across the line; or 0
    old_points: int  # the value of the old tile
    cross_points: int  # what the old tiles of that word score


@helper
def cover_spot(spot: Spot, value: int) -> None:
    """Put an old tile on it, which uses up its premium."""
    spot.letter_times, spot.word_times, spot.old_points = 0, 1, value
    spot.cross_times = spot.cross_points = 0


@helper
def cross_spot(spot: Spot, value: int) -> None:
    """Have a new tile on it join old ones, of this value, across the line."""
    spot.cross_times, spot.cross_points = spot.word_times, value * spot.word_times


@helper
def word_multiplier(line: Array, start: int, length: int) -> int:
    multiplier = 1
    for place in range(start, start + length):
        multiplier *= line[place].word_times
    return multiplier


@helper
def weight(spot: Spot, multiplier: int) -> int:
    """How many times a new tile counts, in a word with this multiplier and in its cross-word."""
    return spot.letter_times * (multiplier + spot.cross_times)


@helper
def cross_score(spot: Spot, value: int) -> int:
    """Of the word that a new tile makes across the line; 0 if it makes none."""
    return spot.cross_points + value * spot.letter_times * spot.cross_times


class Frame(Record):
    """The terms of a word's score that depend only on the places that it covers."""

    multiplier: int
    constant: int


class Prices(NamedTuple):
    values: Array  # (2 * AS_BLANK,): by code, so 0 for a blank
    rack_size: int
    bingo: int

    @helper
    def bonus(self, placed: int) -> int:
        return self.bingo if placed == self.rack_size else 0

    @helper
    def score(self, line: Array, start: int, word: Array, blanks: int) -> int:
        """Of a word from `start`. `blanks` has bit i if its tile i is a new blank."""
        multiplier, total, placed = word_multiplier(line, start, len(word)), 0, 0
        for i in range(len(word)):
            spot, value = line[start + i], 0 if has(blanks, i) else self.values[word[i]]
            total += value * weight(spot, multiplier)
            total += spot.old_points * multiplier + spot.cross_points
            placed += spot.letter_times > 0
        return total + self.bonus(placed)

    @helper
    def frame(self, line: Array, start: int, furthest: int, frames: Array) -> None:
        """Fill in `frames`, by the place before which a word from `start` stops."""
        multiplier, along, across, placed = 1, 0, 0, 0
        for place in range(start, furthest):
            spot, frame = line[place], frames[place + 1]
            multiplier, placed = multiplier * spot.word_times, placed + (spot.letter_times > 0)
            along, across = along + spot.old_points, across + spot.cross_points
            frame.multiplier = multiplier
            frame.constant = along * multiplier + across + self.bonus(placed)

    @helper
    def cheapest_blanks(self, line: Array, start: int, word: Array, left: Array) -> int:
        """The tiles of a word that are blanks: those that cost it least, and the last on a tie.

        `left` is the supply's, once the word's new tiles are drawn.
        """
        blanks = multiplier = 0
        for i in range(len(word)):
            if left[word[i]] >= 0 or line[start + i].letter_times == 0:
                continue
            multiplier = multiplier or word_multiplier(line, start, len(word))
            value, cheaper = self.values[word[i]], 0
            cost = value * weight(line[start + i], multiplier)
            for k in range(len(word)):
                if word[k] == word[i] and line[start + k].letter_times > 0:
                    cheaper += value * weight(line[start + k], multiplier) - (k > i) < cost
            blanks |= (cheaper < blanks_for(left[word[i]])) << i
        return blanks


def make_prices(game: Game) -> Prices:
    """A game without a board has no bingo."""
    values = np.zeros(2 * AS_BLANK, np.int64)
    values[: len(game.values)] = game.values
    return Prices(values, game.rack_size, game.bingo if game.side else 0)


def bare_spots(game: Game) -> Array:
    """The empty board, as (2, side, side): the rows for words across, and then the columns."""
    letter, word = (np.array(grid) for grid in (game.letter_multipliers, game.word_multipliers))
    shape = 2, game.side, game.side
    return Spot.array(*shape, letter_times=[letter, letter.T], word_times=[word, word.T])
