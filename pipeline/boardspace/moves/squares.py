"""What each square of a board allows and pays, for plays along its line."""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import LETTER, Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import EVERYTHING, below, beside, lowest_bit, without_lowest
from boardspace.kernels.helpers import helper
from boardspace.lexicon.trie import NOWHERE, ROOT, Trie, child, follow, is_word, next_letters
from boardspace.moves.scoring import bare_spots, clear_spot, cover_spot, cross_spot


class Squares(NamedTuple):
    """By direction, line and place. Direction 0 is across; in 1, the lines are the columns."""

    tiles: Array  # (2, side, side + 1): a code, or -1, which the place after the last always has
    allowed: Array  # (2, side, side + 2): a bit for each letter that is there or may go there
    spots: Array  # (2, side, side)
    bare: Array  # the spots of the empty board
    occupied: Array  # (2, side + 2): see `filled`

    @helper
    def filled(self, down: int, line: int) -> int:
        """A bit for each place with a tile. The lines just off the board have none."""
        return self.occupied[down, line + 1]

    @helper
    def anchors(self, down: int, line: int) -> int:
        """The empty places that touch a tile."""
        filled = self.filled(down, line)
        near = beside(filled) | self.filled(down, line - 1) | self.filled(down, line + 1)
        return below(near & ~filled, self.spots.shape[1])

    @helper
    def is_empty(self) -> bool:
        filled = 0
        for line in range(self.spots.shape[1]):
            filled |= self.filled(0, line)
        return filled == 0

    @helper
    def survey(self, board: Array, trie: Trie, values: Array) -> None:
        """Fill in the squares from a board, shaped (side, side)."""
        for down in range(2):
            for line in range(len(board)):
                self._read_line(board, down, line, values)
        for down in range(2):
            for line in range(len(board)):
                filled = self.filled(down, line)
                gaps = below(beside(filled) & ~filled, len(board))
                while gaps:
                    place, gaps = lowest_bit(gaps), without_lowest(gaps)
                    letters, value = join(self.tiles[down, line], place, trie, values)
                    self.allowed[1 - down, place, line] = letters
                    cross_spot(self.spots[1 - down, place, line], value)

    @helper
    def _read_line(self, board: Array, down: int, line: int, values: Array) -> None:
        filled = 0
        for place in range(len(board)):
            tile = board[place, line] if down else board[line, place]
            spot, bare = self.spots[down, line, place], self.bare[down, line, place]
            self.tiles[down, line, place] = tile
            if tile < 0:
                self.allowed[down, line, place] = EVERYTHING
                clear_spot(spot, bare.letter_times, bare.word_times)
            else:
                self.allowed[down, line, place] = 1 << (tile & LETTER)
                cover_spot(spot, values[tile])
                filled |= 1 << place
        self.occupied[down, line + 1] = filled


def make_squares(game: Game) -> Squares:
    side, bare = game.side, bare_spots(game)
    return Squares(
        tiles=np.full((2, side, side + 1), -1, np.int8),
        allowed=np.zeros((2, side, side + 2), np.int64),
        spots=bare.copy(),
        bare=bare,
        occupied=np.zeros((2, side + 2), np.int64),
    )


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
        letter, candidates = lowest_bit(candidates), without_lowest(candidates)
        end = child(trie, node, letter)
        for i in range(place + 1, stop):
            end = follow(trie, end, tiles[i] & LETTER)
        letters |= is_word(trie, end) << letter
    return letters, value
