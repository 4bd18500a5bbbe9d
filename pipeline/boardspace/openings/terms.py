"""Counts cross, hook and parallel replies under the bag's rule, without testing any pair.

If the opening holds o of a letter and the reply puts down r, the letter's polynomial (see `bag`)
is factor(o) plus step(o + t) for each t from 1 to r, and a step is 0 until o + t passes the
letter's count. Multiplied out over the letters, that is a sum of *terms*. A term is a multiset
of tiles, such as BBK: it counts the replies that put down at least those tiles, with a weight
that depends on the opening alone. The empty term counts every reply as if the bag were endless;
the others, which concern few words or few openings, correct it exactly.
"""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import Game
from boardspace.lexicon.hooks import BACK, FRONT
from boardspace.openings.bag import FITS, WAYS, Bag, fits_of, make_bag, multiply, reset, ways_of
from boardspace.openings.parallels import Sieve, count_parallels, fill_sieve, make_sieve
from boardspace.openings.shortwords import ShortWords
from boardspace.run.kernels import Array, helper, kernel, lowest_bit, unsigned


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
    amounts: Array  # (depths,)
    term: Array  # (kinds,): the amount of each letter in the current term
    words: Array  # (depths, words): those that hold the term
    openings: Array  # (depths, openings): those for which its weight is not 0
    sizes: Array  # (depths, 2): how many of each
    orders: Array  # (rack, openings): all openings, sorted from their tile i on
    product: Array  # (2, blanks + 1)
    weights: Array  # (openings, rack + 1, 2): of a reply that puts down n tiles
    alignments: Array  # (2, kinds, rack + 1): the replies of n tiles, by _THROUGH or _PLACING
    present: Array  # (2, kinds): a bit for each n that has any


_THROUGH, _PLACING = 0, 1  # the reply's letter in the centre row is the opening's, or is new


def tally_replies(game: Game, neighbours: Array, words: ShortWords, openings: ShortWords) -> Tally:
    """`words` are the possible replies, shortest first. Every opening must fit the bag."""
    rack, kinds, count = game.rack_size, len(game.letters), len(openings.lengths)

    def zeros(*shape: int) -> Array:
        return np.zeros(shape, np.int64)

    tally = Tally(
        zeros(count, rack, 2), zeros(count, 2), zeros(count, 2, 2),
        zeros(count, rack + 1, 2), zeros(count, 2),
    )  # fmt: skip
    depths = rack + 3
    search = _Search(
        letters=zeros(depths),
        amounts=zeros(depths),
        term=zeros(kinds),
        words=np.zeros((depths, len(words.lengths) + 1), np.int32),
        openings=np.zeros((depths, count + 1), np.int32),
        sizes=zeros(depths, 2),
        orders=_suffix_orders(openings.tiles[:, :rack]),
        product=zeros(2, game.blanks + 1),
        weights=zeros(count, rack + 1, 2),
        alignments=zeros(2, kinds, rack + 1),
        present=zeros(2, kinds),
    )
    search.sizes[0] = len(words.lengths), count
    search.words[0], search.openings[0] = np.arange(len(words.lengths) + 1), np.arange(count + 1)
    sieve = make_sieve(neighbours, len(words.lengths), rack)
    _sum_terms(make_bag(game), game.side, words, openings, search, sieve, tally)
    np.cumsum(tally.parallel, axis=1, out=tally.parallel)
    return tally


def _suffix_orders(tiles: Array) -> Array:
    orders = [np.arange(len(tiles))]
    for column in tiles.T[::-1]:
        orders.append(orders[-1][np.argsort(column[orders[-1]], kind="stable")])
    return np.array(orders[:0:-1], np.int32)


@kernel
def _sum_terms(
    bag: Bag,
    side: int,
    words: ShortWords,
    openings: ShortWords,
    search: _Search,
    sieve: Sieve,
    tally: Tally,
) -> int:
    rack, depth = len(search.orders), 0
    while True:
        holders = search.words[depth, : search.sizes[depth, 0]]
        chosen = search.openings[depth, : search.sizes[depth, 1]]
        _align(search, side, words, holders)
        for opening in chosen:
            _weigh(search, bag, depth, openings, opening)
            _count_down_replies(search, openings, opening, tally)
        blocks = fill_sieve(sieve, words, holders)
        for shift in range(1 - rack, rack):
            order = search.orders[max(shift, 0)]
            count_parallels(
                sieve, blocks, shift, side, openings, order if len(chosen) == len(order) else chosen,
                search.weights, tally.parallel, tally.squares,
            )  # fmt: skip
        depth = _next_term(search, bag, depth, words, openings)
        if depth == 0:
            return 0


