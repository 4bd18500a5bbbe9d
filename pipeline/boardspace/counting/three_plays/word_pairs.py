"""Fills a shape of two runs with each pair of words, and adds up the centres that it can have."""

from typing import NamedTuple

import numpy as np

from boardspace.counting.spans_of_runs import BITS
from boardspace.counting.three_plays.length_groups import LengthGroup
from boardspace.engine.supply import Supply, make_supply
from boardspace.game.game import Game
from boardspace.runtime.kernels.bits import below, count_bits, lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Halt, halted


class Link(NamedTuple):
    """The first word's tiles that limit the second's."""

    start: int
    sieves: Array  # for each of those tiles and each letter, the second words that suit it
    shared: int  # a bit for a tile that is in both words


class PairClaims(NamedTuple):
    """Histories, as the spans that each needs of the two words, and the centres that it gives."""

    of_first: Array  # (histories, integers)
    of_second: Array
    centres: Array  # a bit for each square; and from bit `squares` on, those of fewer plays
    squares: int


class _PairBuffers(NamedTuple):
    supply: Supply
    lacking: Array  # the letters of which the bag has 0 left, at most 1, ...
    alone: Array  # for each second word, the centres that it gives with any first
    joint: Array  # the histories that one first word allows, and that need more of the second


def count_pairs(
    game: Game, firsts: LengthGroup, seconds: LengthGroup, link: Link, claims: PairClaims
) -> Array:
    """The boards of three plays, and how many of those fewer plays make too."""
    sizes = seconds.holds.shape[1], len(seconds.tiles), len(claims.centres)
    buffers = _PairBuffers(make_supply(game), *(np.empty(size, np.int64) for size in sizes))
    totals = np.zeros(2, np.int64)
    _count_pairs(firsts, seconds, link, claims, buffers, totals, Halt.new())
    return totals


@kernel
def _count_pairs(
    firsts: LengthGroup,
    seconds: LengthGroup,
    link: Link,
    claims: PairClaims,
    buffers: _PairBuffers,
    totals: Array,
    halt: Halt,
) -> int:
    supply, lacking, joint = buffers.supply, buffers.lacking, buffers.joint
    _find_alone(seconds, claims, buffers.alone)
    own = joints = boards = old = 0
    for first in range(len(firsts.tiles)):
        if halted(halt):
            break
        if not firsts.is_alike[first]:
            own, joints = _allowed_by(firsts.flags[first], claims, joint)
        word = firsts.tiles[first]
        spare = supply.stock.blanks - supply.take_out(word, link.shared)
        for count in range(len(lacking)):
            lacking[count] = ~supply.at_least(count + 1)
        supply.put_in(word, link.shared)
        for block in range(len(seconds.everyone)):
            suiting = seconds.everyone[block]
            for i in range(len(link.sieves)):
                suiting &= link.sieves[i, word[link.start + i], block]
            while suiting:
                second, suiting = block * BITS + lowest_bit(suiting), without_lowest(suiting)
                blanks, centres = 0, own | buffers.alone[second]
                for count in range(len(lacking)):
                    blanks += count_bits(seconds.holds[second, count] & lacking[count])
                for history in joint[:joints]:
                    is_met = meets(seconds.flags[second], claims.of_second[history])
                    centres |= claims.centres[history] * is_met
                of_three = below(centres, claims.squares) * (blanks <= spare)
                boards += count_bits(of_three)
                old += count_bits(of_three & (centres >> claims.squares))
    totals[0], totals[1] = boards, old
    return 0


@helper
def _find_alone(seconds: LengthGroup, claims: PairClaims, alone: Array) -> None:
    centres = 0
    for second in range(len(alone)):
        if not seconds.is_alike[second]:
            centres = 0
            for history in range(len(claims.centres)):
                if _is_empty(claims.of_first[history]):
                    is_met = meets(seconds.flags[second], claims.of_second[history])
                    centres |= claims.centres[history] * is_met
        alone[second] = centres


@helper
def _allowed_by(flags: Array, claims: PairClaims, joint: Array) -> tuple[int, int]:
    """The centres that a first word gives with any second; and its number of `joint` histories."""
    own = joints = 0
    for history in range(len(claims.centres)):
        needs = claims.of_first[history]
        if meets(flags, needs) and not _is_empty(needs):
            if _is_empty(claims.of_second[history]):
                own |= claims.centres[history]
            else:
                joint[joints], joints = history, joints + 1
    return own, joints


@helper
def meets(flags: Array, needs: Array) -> bool:
    unmet = 0
    for i in range(len(needs)):
        unmet |= needs[i] & ~flags[i]
    return unmet == 0


@helper
def _is_empty(needs: Array) -> bool:
    bits = 0
    for i in range(len(needs)):
        bits |= needs[i]
    return bits == 0
