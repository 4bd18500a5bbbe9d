"""The most that a rack could score on a span, so that hopeless spans are not searched."""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import lowest_bit, without_lowest
from boardspace.kernels.helpers import helper
from boardspace.moves.scoring import Prices, Spot, cross_score
from boardspace.moves.supply import Supply


class Bounds(NamedTuple):
    richest: Array  # (rack + 1,): the most that k of the supply's tiles are worth

    @helper
    def appraise(self, supply: Supply, prices: Prices) -> None:
        """The best k tiles either leave out the next tile, or add it to the best k - 1."""
        richest, letters = self.richest, supply.stock.letters
        for k in range(len(richest)):
            richest[k] = 0
        while letters:
            letter, letters = lowest_bit(letters), without_lowest(letters)
            for _ in range(min(supply.left[letter], prices.rack_size)):
                for k in range(len(richest) - 1, 0, -1):
                    richest[k] = max(richest[k], richest[k - 1] + prices.values[letter])

    @helper
    def dearest(self, supply: Supply, prices: Prices, letters: int) -> int:
        """The highest value among the supply's real tiles that have one of these letters."""
        letters &= supply.stock.letters
        if letters == supply.stock.letters:
            return self.richest[1]
        value = 0
        while letters:
            value, letters = max(value, prices.values[lowest_bit(letters)]), without_lowest(letters)
        return value


@helper
def extras(spot: Spot, value: int) -> tuple[int, int]:
    """What a spot adds to the main word beyond a new tile's face value, and to a cross-word."""
    main = spot.old_points + value * max(spot.letter_times - 1, 0)
    return main, cross_score(spot, value)


def make_bounds(game: Game) -> Bounds:
    return Bounds(np.zeros(game.rack_size + 1, np.int64))
