"""The bag as polynomials, which turn its rule into sums and products.

Each letter has two polynomials for each number n of it on the board, cut off after z**blanks.
Both are 1 while n is within the letter's count.

- FITS is z**excess. Multiply over the letters, and the coefficients sum to 1 if the board fits
  the bag and to 0 if it does not.
- WAYS is the sum of C(n, k) z**k over k >= excess, divided by (1 + z)**n. Multiply over the
  letters and by (1 + z)**tiles, and the coefficients sum to the ways to choose blank squares.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from boardspace.game.rules import Game
from boardspace.run.kernels import Array, helper

FITS, WAYS = 0, 1


class Bag(NamedTuple):
    counts: Array  # (kinds,)
    blanks: int
    factors: Array  # (kinds, n, 2, blanks + 1)
    steps: Array  # the same shape: the factor for n, less the factor for n - 1
    subsets: Array  # (tiles, blanks + 1): the sum of C(tiles, k) for k up to blanks - j


def make_bag(game: Game) -> Bag:
    most, degrees = max(2 * game.rack_size + 1, game.side) + 1, range(game.blanks + 1)
    by_count = {c: [_factor(n, n - c, degrees) for n in range(most)] for c in set(game.counts)}
    factors = np.array([by_count[count] for count in game.counts])
    subsets = [[sum(comb(n, k) for k in degrees[: len(degrees) - j]) for j in degrees]
               for n in range(most)]  # fmt: skip
    steps = np.diff(factors, axis=1, prepend=0)
    return Bag(np.array(game.counts), game.blanks, factors, steps, np.array(subsets))


def _factor(n: int, excess: int, degrees: range) -> list[list[int]]:
    if excess <= 0:
        return [[int(j == 0) for j in degrees]] * 2
    inverse = [(-1) ** j * comb(n + j - 1, j) for j in degrees]  # of (1 + z)**n
    ways = [sum(comb(n, k) * inverse[j - k] for k in range(excess, j + 1)) for j in degrees]
    return [[int(j == excess) for j in degrees], ways]


@helper
def reset(product: Array) -> None:
    """Set both polynomials of `product`, shaped (2, blanks + 1), to 1."""
    for j in range(product.shape[1]):
        product[FITS, j] = product[WAYS, j] = j == 0


@helper
def multiply(product: Array, table: Array, letter: int, n: int) -> None:
    """Multiply by an entry of `Bag.factors` or `Bag.steps`."""
    for j in range(product.shape[1] - 1, -1, -1):
        fits = ways = 0
        for k in range(j + 1):
            fits += product[FITS, k] * table[letter, n, FITS, j - k]
            ways += product[WAYS, k] * table[letter, n, WAYS, j - k]
        product[FITS, j], product[WAYS, j] = fits, ways


@helper
def fits_of(product: Array) -> int:
    total = 0
    for j in range(product.shape[1]):
        total += product[FITS, j]
    return total


@helper
def ways_of(bag: Bag, product: Array, tiles: int) -> int:
    total = 0
    for j in range(product.shape[1]):
        total += product[WAYS, j] * bag.subsets[tiles, j]
    return total