@helper
def _next_term(
    search: _Search, bag: Bag, depth: int, words: ShortWords, openings: ShortWords
) -> int:
    """Move to the next term that has both words and openings. Returns its depth; 0 at the end."""
    depth += 1
    search.letters[depth] = search.letters[depth - 1] + 1 if depth > 1 else 0
    search.amounts[depth] = 0
    while depth:
        letter = search.letters[depth]
        if letter == len(bag.counts):
            depth -= 1
            continue
        amount = search.amounts[depth] + 1
        search.amounts[depth] = search.term[letter] = amount
        search.sizes[depth, 0] = _keep(
            search.words, search.sizes[depth - 1, 0], depth, words.held, letter, amount, 127
        )
        if search.sizes[depth, 0] == 0:
            search.letters[depth], search.amounts[depth], search.term[letter] = letter + 1, 0, 0
            continue
        least = bag.counts[letter] - amount + 1
        search.sizes[depth, 1] = _keep(
            search.openings, search.sizes[depth - 1, 1], depth, openings.held, letter,
            least, least + bag.blanks,
        )  # fmt: skip
        if search.sizes[depth, 1]:
            break
    return depth


@helper
def _keep(
    rows: Array, size: int, depth: int, held: Array, letter: int, least: int, most: int
) -> int:
    """Copy down from the depth above the rows that hold from `least` to `most` of a letter."""
    kept = 0
    for row in rows[depth - 1, :size]:
        rows[depth, unsigned(kept)] = row
        amount = held[unsigned(row), letter]
        kept += (amount >= least) & (amount <= most)
    return kept


@helper
def _align(search: _Search, side: int, words: ShortWords, holders: Array) -> None:
    """Count the ways that the term's words can run down across the centre row."""
    rack, centre = len(search.orders), side // 2
    for way in range(2):
        for letter in range(len(search.term)):
            search.present[way, letter] = 0
            for n in range(rack + 1):
                search.alignments[way, letter, n] = 0
    for word in holders:
        length = words.lengths[word]
        for i in range(max(length - 1 - centre, 0), min(length, centre + 1)):
            letter = words.tiles[word, i]
            if words.held[word, letter] > search.term[letter]:
                search.alignments[_THROUGH, letter, length - 1] += 1
                search.present[_THROUGH, letter] |= 1 << (length - 1)
            if length <= rack:
                search.alignments[_PLACING, letter, length] += 1
                search.present[_PLACING, letter] |= 1 << length


@helper
def _weigh(search: _Search, bag: Bag, depth: int, openings: ShortWords, opening: int) -> None:
    product, row = search.product, unsigned(opening)
    reset(product)
    for d in range(1, depth + 1):
        letter = search.letters[d]
        multiply(product, bag.steps, letter, openings.held[row, letter] + search.amounts[d])
    if openings.excess[row]:
        for letter in range(len(bag.counts)):
            if search.term[letter] == 0 and openings.held[row, letter] > bag.counts[letter]:
                multiply(product, bag.factors, letter, openings.held[row, letter])
    fits = fits_of(product)
    for n in range(1, search.weights.shape[1]):
        search.weights[row, n, FITS] = fits
        search.weights[row, n, WAYS] = ways_of(bag, product, openings.lengths[row] + n)


@helper
def _count_down_replies(search: _Search, openings: ShortWords, opening: int, tally: Tally) -> None:
    rack, row = len(search.orders), unsigned(opening)
    for j in range(openings.lengths[row]):
        letter = openings.tiles[row, j]
        _add(tally.short_cross[row, j], search, row, _THROUGH, letter, (1 << rack) - 1)
        _add(tally.long_cross[row], search, row, _THROUGH, letter, 1 << rack)
    for end in (FRONT, BACK):
        letters = openings.hooks[row, end]
        while letters:
            _add(tally.hook[row, end], search, row, _PLACING, lowest_bit(letters), -1)
            letters &= letters - 1


@helper
def _add(total: Array, search: _Search, row: int, way: int, letter: int, sizes: int) -> None:
    """Add the weighted alignments on a letter, for the numbers of new tiles set in `sizes`."""
    sizes &= search.present[way, unsigned(letter)]
    while sizes:
        n = unsigned(lowest_bit(sizes))
        count = search.alignments[way, unsigned(letter), n]
        total[FITS] += count * search.weights[row, n, FITS]
        total[WAYS] += count * search.weights[row, n, WAYS]
        sizes &= sizes - 1
