"""Boards that hold a single word: the placements, and the replies that extend them."""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.calling import kernel
from boardspace.lexicon.index import Index, Words
from boardspace.lexicon.trie import NOWHERE, ROOT, Trie, follow, is_word, load_trie
from boardspace.openings.bag import FITS, WAYS, Bag, blank_ways, make_bag
from boardspace.openings.order import LAST, rank_of, word_and_start
from boardspace.openings.shortwords import ShortWords


class Lines(NamedTuple):
    """Across the centre row only. An axis of 2 is FITS and WAYS; j is the tile on the centre."""

    ways: Array  # (openings,): to choose blank squares in the opening alone
    extend: Array  # (openings, rack, 2): the extend replies
    owned: Array  # (openings, rack): of those, the boards that no earlier sequence makes
    boards: Array  # (2,): the distinct boards that extend replies make


class _Scratch(NamedTuple):
    held: Array  # (kinds,), all 0 between words
    product: Array  # (2, blanks + 1)
    owners: Array  # (side,): the best opening so far, for each of the word's tiles on the centre


def count_lines(index: Index, openings: ShortWords) -> Lines:
    game, count = index.game, len(openings.numbers)
    rack = game.rack_size
    shapes = (count,), (count, rack, 2), (count, rack), (2,)
    lines = Lines(*(np.zeros(shape, np.int64) for shape in shapes))
    rows = np.full(len(index.lengths), -1, np.int32)
    rows[openings.numbers] = np.arange(count)
    scratch_shapes = (len(game.letters),), (2, game.blanks + 1), (game.side,)
    scratch = _Scratch(*(np.zeros(shape, np.int64) for shape in scratch_shapes))
    _count(index.words, load_trie(index), make_bag(game), rows, scratch, lines)
    return lines


@kernel
def _count(words: Words, trie: Trie, bag: Bag, rows: Array, scratch: _Scratch, lines: Lines) -> int:
    """Find the openings inside each word. `rows` maps a word's number to its opening's row."""
    rack, side, owners = lines.owned.shape[1], len(scratch.owners), scratch.owners
    centre = side // 2
    for word in range(len(rows)):
        tiles = words.tiles[words.starts[word] : words.starts[word + 1] - 1]
        size = len(tiles)
        ways = (
            blank_ways(bag, tiles, scratch.held, scratch.product)
            if size <= min(side, 2 * rack)
            else 0
        )
        if ways == 0:
            continue
        if size <= rack:
            lines.ways[rows[word]] = ways
        first, stop = max(size - 1 - centre, 0), min(size, centre + 1)  # tiles fit for the centre
        for middle in range(first, stop):
            owners[middle] = LAST
        for start in range(stop):
            node = ROOT
            for length in range(1, min(rack, size - start, size - 1) + 1):
                node = follow(trie, node, tiles[start + length - 1])
                if node == NOWHERE:
                    break
                if size - length <= rack and is_word(trie, node):
                    opening = trie.word_numbers[node]
                    row, rank = rows[opening], rank_of(length, opening, start)
                    for middle in range(max(first, start), min(stop, start + length)):
                        lines.extend[row, middle - start, FITS] += 1
                        lines.extend[row, middle - start, WAYS] += ways
                        owners[middle] = min(owners[middle], rank)
        for middle in range(first, stop):
            if owners[middle] != LAST:
                lines.boards[FITS] += 1
                lines.boards[WAYS] += ways
                if size > rack:
                    owner, offset = word_and_start(owners[middle])
                    lines.owned[rows[owner], middle - offset] += 1
    return 0
