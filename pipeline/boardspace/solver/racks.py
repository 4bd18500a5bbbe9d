"""The best opening of every rack.

Each way to spell a word from tiles is a *spelling*, and the spellings are sorted from best to
worst. A rack's best is then the first among its own spellings and the bests of the racks that have
one tile fewer.

Racks are sorted tuples of symbols: 0 is the blank, and a letter is its tile plus 1. If
`after[s, n]` is the number of racks of n tiles whose symbols are all above s, then the racks that
sort after a rack of n tiles number the sum of `after[symbol i, n - i]`. That is its rank.
"""

from math import comb, prod
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from boardspace.game.rules import AS_BLANK, BLANK, END, LETTER, Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import count_bits
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.lexicon.index import Index
from boardspace.tables.columns import big_numbers, flags, numbers
from boardspace.tables.text import spell, spell_squares


class _Racks(NamedTuple):
    counts: Array  # (symbols,)
    after: Array  # (symbols, rack + 1)
    offsets: Array  # (rack + 2,): where the racks of each size start, in a list of them all
    symbols: Array  # (rack,): scratch


class _Spellings(NamedTuple):
    tiles: Array  # (spellings, rack): codes, padded with END
    racks: Array  # (spellings,): in the list of all racks
    scores: Array  # (spellings,): in its best position; -1 if the board is too small for it
    columns: Array  # (spellings,)


class _Row(NamedTuple):
    """The centre row. A game without a board has one position for a word, and no premiums."""

    values: Array
    centre: int
    bingo: int
    letter_multipliers: Array
    word_multipliers: Array


def rack_counts(game: Game) -> list[list[int]]:
    """For each symbol s, and one past the last, the racks of each size with no symbol below s."""
    rows = [[1] + [0] * game.rack_size]
    for count in reversed((game.blanks, *game.counts)):
        rows.insert(0, [sum(rows[0][max(n - count, 0) : n + 1]) for n in range(len(rows[0]))])
    return rows


def racks_table(index: Index) -> pa.Table:
    game, (sizes, *after) = index.game, rack_counts(index.game)
    counts, offsets = np.array((game.blanks, *game.counts)), np.cumsum([0, *sizes])
    racks = _Racks(counts, np.array(after), offsets, np.zeros(game.rack_size, np.int64))
    spellings = _best_first(index, racks)
    nothing = len(spellings.scores) - 1
    best = np.full(offsets[-1], nothing, np.int32)
    np.minimum.at(best, spellings.racks[:-1], np.arange(nothing, dtype=np.int32))
    bingo = best[offsets[-2] :][::-1] != nothing

    tiles, draws = np.empty((sizes[-1], game.rack_size), np.int8), np.empty(sizes[-1], np.int64)
    _inherit(racks, best, tiles, draws)
    best = best[offsets[-2] :][::-1]
    scores, words = spellings.scores[best], np.take(spellings.tiles, best, axis=0)
    played = scores >= 0
    on_board = played & bool(game.side)
    return pa.table(
        {
            "rack": spell(game, tiles),
            "draws": _exact_draws(game, tiles, draws),
            "best_score": numbers(np.maximum(scores, 0)),
            "best_word": spell(game, words, played, upper=True),
            "square": spell_squares(game.centre, spellings.columns[best], 0, on_board),
            "bingo": flags(bingo),
            "played_as": spell(game, words, played),
        }
    )


def _exact_draws(game: Game, tiles: Array, draws: Array) -> pa.Array:
    """The kernel's counts, unless the bag is so large that they could have wrapped."""
    if comb(sum(game.counts) + game.blanks, game.rack_size) * 1000 < 2**63:
        return numbers(draws)
    counts = {BLANK: game.blanks, **dict(enumerate(game.counts))}
    return big_numbers([prod(comb(counts[t], r.count(t)) for t in set(r)) for r in tiles.tolist()])


