"""Counts cross, hook and parallel replies under the bag's rule, without testing any pair of words.

Say the opening holds o of a letter and the reply puts down r. The letter's polynomial (see `bag`)
is factor(o) factor(r), plus clash(o, t) for each t from 1 to r. Multiplied out over the letters,
that is a sum of *terms*, each a product of a part for the opening and a part for the reply.

A term is a multiset of tiles, such as BBK, and counts the replies that put down at least those.
The empty term counts every reply as if each play had a bag of its own. The others correct that
exactly, and are cheap: they concern only openings and words that share a scarce letter.
"""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import END, Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import lowest_bit
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.lexicon.hooks import BACK, FRONT
from boardspace.openings.bag import (
    FITS,
    WAYS,
    Bag,
    add_scaled,
    clear,
    copy,
    dot,
    equal,
    make_bag,
    multiply,
    reset,
)
from boardspace.openings.parallels import Blocks, Sieve, add_word, count_parallels, make_sieve
from boardspace.openings.shortwords import ShortWords

_THROUGH, _PLACING = 0, 1  # a down word's letter in the centre row is the opening's, or is new


class Tally(NamedTuple):
    """Replies to each opening. The last axis is FITS (replies) and WAYS (replies with blanks)."""

    short_cross: Array  # (openings, rack, 2): through tile j, by words that could have opened
    long_cross: Array  # (openings, 2): through any tile, by words one longer than the rack
    hook: Array  # (openings, 2, 2): at the FRONT and the BACK, where there is a column for it
    parallel: Array  # (openings, rack + 1, 2): with tile j on the centre
    squares: Array  # (openings, 2): the parallel replies that make a 2×2 block


class _Search(NamedTuple):
    """The depth-first search over terms. Each depth adds some of one later letter."""

    letters: Array  # (depths,)
    term: Array  # (kinds,): the amount of each letter in the current term
    words: Array  # (depths, words): those that hold the term
    openings: Array  # (depths, openings): those that clash with it
    sizes: Array  # (depths, 2): how many of each


class _Parts(NamedTuple):
    """The two sides of the current term."""

    term: Array
    pair: Array  # scratch
    # Openings of one length with one pair are of a *sort*, and a term has only a few sorts.
    sorts: Array  # (openings,)
    sort_pairs: Array  # (sorts,) of pairs
    sort_lengths: Array  # (sorts,)
    weights: Array  # (sorts, rack + 1) of pairs: for a reply that puts down n tiles
    alignments: Array  # (2, kinds, rack + 1) of pairs: down words, _THROUGH or _PLACING a letter
    present: Array  # (2, kinds): a bit for each n that has any


