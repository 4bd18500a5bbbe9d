"""The most that a rack could get from a span, so that hopeless spans are not searched."""

from typing import NamedTuple

import numpy as np

from boardspace.engine.generator.candidate import Candidate
from boardspace.engine.generator.leave_numbers import POINT
from boardspace.engine.index.bingo_filter import MOST_BLANKS, Bingos, load_bingos
from boardspace.engine.index.index import Index
from boardspace.game.game import BLANK, END
from boardspace.runtime.kernels.bits import lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

_WEIGHED = 3  # the word multipliers for which tiles and leave are weighed together
_NOTHING = -(2**60)


class _TilesPlayed(Record):
    """Of the ways to play some number of the rack's tiles."""

    richest: int  # the most that they are worth, in points
    best_leave: int


class _Leave(Record):
    size: int  # of the tiles played
    value: int
    blanks: int


class _RackValue(Record):
    total: int  # its sum, or -1 if no bingo can be ruled out


class Bounds(NamedTuple):
    played: Array  # (rack + 1,) of `_TilesPlayed`
    together: Array  # (rack + 1, _WEIGHED): the most for the tiles, multiplied, and their leave
    with_blank: Array  # the same, if a blank is played
    leaves: Array  # (2 ** rack,) of `_Leave`
    bingos: Bingos
    rack: _RackValue

    @helper
    def appraise(self, candidate: Candidate) -> None:
        for size in range(len(self.played)):
            self.played[size].richest, self.played[size].best_leave = 0, _NOTHING
            for times in range(_WEIGHED):
                self.together[size, times] = self.with_blank[size, times] = _NOTHING
        self._find_richest(candidate)
        self._sum_rack(candidate)
        if candidate.at.leaves:
            self._weigh_leaves(candidate)
            return
        for size in range(len(self.played)):
            self.played[size].best_leave = 0
            for times in range(_WEIGHED):
                self.together[size, times] = self.played[size].richest * (times + 1) * POINT

    @helper
    def _sum_rack(self, candidate: Candidate) -> None:
        size = total = 0
        while candidate.rack[size].code != END:
            total, size = total + self.bingos.numbers[candidate.rack[size].code], size + 1
        self.rack.total = total if size and candidate.supply.stock.blanks <= MOST_BLANKS else -1

    @helper
    def may_bingo(self, old_tiles: int) -> bool:
        """With tiles on the board that have this sum."""
        return (self.rack.total < 0) | self.bingos.may_spell(self.rack.total + old_tiles)

    @helper
    def _find_richest(self, candidate: Candidate) -> None:
        """The best k tiles either leave out the next tile, or add it to the best k - 1."""
        played, supply, prices = self.played, candidate.supply, candidate.prices
        letters = supply.stock.letters
        while letters:
            letter, letters = lowest_bit(letters), without_lowest(letters)
            for _ in range(min(supply.left[letter], prices.rack_size)):
                for k in range(len(played) - 1, 0, -1):
                    with_it = played[k - 1].richest + prices.values[letter]
                    played[k].richest = max(played[k].richest, with_it)

    @helper
    def _weigh_leaves(self, candidate: Candidate) -> None:
        """In the order of their numbers, each of which keeps one more tile than an earlier one."""
        leaves, rack, values, size = self.leaves, candidate.rack, candidate.prices.values, 0
        leaves[0].value = 0
        while rack[size].code != END:
            leaves[0].value += values[rack[size].code]
            size += 1
        leaves[0].size, leaves[0].blanks = size, candidate.supply.stock.blanks
        for i in range(size):
            stride = rack[i].stride
            for shorter in range(
                rack[i].twins_before * stride, (rack[i].twins_before + 1) * stride
            ):
                leaves[shorter + stride].size = leaves[shorter].size - 1
                leaves[shorter + stride].value = leaves[shorter].value - values[rack[i].code]
                leaves[shorter + stride].blanks = leaves[shorter].blanks - (rack[i].code == BLANK)
        for number in range(candidate.at.leaves):
            size, worth = leaves[number].size, candidate.worths[number]
            self.played[size].best_leave = max(self.played[size].best_leave, worth)
            for times in range(_WEIGHED):
                total = leaves[number].value * (times + 1) * POINT + worth
                self.together[size, times] = max(self.together[size, times], total)
                if leaves[number].blanks:
                    self.with_blank[size, times] = max(self.with_blank[size, times], total)

    @helper
    def tiles_and_leave(self, size: int, multiplier: int) -> int:
        """The most for so many tiles at face value, times a word's multiplier, and their leave."""
        times = min(multiplier, _WEIGHED)
        rest = (multiplier - times) * self.played[size].richest * POINT
        return self.together[size, times - 1] + rest

    @helper
    def blank_cost(self, size: int, multiplier: int) -> int:
        """How far `tiles_and_leave` falls if a blank is played. Leaves must have worths."""
        times = min(multiplier, _WEIGHED)
        return self.together[size, times - 1] - self.with_blank[size, times - 1]

    @helper
    def dearest(self, candidate: Candidate, letters: int) -> int:
        """The highest value among the supply's real tiles that have one of these letters."""
        letters, values, value = (
            letters & candidate.supply.stock.letters,
            candidate.prices.values,
            0,
        )
        while letters:
            value, letters = max(value, values[lowest_bit(letters)]), without_lowest(letters)
        return value


def make_bounds(index: Index) -> Bounds:
    game = index.game
    return Bounds(
        played=_TilesPlayed.array(game.rack_size + 1),
        together=np.zeros((game.rack_size + 1, _WEIGHED), np.int64),
        with_blank=np.zeros((game.rack_size + 1, _WEIGHED), np.int64),
        leaves=_Leave.array(2**game.rack_size),
        bingos=load_bingos(index),
        rack=_RackValue.new(),
    )
