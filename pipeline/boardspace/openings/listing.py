"""Lists the replies to one placement, in the order that numbers the boards.

A *slot* is where a reply's word lies. Seen with the opening across, slots are ordered by direction
(across first), line, start and length; within one, the words are a bitset in the lexicon's order.
"""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import lowest_bit
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.lexicon.hooks import BACK, FRONT, load_hooks
from boardspace.lexicon.index import Index, Words
from boardspace.lexicon.trie import ROOT, Trie, follow, is_word, load_trie
from boardspace.openings.order import rank_of
from boardspace.openings.wordsets import WordSets, load_word_sets

EVERY, OWNED_ACROSS, OWNED_DOWN = range(3)  # which replies are listed
DOWN_SQUARE = 1024  # a square is down * 1024 + line * 32 + start


class Replies(NamedTuple):
    """A row for each slot and block that has any reply."""

    squares: Array
    blocks: Array
    bits: Array


class _Lister(NamedTuple):
    words: Words
    trie: Trie
    sets: WordSets
    hooks: Array
    counts: Array
    side: int
    spare: Array  # (kinds + 1,): the tiles, and then the blanks, for which `fitting` was made
    over: Array  # (blanks + 2,): the words of a block that need at least k more blanks
    fitting: Array  # (blocks,): the words, up to one longer than the rack, that fit the bag
    size: Array  # (1,): the rows of `out` in use
    out: Replies


class ReplyLister:
    """The buffers for one thread."""

    def __init__(self, index: Index) -> None:
        game, self.sets = index.game, load_word_sets(index)
        blocks, short = len(self.sets.numbers), self.sets.bounds[game.rack_size + 2]
        most = (game.rack_size + 6) * (game.rack_size + 1) * short + game.side * blocks
        self._lister = _Lister(
            index.words,
            load_trie(index),
            self.sets,
            load_hooks(index).of_words,
            np.array(game.counts),
            game.side,
            spare=np.full(len(game.letters) + 1, -1),
            over=np.zeros(game.blanks + 2, np.int64),
            fitting=np.zeros(short, np.int64),
            size=np.zeros(1, np.int64),
            out=Replies(*(np.empty(most, kind) for kind in (np.int16, np.int32, np.int64))),
        )

    def replies(self, word: int, column: int, which: int) -> Replies:
        """Good until the next call. A down opening's replies are given as for its transpose."""
        size = _list(self._lister, word, column, which)
        return Replies(*(array[:size] for array in self._lister.out))

    def expand(self, replies: Replies) -> tuple[Array, Array]:
        """The square and the word of each reply."""
        count = int(np.bitwise_count(replies.bits.view(np.uint64)).sum())
        squares, words = np.empty(count, np.int16), np.empty(count, np.int32)
        _expand(replies, self.sets.numbers, squares, words)
        return squares, words


@kernel
def _expand(replies: Replies, numbers: Array, squares: Array, words: Array) -> int:
    size = 0
    for row in range(len(replies.bits)):
        bits, block, square = replies.bits[row], numbers[replies.blocks[row]], replies.squares[row]
        while bits:
            squares[size], words[size] = square, block[lowest_bit(bits)]
            size, bits = size + 1, bits & (bits - 1)
    return size


@kernel
def _list(lister: _Lister, word: int, column: int, which: int) -> int:
    words, side, rack = lister.words, lister.side, lister.sets.beside.shape[1]
    opening = words.tiles[words.starts[word] : words.starts[word + 1] - 1]
    centre, stop = side // 2, column + len(opening)
    lister.size[0] = 0
    for row in range(centre - 1, centre + 2):
        if row == centre:
            _list_extensions(lister, opening, word, column, which)
        else:
            _list_parallels(lister, opening, row, column, which)
    for line in range(max(column - 1, 0), min(stop + 1, side)):
        through = column <= line < stop
        if through:
            letters, longest = 1 << opening[line - column], rack + 1
        else:
            owned = which == EVERY or len(opening) == rack
            letters, longest = lister.hooks[word, FRONT if line < column else BACK] * owned, rack
        if letters:
            _find_fitting(lister, opening, line - column)
            shortest = rack + 1 if which == OWNED_DOWN and line == centre else 2
            _list_down(lister, line, letters, shortest, longest)
    return lister.size[0]


@helper
def _keep(lister: _Lister, square: int, block: int, bits: int) -> None:
    row = lister.size[0]
    lister.out.squares[row], lister.out.blocks[row], lister.out.bits[row] = square, block, bits
    lister.size[0] += bits != 0