def tally_replies(
    game: Game, neighbours: Array, words: ShortWords, openings: ShortWords, corrections: bool
) -> Tally:
    """Sum the empty term or, with `corrections`, all the others: about equal shares of the work.

    `words` are the possible replies. They, and the openings, must each fit the bag.
    """
    rack, kinds, count = game.rack_size, len(game.letters), len(openings.lengths)
    depths, degrees = rack + 3, game.blanks + 1
    shapes = (rack, 2), (2,), (2, 2), (rack + 1, 2), (2,)
    tally = Tally(*(_zeros(count, *shape) for shape in shapes))
    search = _Search(
        letters=_zeros(depths),
        term=_zeros(kinds),
        words=np.zeros((depths, len(words.lengths) + 1), np.int32),
        openings=np.zeros((depths, count + 1), np.int32),
        sizes=_zeros(depths, 2),
    )
    order, groups = _block_order(game, words)
    words = words.take(order)
    search.sizes[0] = len(order), count
    search.words[0, :-1], search.openings[0, :-1] = np.arange(len(order)), np.arange(count)
    parts = _Parts(
        search.term,
        pair=_zeros(2, degrees),
        sorts=np.zeros(count, np.int32),
        sort_pairs=_zeros(count, 2, degrees),
        sort_lengths=_zeros(count),
        weights=_zeros(count, rack + 1, 2, degrees),
        alignments=_zeros(2, kinds, rack + 1, 2, degrees),
        present=_zeros(2, kinds),
    )
    blocks, sieve = make_sieve(neighbours, len(order) // 32 + groups + 1, rack, degrees)
    orders = np.zeros((0, 0), np.int32) if corrections else _suffix_orders(openings.tiles[:, :rack])
    _sum_terms(
        make_bag(game),
        game.centre,
        words,
        openings,
        int(corrections),
        orders,
        search,
        parts,
        blocks,
        sieve,
        tally,
    )
    np.cumsum(tally.parallel, axis=1, out=tally.parallel)
    return tally


def _zeros(*shape: int) -> Array:
    return np.zeros(shape, np.int64)


def _block_order(game: Game, words: ShortWords) -> tuple[Array, int]:
    """Sort by length, then by the letters that run out. Returns the number of groups too."""
    heavy = np.flatnonzero(words.excess)
    shortages = np.maximum(words.held[heavy] - np.array(game.counts), 0)
    keys = words.lengths << 32
    keys[heavy] += 1 + np.unique(shortages, axis=0, return_inverse=True)[1].ravel()
    order = np.argsort(keys, kind="stable")
    return order, int(np.count_nonzero(np.diff(keys[order]))) + 1


def _suffix_orders(tiles: Array) -> Array:
    """(rack, openings): the openings, sorted from their tile i on. It pays for the empty term."""
    orders = [np.arange(len(tiles))]
    for column in tiles.T[::-1]:
        orders.append(orders[-1][np.argsort(column[orders[-1]], kind="stable")])
    return np.array(orders[:0:-1], np.int32)


@kernel
def _sum_terms(
    bag: Bag,
    centre: int,
    words: ShortWords,
    openings: ShortWords,
    corrections: int,
    orders: Array,
    search: _Search,
    parts: _Parts,
    blocks: Blocks,
    sieve: Sieve,
    tally: Tally,
) -> int:
    rack, depth = len(blocks.passes), 0
    while True:
        if corrections:
            depth = _next_term(search, bag.counts, depth, words.held, openings.held)
            if depth == 0:
                return 0
        blocks.used[0] = 0
        for letter in range(len(bag.counts)):
            parts.present[_THROUGH, letter] = parts.present[_PLACING, letter] = 0
        for word in search.words[depth][: search.sizes[depth, 0]]:
            tiles = words.tiles[word][: words.lengths[word]]
            _add_reply(parts, blocks, bag, centre, tiles, words.held[word], words.excess[word] > 0)
        chosen = search.openings[depth][: search.sizes[depth, 1]]
        sorts = 0
        for opening in chosen:
            held, length = openings.held[opening], openings.lengths[opening]
            _own_part(parts, bag, held, END, openings.excess[opening] > 0)
            for letter in search.letters[1 : depth + 1]:
                multiply(parts.pair, bag.clashes[letter, held[letter], search.term[letter]])
            parts.sorts[opening] = _find_sort(parts, sorts, length)
            if parts.sorts[opening] == sorts:
                _add_sort(parts, sorts, length, bag.worth)
                sorts += 1
            _count_down_replies(
                parts, openings.tiles[opening][:length], openings.hooks, opening, tally
            )
        for shift in range(1 - rack, rack):
            order = chosen if depth else orders[max(shift, 0)]
            count_parallels(
                blocks, sieve, shift, centre, openings, order,
                parts.sorts, parts.weights, tally.parallel, tally.squares,
            )  # fmt: skip
        if depth == 0:
            return 0


@helper
def _next_term(
    search: _Search, counts: Array, depth: int, in_words: Array, in_openings: Array
) -> int:
    """Move to the next term that has both words and openings. Returns its depth; 0 at the end."""
    search.letters[depth + 1] = search.letters[depth] + 1 if depth else 0
    depth += 1
    while depth:
        letter = search.letters[depth]
        if letter == len(counts):
            depth -= 1
            continue
        search.term[letter] += 1
        amount, sizes = search.term[letter], search.sizes
        sizes[depth, 0] = _keep(search.words, sizes[depth - 1, 0], depth, in_words, letter, amount)
        if sizes[depth, 0] == 0:
            search.letters[depth], search.term[letter] = letter + 1, 0
            continue
        least = max(counts[letter] - amount + 1, 1)
        sizes[depth, 1] = _keep(
            search.openings, sizes[depth - 1, 1], depth, in_openings, letter, least
        )
        if sizes[depth, 1]:
            break
    return depth


@helper
def _keep(rows: Array, size: int, depth: int, held: Array, letter: int, least: int) -> int:
    """Copy down from the depth above the rows that hold at least so many of a letter."""
    kept = 0
    for row in rows[depth - 1][:size]:
        rows[depth, kept] = row
        kept += held[row, letter] >= least
    return kept


@helper
def _own_part(parts: _Parts, bag: Bag, held: Array, through: int, heavy: bool) -> bool:
    """Set the pair to the factors of a play's letters outside the term. Says whether it is 1."""
    reset(parts.pair)
    plain = True
    for letter in range(len(held) if heavy else 0):
        placed = held[letter] - (letter == through)
        if placed > bag.counts[letter] and parts.term[letter] == 0:
            multiply(parts.pair, bag.factors[letter, placed])
            plain = False
    return plain


@helper
def _add_reply(
    parts: _Parts, blocks: Blocks, bag: Bag, centre: int, tiles: Array, held: Array, heavy: bool
) -> None:
    """Enter a word as a parallel reply, and in each way it can run down across the centre row."""
    for way in (_THROUGH, _PLACING):
        placed = len(tiles) - (way == _THROUGH)
        if placed > len(blocks.passes):
            break
        plain = True
        for i in range(len(tiles)):
            letter = tiles[i]
            if i == 0 or heavy:
                plain = _own_part(parts, bag, held, letter if way == _THROUGH else END, heavy)
            on_board = max(i, len(tiles) - 1 - i) <= centre
            if on_board and (way == _PLACING or held[letter] > parts.term[letter]):
                total = parts.alignments[way, letter, placed]
                if not parts.present[way, letter] >> placed & 1:
                    parts.present[way, letter] |= 1 << placed
                    clear(total)
                add_scaled(total, parts.pair, 1)
        if way == _PLACING:
            add_word(blocks, tiles, parts.pair, plain)


@helper
def _find_sort(parts: _Parts, sorts: int, length: int) -> int:
    for sort in range(sorts):
        if parts.sort_lengths[sort] == length and equal(parts.sort_pairs[sort], parts.pair):
            return sort
    return sorts


@helper
def _add_sort(parts: _Parts, sort: int, length: int, worth: Array) -> None:
    """Work out what each coefficient of a reply of n tiles is worth, times the current pair."""
    pair, weights = parts.pair, parts.weights[sort]
    parts.sort_lengths[sort] = length
    copy(parts.sort_pairs[sort], pair)
    for n in range(1, len(weights)):
        for j in range(pair.shape[1]):
            weights[n, FITS, j] = weights[n, WAYS, j] = 0
            for k in range(pair.shape[1] - j):
                weights[n, FITS, j] += pair[FITS, k]
                weights[n, WAYS, j] += pair[WAYS, k] * worth[length + n, WAYS, j + k]


@helper
def _count_down_replies(
    parts: _Parts, tiles: Array, hooks: Array, opening: int, tally: Tally
) -> None:
    weights, rack = parts.weights[parts.sorts[opening]], tally.short_cross.shape[1]
    for j in range(len(tiles)):
        _add(tally.short_cross[opening, j], parts, weights, _THROUGH, tiles[j], (1 << rack) - 1)
        _add(tally.long_cross[opening], parts, weights, _THROUGH, tiles[j], 1 << rack)
    for end in (FRONT, BACK):
        letters = hooks[opening, end]
        while letters:
            _add(tally.hook[opening, end], parts, weights, _PLACING, lowest_bit(letters), -1)
            letters &= letters - 1


@helper
def _add(total: Array, parts: _Parts, weights: Array, way: int, letter: int, sizes: int) -> None:
    """Add the weighted alignments on a letter, for the numbers of new tiles set in `sizes`."""
    sizes &= parts.present[way, letter]
    while sizes:
        n = lowest_bit(sizes)
        fits, ways = dot(parts.alignments[way, letter, n], weights[n])
        total[FITS] += fits
        total[WAYS] += ways
        sizes &= sizes - 1
