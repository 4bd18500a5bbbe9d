"""Which plays could have come last on a board.

Every word on an earlier board is part of a run on this one. So once the runs' words are known,
taking plays back is arithmetic on the bits of the filled squares.
"""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import count_bits, first_run, lowest_bit
from boardspace.kernels.helpers import helper
from boardspace.lexicon.trie import NOWHERE, ROOT, Trie, follow, is_word

# A cursor walks over the last plays. A *line* here is direction * side + its row or column.
STEP, LINE, RUN, LOOSE, TAKEN, SAFE = range(6)
TILES, WORK = range(2)


class Shape(NamedTuple):
    filled: Array  # (2, side + 2): for each direction and line i, at i + 1, a bit for each tile
    words: Array  # (2, side, side): from each start, a bit for each length that is a word, and 1
    reached: Array  # (side + 2,): scratch
    state: Array  # the number of TILES; the WORK done, in subsets tried


def make_shape(side: int) -> Shape:
    return Shape(
        *(np.zeros(size, np.int64) for size in ((2, side + 2), (2, side, side), side + 2, 2))
    )


@helper
def read_shape(shape: Shape, board: Array, trie: Trie) -> None:
    """`board` is (side, side), with letters and no blanks."""
    side, tiles = len(board), 0
    for down in range(2):
        for line in range(side):
            filled = 0
            for place in range(side):
                filled |= ((board[place, line] if down else board[line, place]) >= 0) << place
            shape.filled[down, line + 1] = starts = filled
            tiles += count_bits(filled)
            while starts:
                start = place = lowest_bit(starts)
                starts &= starts - 1
                node, lengths = ROOT, 2
                while filled >> place & 1 and node != NOWHERE:
                    node = follow(trie, node, board[place, line] if down else board[line, place])
                    place += 1
                    lengths |= is_word(trie, node) << (place - start)
                shape.words[down, line, start] = lengths
    shape.state[TILES] = tiles // 2


@helper
def first_non_word(shape: Shape, down: int, line: int, bits: int) -> int:
    """The first run among these tiles that is neither a word nor a single tile; 0 if none is."""
    while bits:
        run = first_run(bits)
        if not shape.words[down, line, lowest_bit(run)] >> count_bits(run) & 1:
            return run
        bits ^= run
    return 0


@helper
def toggle(filled: Array, down: int, line: int, places: int) -> None:
    """Take tiles off a line, or put them back."""
    filled[down, line + 1] ^= places
    while places:
        filled[1 - down, lowest_bit(places) + 1] ^= 1 << line
        places &= places - 1


@helper
def is_connected(rows: Array, reached: Array) -> bool:
    """Whether every tile is joined to the centre. `rows` is one direction of `Shape.filled`."""
    side = len(rows) - 2
    for i in range(side + 2):
        reached[i] = 0
    waiting, seeds = 2 << side // 2, 1 << side // 2
    while waiting:
        i = lowest_bit(waiting)
        waiting &= waiting - 1
        grown = (seeds | reached[i - 1] | reached[i + 1]) & rows[i] & ~reached[i]
        seeds = 0
        while grown:
            reached[i] |= grown
            waiting |= (grown & rows[i - 1] != 0) << (i - 1) | (grown & rows[i + 1] != 0) << (i + 1)
            grown = (grown << 1 | grown >> 1) & rows[i] & ~reached[i]
    missed = 0
    for i in range(side + 2):
        missed |= rows[i] ^ reached[i]
    return missed == 0


@helper
def holds_without(filled: Array, reached: Array, down: int, line: int, places: int) -> bool:
    """Whether every other tile would still be joined to the centre."""
    toggle(filled, down, line, places)
    whole = is_connected(filled[0], reached)
    toggle(filled, down, line, places)
    return whole


