"""Counts parallel replies with bitsets of words.

Each word has two bits: one for the row above the opening and one for the row below. A parallel
reply is a bit that survives a test for each square where word and opening overlap. Openings that
start alike share those tests, and 64-bit blocks are dropped as soon as they are empty.
"""

from typing import NamedTuple

import numpy as np

from boardspace.lexicon.hooks import BACK, FRONT
from boardspace.openings.bag import FITS, WAYS
from boardspace.openings.shortwords import ShortWords
from boardspace.run.kernels import Array, count_bits, helper, lowest_bit, unsigned


class Sieve(NamedTuple):
    """Scratch space. A level is the state after testing that many of the opening's tiles."""

    neighbours: Array  # (kinds, 2): the letters that make a word before and after each letter
    passes: Array  # (rack, kinds, blocks): the bits whose tile i may lie beside this letter
    block_lengths: Array  # (blocks,): the length of the words in a block; it never falls
    live: Array  # (levels, blocks): the blocks that still have bits; level 0 has all
    bits: Array  # (levels, blocks): their bits
    spans: Array  # (levels, 3): where `live` starts and stops; a bit for each length found
    found: Array  # (levels, rack + 1): the bits that are left, by length of word
    tested: Array  # (levels,): the tile that led to the next level


def make_sieve(neighbours: Array, words: int, rack: int) -> Sieve:
    blocks, levels = words // 32 + rack + 1, rack + 1
    return Sieve(
        neighbours,
        passes=np.zeros((rack, len(neighbours), blocks), np.int64),
        block_lengths=np.zeros(blocks, np.uint8),
        live=np.tile(np.arange(blocks, dtype=np.uint32), (levels, 1)),
        bits=np.zeros((levels, blocks), np.int64),
        spans=np.zeros((levels, 3), np.int64),
        found=np.zeros((levels, rack + 1), np.int64),
        tested=np.zeros(levels, np.int64),
    )


@helper
def fill_sieve(sieve: Sieve, words: ShortWords, chosen: Array) -> int:
    """Give bits to the chosen words, which come shortest first. Returns the number of blocks."""
    rack, kinds, _ = sieve.passes.shape
    blocks = bit = 0
    for word in chosen:
        length = words.lengths[word]
        if length > rack:
            break
        if bit % 64 == 0 or length != sieve.block_lengths[blocks - 1]:
            sieve.block_lengths[blocks], sieve.bits[0, blocks] = length, -1
            for i in range(length):
                for letter in range(kinds):
                    sieve.passes[i, letter, blocks] = 0
            blocks, bit = blocks + 1, 0
        for i in range(length):
            for end in (FRONT, BACK):
                letters = sieve.neighbours[words.tiles[word, i], end]
                while letters:
                    sieve.passes[i, lowest_bit(letters), blocks - 1] |= 1 << (bit + end)
                    letters &= letters - 1
        bit += 2
    return blocks


@helper
def count_parallels(
    sieve: Sieve,
    blocks: int,
    shift: int,
    side: int,
    openings: ShortWords,
    chosen: Array,
    weights: Array,
    changes: Array,
    squares: Array,
) -> None:
    """Tally the words that start `shift` columns to the right of each chosen opening's start.

    A reply of n tiles counts as `weights[opening, n]`. The edge allows it for a range of the
    opening's positions, so it goes into `changes` (openings, j, 2) as a difference: j is the
    opening's tile that lies on the centre. `squares` (openings, 2) counts the 2×2 blocks.
    """
    skipped, overhang, centre = max(shift, 0), max(-shift, 0), side // 2
    first = 0
    while first < blocks and sieve.block_lengths[first] <= overhang:
        first += 1
    if first == blocks or centre + shift < 0:
        return
    sieve.spans[0, 0], sieve.spans[0, 1] = first, blocks
    known = 0
    for number in chosen:
        opening = unsigned(number)
        length = openings.lengths[opening]
        level = 0
        while level < length - skipped and sieve.spans[level, 0] < sieve.spans[level, 1]:
            tile = openings.tiles[opening, unsigned(skipped + level)]
            if level >= known or sieve.tested[level] != tile:
                _test_square(sieve, level, overhang + level, tile)
                known = level + 1
            level += 1
        lengths = sieve.spans[level, 2]
        last = min(centre + shift, length - 1)
        while lengths:
            n = unsigned(lowest_bit(lengths))
            start = max(lowest_bit(lengths) + shift - centre - 1, 0)
            lengths &= lengths - 1
            if start <= last:
                for measure in (FITS, WAYS):
                    weight = sieve.found[unsigned(level), n] * weights[opening, n, measure]
                    changes[opening, unsigned(start), measure] += weight
                    changes[opening, unsigned(last + 1), measure] -= weight
                    if length == 2 and n == 2 and shift == 0:
                        squares[opening, measure] += weight


@helper
def _test_square(sieve: Sieve, level: int, position: int, tile: int) -> None:
    """Make the next level: keep the bits whose letter at `position` may lie beside `tile`."""
    old, new = unsigned(level), unsigned(level + 1)
    passes = sieve.passes[unsigned(position), unsigned(tile)]
    for n in range(sieve.found.shape[1]):
        sieve.found[new, n] = sieve.found[old, n] if n <= position else 0
    lengths = sieve.spans[old, 2] & ((2 << position) - 1)
    start = stop = 0
    for entry in range(sieve.spans[old, 0], sieve.spans[old, 1]):
        block = sieve.live[old, unsigned(entry)]
        bits = sieve.bits[old, unsigned(entry)] & passes[block]
        length, kept = sieve.block_lengths[block], 1 if bits else 0
        sieve.live[new, unsigned(stop)], sieve.bits[new, unsigned(stop)] = block, bits
        sieve.found[new, length] += count_bits(bits)
        lengths |= kept << length
        stop += kept
        start = stop if length == position + 1 else start  # these words end here
    sieve.spans[new, 0], sieve.spans[new, 1], sieve.spans[new, 2] = start, stop, lengths
    sieve.tested[old] = tile
