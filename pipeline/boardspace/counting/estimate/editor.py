"""A board that kernels change in place, with the bag that its tiles come from."""

from typing import NamedTuple

import numpy as np

from boardspace.counting.estimate.dice import Dice
from boardspace.engine.index.index import Index
from boardspace.engine.index.trie import ROOT, Trie, follow, is_word, load_trie
from boardspace.engine.supply import Supply, make_supply
from boardspace.engine.takeback.outline import Outline, make_outline
from boardspace.game.game import NO_TILE
from boardspace.game.squares import ACROSS
from boardspace.runtime.kernels.bits import (
    at_or_above,
    beside,
    has,
    lowest_bit,
    only_lowest,
    without_lowest,
)
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record


class _TileCount(Record):
    tiles: int


class Editor(NamedTuple):
    trie: Trie
    rack_size: int
    fillings: Array  # (rack + 1,): the most ways that there can be to fill k squares
    long_plays: int  # whether steps try every number of tiles alike, and not mostly one
    tiles: Array  # (2, side, side + 1): by direction, line and place; a letter or NO_TILE
    outline: Outline
    counts: _TileCount
    bag: Supply
    dice: Dice
    drawn: Array  # (side,): the letters that were last drawn for a play, by place
    no_values: Array  # a 0 for each letter: scores play no part

    @helper
    def size(self) -> int:
        return self.counts.tiles

    @helper
    def node_after(self, node: int, down: int, line: int, start: int, stop: int) -> int:
        """Where the tiles from `start` up to `stop` lead from a node of the trie."""
        for place in range(start, stop):
            node = follow(self.trie, node, self.tiles[down, line, place])
        return node

    @helper
    def is_word_at(self, down: int, line: int, start: int, stop: int) -> bool:
        """A single tile passes."""
        return stop == start + 1 or is_word(
            self.trie, self.node_after(ROOT, down, line, start, stop)
        )

    @helper
    def set_square(self, down: int, line: int, place: int, letter: int) -> None:
        """Put a letter on a square, or NO_TILE."""
        old = self.tiles[down, line, place]
        if old != NO_TILE:
            self.bag.put_back(old)
        if letter != NO_TILE:
            self.bag.draw(letter)
        self._write(down, line, place, letter)
        if (old == NO_TILE) != (letter == NO_TILE):
            self.outline.toggle(down, line, 1 << place)
            self.counts.tiles += 1 if old == NO_TILE else -1

    @helper
    def _write(self, down: int, line: int, place: int, letter: int) -> None:
        self.tiles[down, line, place] = self.tiles[1 - down, place, line] = letter

    @helper
    def lay_drawn(self, down: int, line: int, places: int) -> None:
        while places:
            place, places = lowest_bit(places), without_lowest(places)
            self.set_square(down, line, place, self.drawn[place])

    @helper
    def take_back(self, down: int, line: int, places: int) -> None:
        while places:
            place, places = lowest_bit(places), without_lowest(places)
            self.set_square(down, line, place, NO_TILE)

    @helper
    def load(self, board: Array) -> None:
        for row in range(len(board)):
            for column in range(len(board)):
                if self.tiles[ACROSS, row, column] != board[row, column]:
                    self.set_square(ACROSS, row, column, board[row, column])

    @helper
    def save(self, board: Array) -> None:
        for row in range(len(board)):
            for column in range(len(board)):
                board[row, column] = self.tiles[ACROSS, row, column]

    @helper
    def room_for(self, down: int, line: int, place: int, count: int) -> int:
        """The first `count` empty places from an empty one on, if a play may go there; or none."""
        outline, filled = self.outline, self.outline.along(down, line)
        places, empty = 0, at_or_above(~filled, place)
        for _ in range(count):
            places, empty = places | only_lowest(empty), without_lowest(empty)
        anchors = outline.flanked(down, line) | beside(filled)
        if self.size() == 0 and count > 1 and line == outline.centre:
            anchors = 1 << outline.centre
        return places if places & anchors and not at_or_above(places, outline.side) else 0

    @helper
    def slide(self, down: int, by: int) -> None:
        """Move each tile by 1 or -1 along its line, if all stay on the board, one on the centre."""
        outline, across = self.outline, 1 - down
        edge = outline.side - 1 if by > 0 else 0
        covers_centre = has(outline.along(down, outline.centre), outline.centre - by)
        if outline.along(across, edge) or not covers_centre:
            return
        for line in range(outline.side):
            filled = outline.along(down, line)
            outline.set_along(down, line, filled << 1 if by > 0 else filled >> 1)
        for distance in range(outline.side):
            self._copy_line(across, edge - by * (distance + 1), edge - by * distance)

    @helper
    def _copy_line(self, down: int, source: int, target: int) -> None:
        """The source may be just off the board, and so empty."""
        arriving = self.outline.along(down, source)
        changed = arriving | self.outline.along(down, target)
        self.outline.set_along(down, target, arriving)
        while changed:
            place, changed = lowest_bit(changed), without_lowest(changed)
            letter = self.tiles[down, source, place] if has(arriving, place) else NO_TILE
            self._write(down, target, place, letter)


def make_editor(index: Index, seed: int, long_plays: bool) -> Editor:
    """With an empty board and a full bag."""
    game, side = index.game, index.game.side
    return Editor(
        load_trie(index),
        game.rack_size,
        fillings=float(len(game.letters)) ** np.arange(game.rack_size + 1),
        long_plays=int(long_plays),
        tiles=np.full((2, side, side + 1), NO_TILE, np.int8),
        outline=make_outline(side),
        counts=_TileCount.new(),
        bag=make_supply(game),
        dice=Dice.new(state=seed),
        drawn=np.zeros(side, np.int8),
        no_values=np.zeros(len(game.letters), np.int64),
    )