@helper
def contacts(lines: Array, line: int, places: int, kept: int) -> int:
    """The pieces that some tiles of a run touch: parts `kept` of the run, and tiles to the side.

    With only one, the board holds together without them. `lines` is a direction of `Shape.filled`.
    """
    sides = count_bits(places & lines[line]) + count_bits(places & lines[line + 2])
    return sides + count_bits(kept & ~(kept << 1))


@helper
def split_line(shape: Shape, number: int) -> tuple[int, int]:
    """A line's direction, and its row or column."""
    side = len(shape.reached) - 2
    return (1, number - side) if number >= side else (0, number)


@helper
def rewind(cursor: Array) -> None:
    cursor[STEP] = cursor[RUN] = cursor[TAKEN] = cursor[SAFE] = 0


@helper
def flip(shape: Shape, cursor: Array, sign: int) -> None:
    """Take the cursor's play back (-1), or make it again (+1)."""
    down, line = split_line(shape, cursor[LINE])
    toggle(shape.filled, down, line, cursor[TAKEN])
    shape.state[TILES] += sign * count_bits(cursor[TAKEN])


@helper
def next_last_play(shape: Shape, cursor: Array, most: int, turn: int, limit: int) -> bool:
    """Move to the next play of at most `most` tiles that leaves a valid board when taken back.

    Lines are tried from number `turn` on. It gives up when the WORK passes `limit`.
    """
    side = len(shape.reached) - 2
    while cursor[STEP] < 2 * side and shape.state[WORK] < limit:
        cursor[LINE] = (cursor[STEP] + turn) % (2 * side)
        down, line = split_line(shape, cursor[LINE])
        filled, run = shape.filled[down], cursor[RUN]
        if cursor[TAKEN]:
            taken = (cursor[TAKEN] - 1) & cursor[LOOSE]
        else:
            cursor[RUN] = run = first_run(filled[line + 1] & ~(run | run - 1 if run else 0))
            cursor[STEP] += run == 0
            cursor[LOOSE] = taken = _loose(shape, down, line, run) if run & (run - 1) else 0
        crossed = filled[line] | filled[line + 2]
        while taken and shape.state[WORK] < limit:
            shape.state[WORK] += 1
            size, kept = count_bits(taken), run ^ taken
            stranded = kept & ~(kept << 1 | kept >> 1 | crossed)
            repeated = down and size == 1 and taken & crossed  # it was tried across
            if size <= most and not (
                stranded or repeated or first_non_word(shape, down, line, kept)
            ):
                cursor[TAKEN] = taken
                if size == shape.state[TILES]:
                    return True
                shape.state[WORK] += 8
                centred = line != side // 2 or not taken >> line & 1
                if (
                    centred
                    and shape.state[TILES] - size > 1
                    and (
                        contacts(filled, line, taken, kept) <= 1
                        or holds_without(shape.filled, shape.reached, down, line, taken)
                    )
                ):
                    return True
            taken = (taken - 1) & cursor[LOOSE]
        cursor[TAKEN] = 0
    return False


@helper
def _loose(shape: Shape, down: int, line: int, run: int) -> int:
    """The tiles of a run whose crossing lines would still hold only words without them."""
    loose = run
    while run:
        place = lowest_bit(run)
        run &= run - 1
        rest = shape.filled[1 - down, place + 1] ^ 1 << line
        if rest & (5 << line >> 1) and first_non_word(shape, 1 - down, place, rest):
            loose ^= 1 << place
    return loose


@helper
def twig_of(shape: Shape, down: int, line: int, run: int) -> int:
    """The run's *twig*, if it has one: tiles that can come last if the board can be built at all.

    A twig touches nothing but the one or two tiles that are left of its run, and the run misses
    the centre. Leave the twig out of any way to build the board, and each play is still legal.
    """
    filled, centre = shape.filled[down], (len(shape.reached) - 2) // 2
    stem = run & (filled[line] | filled[line + 2])
    if stem == 0 or (line == centre and run >> centre & 1):
        return 0
    short = count_bits(stem) <= 2 and first_run(stem) == stem
    return run ^ stem if short and not first_non_word(shape, down, line, stem) else 0