def _best_first(index: Index, racks: _Racks) -> _Spellings:
    """All spellings by score and then by word, with one more at the end that stands for none."""
    game, rack = index.game, index.game.rack_size
    words = np.flatnonzero(index.lengths <= rack)
    choices = [sum(comb(n, k) for k in range(game.blanks + 1)) for n in range(rack + 1)]
    most = int(np.array(choices)[index.lengths[words]].sum()) + 1
    found = _Spellings(
        np.full((most, rack), END, np.int8),
        np.zeros(most, np.int32),
        np.full(most, -1),
        np.zeros(most, np.int8),
    )
    premiums = [[1] * rack] * 2
    if game.side:
        premiums = [game.letter_multipliers[game.centre], game.word_multipliers[game.centre]]
    bingo = game.bingo if game.side else 0
    row = _Row(np.array(game.values), game.centre, bingo, *map(np.array, premiums))
    count = _spell(index.padded(words, rack), index.lengths[words], racks, row, found)
    scores = found.scores[:count]
    keys = (-scores).astype(np.min_scalar_type(-scores.max(initial=0) - 1))  # short keys sort fast
    order = np.lexsort((*found.tiles[:count].T[::-1], keys))
    return _Spellings(*(np.take(array, np.append(order, most - 1), axis=0) for array in found))


@kernel
def _spell(words: Array, lengths: Array, racks: _Racks, row: _Row, found: _Spellings) -> int:
    """Write each word with each set of blanks for which the bag has the tiles."""
    count = 0
    for number in range(len(words)):
        word = words[number][: lengths[number]]
        for blanks in range(1 << len(word)):
            if count_bits(blanks) > racks.counts[0]:
                continue
            rack = _rack_of(racks, word, blanks)
            if rack >= 0:
                for i in range(words.shape[1]):
                    found.tiles[count, i] = words[number, i] + AS_BLANK * (blanks >> i & 1)
                score, found.columns[count] = _best_position(row, word, blanks)
                bonus = row.bingo if score >= 0 and len(word) == words.shape[1] else 0
                found.racks[count], found.scores[count] = rack, score + bonus
                count += 1
    return count


@helper
def _rack_of(racks: _Racks, word: Array, blanks: int) -> int:
    """The rack that spells a word with blanks at these places; -1 if the bag cannot deal it."""
    size, rank = len(word), 0
    for i in range(size):
        racks.symbols[i] = 0 if blanks >> i & 1 else word[i] + 1
    for i in range(size):
        symbol, lower, alike = racks.symbols[i], 0, 0
        for k in range(size):
            lower += racks.symbols[k] < symbol
            alike += (racks.symbols[k] == symbol) & (k < i)
        if alike >= racks.counts[symbol]:
            return -1
        rank += racks.after[symbol, size - lower - alike]
    return racks.offsets[size] + rank


@helper
def _best_position(row: _Row, word: Array, blanks: int) -> tuple[int, int]:
    best, where, side = -1, 0, len(row.word_multipliers)
    for column in range(max(row.centre - len(word) + 1, 0), min(row.centre, side - len(word)) + 1):
        total, multiplier = 0, 1
        for i in range(len(word)):
            value = 0 if blanks >> i & 1 else row.values[word[i]]
            total += value * row.letter_multipliers[column + i]
            multiplier *= row.word_multipliers[column + i]
        if total * multiplier > best:
            best, where = total * multiplier, column
    return best, where


@kernel
def _inherit(racks: _Racks, best: Array, tiles: Array, draws: Array) -> int:
    """Give each rack the best of its sub-racks, and list the full racks in sorted order."""
    symbols, after = racks.symbols, racks.after
    for size in range(1, len(symbols) + 1):
        for rank in range(racks.offsets[size + 1] - racks.offsets[size]):
            rest, choice = rank, best[racks.offsets[size] + rank]
            symbol, smaller, same = 0, racks.offsets[size - 1], 0
            for i in range(size):
                while after[symbol, size - i] > rest:
                    symbol += 1
                rest -= after[symbol, size - i]
                symbols[i] = symbol
                choice = min(choice, best[smaller + rest])  # the rack without tile i
                smaller += after[symbol, size - i - 1]
            best[racks.offsets[size] + rank] = choice
            if size == len(symbols):
                row, ways = len(tiles) - 1 - rank, 1
                for i in range(size):
                    tiles[row, i] = (symbols[i] - 1) & LETTER
                    same = same + 1 if i and symbols[i] == symbols[i - 1] else 0
                    ways *= racks.counts[symbols[i]] - same
                    if same:
                        ways //= same + 1
                draws[row] = ways
    return 0
