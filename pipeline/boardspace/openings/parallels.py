"""Counts parallel replies with bitsets of words.

Each word has two bits: one for the row above the opening and one for the row below. A parallel
reply is a bit that survives a test for each square where word and opening overlap. Openings that
start alike share those tests, and 64-bit blocks are dropped as soon as they are empty.

The words of a block have one length and one pair of polynomials (see `bag`). Nearly all are
*plain*: their pair is 1, so it is enough to count them.
"""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import count_bits, lowest_bit
from boardspace.kernels.helpers import helper
from boardspace.lexicon.hooks import BACK, FRONT
from boardspace.openings.bag import FITS, WAYS, add_scaled, clear, copy, dot, equal
from boardspace.openings.shortwords import ShortWords

_LENGTHS = 16  # one more than the largest rack; a fixed width makes a row one vector


class Blocks(NamedTuple):
    """The words as bits, shortest first."""

    neighbours: Array  # (kinds, 2): the letters that make a word before and after each letter
    passes: Array  # (rack, kinds, blocks): the bits whose tile i may lie beside this letter
    slots: Array  # (blocks,): the length of its words, plus _LENGTHS unless they are plain
    pairs: Array  # (blocks,) of pairs
    used: Array  # (2,): the blocks in use, and the bits in the last of them


class Sieve(NamedTuple):
    """A level is the state after testing that many of an opening's tiles. Level 0 has all bits."""

    live: Array  # (levels, blocks): the blocks that still have bits
    bits: Array  # (levels, blocks): their bits
    states: Array  # (levels, 4): where `live` starts and stops; a bit per slot found; next tile
    plain: Array  # (levels, _LENGTHS): the plain bits that are left, by length
    other: Array  # (levels, _LENGTHS) of pairs: the sum over the rest


def make_sieve(neighbours: Array, blocks: int, rack: int, degrees: int) -> tuple[Blocks, Sieve]:
    levels = rack + 1
    return Blocks(
        neighbours,
        passes=np.zeros((rack, len(neighbours), blocks), np.int64),
        slots=np.zeros(blocks, np.int8),
        pairs=np.zeros((blocks, 2, degrees), np.int64),
        used=np.zeros(2, np.int64),
    ), Sieve(
        live=np.tile(np.arange(blocks, dtype=np.int32), (levels, 1)),
        bits=np.full((levels, blocks), -1, np.int64),
        states=np.zeros((levels, 4), np.int64),
        plain=np.zeros((levels, _LENGTHS), np.int32),
        other=np.zeros((levels, _LENGTHS, 2, degrees), np.int64),
    )


@helper
def add_word(blocks: Blocks, tiles: Array, pair: Array, plain: bool) -> None:
    """Give two bits to a word that is no shorter than those before it."""
    last, bit = blocks.used[0] - 1, blocks.used[1]
    slot = len(tiles) + (0 if plain else _LENGTHS)
    alike = last >= 0 and bit < 64 and slot == blocks.slots[last]
    if not (alike and (plain or equal(blocks.pairs[last], pair))):
        last, bit = last + 1, 0
        blocks.slots[last] = slot
        copy(blocks.pairs[last], pair)
        for i in range(len(tiles)):
            for letter in range(len(blocks.neighbours)):
                blocks.passes[i, letter, last] = 0
    for i in range(len(tiles)):
        for end in (FRONT, BACK):
            letters = blocks.neighbours[tiles[i], end]
            while letters:
                blocks.passes[i, lowest_bit(letters), last] |= 1 << (bit + end)
                letters &= letters - 1
    blocks.used[0], blocks.used[1] = last + 1, bit + 2


@helper
def count_parallels(
    blocks: Blocks,
    sieve: Sieve,
    shift: int,
    centre: int,
    openings: ShortWords,
    chosen: Array,
    sorts: Array,
    weights: Array,
    changes: Array,
    squares: Array,
) -> None:
    """Tally the words that start `shift` columns to the right of each chosen opening's start.

    A reply of n tiles is weighed by `weights[sorts[opening], n]`. The edge allows it for a range
    of positions, so it goes into `changes` (openings, j, 2) as a difference: j is the
    opening's tile that lies on the centre. `squares` (openings, 2) counts the 2×2 blocks.
    """
    skipped, overhang = max(shift, 0), max(-shift, 0)
    first = 0
    while first < blocks.used[0] and blocks.slots[first] % _LENGTHS <= overhang:
        first += 1
    if first == blocks.used[0] or centre + shift < 0:
        return
    sieve.states[0, 0], sieve.states[0, 1], sieve.states[0, 3] = first, blocks.used[0], -1
    for opening in chosen:
        length, level = openings.lengths[opening], 0
        while level < length - skipped:
            state = sieve.states[level]
            if state[0] == state[1]:
                break
            tile = openings.tiles[opening, skipped + level]
            if state[3] != tile:
                _test_square(blocks, sieve, level, overhang + level, tile)
            level += 1
        slots, last = sieve.states[level, 2], min(centre + shift, length - 1)
        lengths = (slots | slots >> _LENGTHS) & ((1 << _LENGTHS) - 1)
        while lengths:
            n = lowest_bit(lengths)
            lengths &= lengths - 1
            start = max(n + shift - centre - 1, 0)
            if start > last:
                break
            ended = min(level, n - overhang)  # the last level that tested these words
            weight, count = weights[sorts[opening], n], sieve.plain[ended, n]
            fits = ways = 0
            if slots >> (n + _LENGTHS) & 1:
                fits, ways = dot(sieve.other[ended, n], weight)
            fits += count * weight[FITS, 0]
            ways += count * weight[WAYS, 0]
            changes[opening, start, FITS] += fits
            changes[opening, start, WAYS] += ways
            changes[opening, last + 1, FITS] -= fits
            changes[opening, last + 1, WAYS] -= ways
            if length == 2 and n == 2 and shift == 0:
                squares[opening, FITS] += fits
                squares[opening, WAYS] += ways


@helper
def _test_square(blocks: Blocks, sieve: Sieve, level: int, position: int, tile: int) -> None:
    """Make the next level: keep the bits whose letter at `position` may lie beside `tile`."""
    old, new = level, level + 1
    passes = blocks.passes[position, tile]
    stop = 0
    for entry in range(sieve.states[old, 0], sieve.states[old, 1]):
        block = sieve.live[old, entry]
        bits = sieve.bits[old, entry] & passes[block]
        sieve.live[new, stop], sieve.bits[new, stop] = block, bits
        stop += bits != 0

    for n in range(_LENGTHS):
        sieve.plain[new, n] = 0
    slots = sieve.states[old, 2] & ((2 << position) - 1) * (1 + (1 << _LENGTHS))
    start = entry = 0
    while entry < stop:
        block = sieve.live[new, entry]
        slot, count = blocks.slots[block], 0
        while True:  # a run of plain blocks of one length, or one other block
            count += count_bits(sieve.bits[new, entry])
            entry += 1
            if entry == stop or slot >= _LENGTHS:
                break
            if blocks.slots[sieve.live[new, entry]] != slot:
                break
        length = slot & (_LENGTHS - 1)
        if slot < _LENGTHS:
            sieve.plain[new, length] += count
        else:
            total = sieve.other[new, length]
            if not slots >> slot & 1:
                clear(total)
            add_scaled(total, blocks.pairs[block], count)
        slots |= 1 << slot
        start = entry if length == position + 1 else start  # these words end here
    sieve.states[new, 0], sieve.states[new, 1], sieve.states[new, 2] = start, stop, slots
    sieve.states[old, 3], sieve.states[new, 3] = tile, -1