@helper
def _find_fitting(lister: _Lister, opening: Array, shared: int) -> None:
    """Mark the words that fit the bag beside the opening's tiles, other than tile `shared`."""
    spare, kinds, changed = lister.spare, len(lister.counts), False
    blanks = len(lister.over) - 2
    for letter in range(kinds):
        left = lister.counts[letter]
        for i in range(len(opening)):
            left -= i != shared and opening[i] == letter
        blanks += min(left, 0)
        left = min(max(left, 0), lister.sets.most[letter])
        changed, spare[letter] = changed or spare[letter] != left, left
    if changed or spare[kinds] != blanks:  # most letters are too plentiful to make a difference
        spare[kinds] = blanks
        for block in range(len(lister.fitting)):
            lister.fitting[block] = _fitting(lister, block, spare, lister.sets.most, blanks)


@helper
def _fitting(lister: _Lister, block: int, spare: Array, most: Array, blanks: int) -> int:
    """The words of a block that can be spelled from the spare tiles and blanks."""
    over = lister.over
    for k in range(len(over)):
        over[k] = -(k == 0)
    for letter in range(len(most)):
        more = spare[letter]
        while more < most[letter] and lister.sets.holds[letter, more, block]:
            for k in range(blanks + 1, 0, -1):
                over[k] |= over[k - 1] & lister.sets.holds[letter, more, block]
            more += 1
    return ~over[blanks + 1]


@helper
def _list_down(lister: _Lister, line: int, letters: int, shortest: int, longest: int) -> None:
    sets, centre = lister.sets, lister.side // 2
    for start in range(max(centre - longest + 1, 0), centre + 1):
        has = sets.has[centre - start]
        for n in range(max(shortest, centre - start + 1), min(longest, lister.side - start) + 1):
            for block in range(sets.bounds[n], sets.bounds[n + 1]):
                bits, rest = 0, letters
                while rest:
                    bits, rest = bits | has[lowest_bit(rest), block], rest & (rest - 1)
                _keep(lister, DOWN_SQUARE + 32 * line + start, block, bits & lister.fitting[block])


@helper
def _list_parallels(lister: _Lister, opening: Array, row: int, column: int, which: int) -> None:
    sets, rack, stop = lister.sets, lister.sets.beside.shape[1], column + len(opening)
    beside = sets.beside[1 if row > lister.side // 2 else 0]
    _find_fitting(lister, opening, -1)
    for start in range(max(column - rack + 1, 0), stop):
        for n in range(max(2, column - start + 1), min(rack, lister.side - start) + 1):
            if which == OWNED_DOWN and n == len(opening) == 2 and start == column:
                continue
            for block in range(sets.bounds[n], sets.bounds[n + 1]):
                bits = lister.fitting[block]
                for place in range(max(start, column), min(start + n, stop)):
                    bits &= beside[place - start, opening[place - column], block]
                _keep(lister, 32 * row + start, block, bits)


@helper
def _list_extensions(lister: _Lister, opening: Array, word: int, column: int, which: int) -> None:
    sets, rack, size = lister.sets, lister.sets.beside.shape[1], len(opening)
    shortest, longest = size + 1 if which == EVERY else rack + 1, min(size + rack, len(sets.has))
    for start in range(max(column - rack, 0), column + 1):
        for n in range(max(shortest, column + size - start), min(longest, lister.side - start) + 1):
            for block in range(sets.bounds[n], sets.bounds[n + 1]):
                bits = -1
                for i in range(size):
                    bits &= sets.has[column - start + i, opening[i], block]
                    if bits == 0:
                        break
                if bits == 0:
                    continue
                bits &= _fitting(
                    lister, block, lister.counts, sets.most_of_all, len(lister.over) - 2
                )
                rest = 0 if which == EVERY else bits
                while rest:
                    bit, rest = lowest_bit(rest), rest & (rest - 1)
                    rank = rank_of(size, word, column - start)
                    bits ^= (
                        _has_earlier_opening(lister, sets.numbers[block, bit], start, rank) << bit
                    )
                _keep(lister, 32 * (lister.side // 2) + start, block, bits)


@helper
def _has_earlier_opening(lister: _Lister, word: int, start: int, rank: int) -> bool:
    """Whether a word that starts here grows from an opening that sorts before `rank`."""
    words, trie, rack = lister.words, lister.trie, lister.sets.beside.shape[1]
    tiles, middle = (
        words.tiles[words.starts[word] : words.starts[word + 1] - 1],
        lister.side // 2 - start,
    )
    for first in range(max(middle - rack + 1, 0), middle + 1):
        node = ROOT
        for size in range(1, min(rack, len(tiles) - first) + 1):
            node = follow(trie, node, tiles[first + size - 1])
            opens = first + size > middle and len(tiles) - size <= rack and is_word(trie, node)
            if opens and rank_of(size, trie.word_numbers[node], first) < rank:
                return True
    return False
