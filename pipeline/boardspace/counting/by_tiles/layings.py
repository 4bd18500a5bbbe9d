"""What each run of a shape must read from a part-filling, and leave in it."""

from typing import NamedTuple

import numpy as np

from boardspace.counting.by_tiles.laying_order import laying_order
from boardspace.counting.by_tiles.polyominoes import ShapeRun
from boardspace.counting.by_tiles.run_words import LETTER_BITS, SHIFTS, RunFinder, RunWords
from boardspace.game.game import LETTER
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array


class Laying(NamedTuple):
    """One run's turn. A part-filling packs the letters that later runs need in one integer."""

    words: RunWords
    known_shifts: Array  # where the run's known letters are in that integer
    kept: int  # the bits of it that later runs need
    new_units: Array  # for each new letter, 1 at its place in it; or 0, if no later run needs it
    first_span: int
    squares_left: int  # after this run

    @helper
    def known_letters(self, letters: int) -> int:
        key = 0
        for shift in self.known_shifts:
            key = key << LETTER_BITS | letters >> shift & LETTER
        return key

    @helper
    def letters_after(self, letters: int, word: int) -> int:
        """What a part-filling's `letters` become with a word."""
        letters &= self.kept
        for place, letter in enumerate(self.words.new_letters[word]):
            letters |= letter * self.new_units[place]
        return letters


def plan_layings(runs: list[ShapeRun], finder: RunFinder) -> list[Laying]:
    layings: list[Laying] = []
    shifts: dict[int, int] = {}
    order, laid = laying_order(runs, finder), set[int]()
    for turn, (squares, first_span) in enumerate(order):
        later = {square for run in order[turn + 1 :] for square in run.squares}
        words = finder.words(tuple(square in laid for square in squares))
        known = [shifts.pop(square) for square in squares if square in laid]  # no third run has it
        kept, units = sum(LETTER << shift for shift in shifts.values()), []
        for square in squares:
            if square in later:
                shifts[square] = min(set(SHIFTS).difference(shifts.values()))
            if square not in laid:
                units.append(1 << shifts[square] if square in later else 0)
        laid.update(squares)
        arrays = np.array(known, np.int64), np.array(units, np.int64)
        layings.append(Laying(words, arrays[0], kept, arrays[1], first_span, len(later - laid)))
    return layings
