"""The bag's part in a filling.

Nearly every filling fits the bag. So all are counted as if they did, and a second copy, which
counts as -1, is *watched*. That is dropped as soon as it is sure to fit. If it comes to need too
many blanks it is watched no more, and cancels all that follows from the first.

A watch is the drawn tiles that could still matter, in order, each packed as its letter + 1.
"""

from typing import NamedTuple

from boardspace.counting.by_tiles.run_words import LETTER_BITS, SHIFTS, RunWords
from boardspace.engine.supply import Supply, bag_counts, make_supply
from boardspace.game.game import LETTER, Game
from boardspace.runtime.kernels.bits import below, count_bits, lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array

NOTHING_DRAWN, UNWATCHED, SURE_TO_FIT = 0, -1, -2
_ONE_IN_EACH_PLACE = sum(1 << shift for shift in SHIFTS)


@helper
def _with_tiles(watch: int, letter: int, tiles: int) -> int:
    bits = tiles * LETTER_BITS
    return (watch << bits) | (below(_ONE_IN_EACH_PLACE, bits) * (letter + 1))


@helper
def _last_tile(watch: int) -> tuple[int, int]:
    """Its letter, and the watch without it."""
    return (watch & LETTER) - 1, watch >> LETTER_BITS


class BagWatcher(NamedTuple):
    supply: Supply
    counts: Array  # of the full bag
    fewest: int  # tiles that any letter has

    @helper
    def take_up(self, watch: int) -> int:
        """Draw its tiles. Returns their letters, as a set."""
        letters = 0
        while watch > 0:
            letter, watch = _last_tile(watch)
            self.supply.draw(letter)
            letters |= 1 << letter
        return letters

    @helper
    def put_down(self, watch: int) -> None:
        while watch > 0:
            letter, watch = _last_tile(watch)
            self.supply.put_back(letter)

    @helper
    def plenty(self, squares: int) -> int:
        """If so many of these squares get real tiles, the blanks can fill the rest."""
        return squares - self.supply.stock.blanks

    @helper
    def after_word(self, drawn: int, words: RunWords, word: int, squares_left: int) -> int:
        """The next watch. The last has been taken up, and had the letters `drawn`."""
        supply, new_set, new_letters = self.supply, words.new_sets[word], words.new_letters[word]
        surely_real = count_bits(new_set & supply.stock.letters)
        if surely_real >= self.plenty(squares_left + len(new_letters)):
            return SURE_TO_FIT
        for letter in new_letters:
            supply.draw(letter)
        watch = self._watch(drawn | new_set, self.plenty(squares_left))
        for letter in new_letters:
            supply.put_back(letter)
        return watch

    @helper
    def _watch(self, drawn: int, plenty: int) -> int:
        """A letter with `plenty` left is as good as untouched, so it is left out."""
        if not self.supply.fits():
            return UNWATCHED
        watch = NOTHING_DRAWN
        while drawn and plenty > 0:
            letter = lowest_bit(drawn)
            left = self.supply.left[letter]
            watch = _with_tiles(watch, letter, self.counts[letter] - left if left < plenty else 0)
            drawn = without_lowest(drawn)
        return SURE_TO_FIT if watch == NOTHING_DRAWN and self.fewest >= plenty else watch


def make_watcher(game: Game) -> BagWatcher:
    return BagWatcher(make_supply(game), bag_counts(game), min(game.counts))
