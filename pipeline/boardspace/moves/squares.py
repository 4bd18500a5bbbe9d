"""What each square of a board allows, for plays along its line."""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import AS_BLANK, LETTER, Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import lowest_bit
from boardspace.kernels.helpers import helper
from boardspace.lexicon.trie import NOWHERE, ROOT, Trie, child, follow, is_word, next_letters

NO_CROSS = -1


class Rules(NamedTuple):
    """A game as arrays. Direction 0 is across; in direction 1, lines are the columns."""

    rack_size: int
    bingo: int
    values: Array  # (128,): by code, so 0 for a blank
    letter_multipliers: Array  # (2, side, side)
    word_multipliers: Array


class Squares(NamedTuple):
    """Each is (2, side, side + 1): by direction, line and place, with an empty place at the end."""

    tiles: Array  # a code, or -1
    allowed: Array  # a bit for each letter that is there or may go there
    cross_values: Array  # of the tiles that a new tile would join across its line, or NO_CROSS
    filled: Array  # (2, side + 2): for line i, at i + 1, a bit for each place with a tile


def make_rules(game: Game) -> Rules:
    values = np.zeros(2 * AS_BLANK, np.int64)
    values[: len(game.values)] = game.values
    grids = (np.array(grid) for grid in (game.letter_multipliers, game.word_multipliers))
    return Rules(game.rack_size, game.bingo, values, *(np.array([grid, grid.T]) for grid in grids))


def make_squares(side: int) -> Squares:
    shape = 2, side, side + 1
    return Squares(
        np.full(shape, -1, np.int8),
        np.zeros(shape, np.int64),
        np.full(shape, NO_CROSS, np.int64),
        np.zeros((2, side + 2), np.int64),
    )


@helper
def survey(squares: Squares, board: Array, trie: Trie, values: Array) -> None:
    """Fill in the squares from a board, shaped (side, side)."""
    side = len(board)
    for direction in range(2):
        for line in range(side):
            filled = 0
            for place in range(side):
                tile = board[place, line] if direction else board[line, place]
                squares.tiles[direction, line, place] = tile
                squares.allowed[direction, line, place] = -1 if tile < 0 else 1 << (tile & LETTER)
                squares.cross_values[direction, line, place] = NO_CROSS
                filled |= (tile >= 0) << place
            squares.filled[direction, line + 1] = filled
    for direction in range(2):
        for line in range(side):
            filled = squares.filled[direction, line + 1]
            beside = (filled << 1 | filled >> 1) & ~filled & ((1 << side) - 1)
            while beside:
                place = lowest_bit(beside)
                beside &= beside - 1
                letters, value = join(squares.tiles[direction, line], place, trie, values)
                squares.allowed[1 - direction, place, line] = letters
                squares.cross_values[1 - direction, place, line] = value


@helper
def join(tiles: Array, place: int, trie: Trie, values: Array) -> tuple[int, int]:
    """The letters that make a word of the tiles on either side of a gap, and those tiles' value."""
    start, stop, node, value = place, place + 1, ROOT, 0
    while start and tiles[start - 1] >= 0:
        start -= 1
    while tiles[stop] >= 0:
        value += values[tiles[stop]]
        stop += 1
    for i in range(start, place):
        node = follow(trie, node, tiles[i] & LETTER)
        value += values[tiles[i]]
    letters, candidates = 0, 0 if node == NOWHERE else next_letters(trie, node)
    while candidates:
        letter = lowest_bit(candidates)
        candidates &= candidates - 1
        end = child(trie, node, letter)
        for i in range(place + 1, stop):
            end = follow(trie, end, tiles[i] & LETTER)
        letters |= is_word(trie, end) << letter
    return letters, value
