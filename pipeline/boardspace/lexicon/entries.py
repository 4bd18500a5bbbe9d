"""The `words` table: what there is to know of each entry."""

from math import comb
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from boardspace.errors import notice
from boardspace.game.rules import Game
from boardspace.lexicon.hooks import BACK, FRONT, load_hooks
from boardspace.lexicon.index import END, Index, Words
from boardspace.lexicon.text import spell
from boardspace.run.columns import big_numbers, numbers, packed_texts
from boardspace.run.kernels import Array, helper, kernel, lowest_bit


class _Draws(NamedTuple):
    choices: Array  # (kinds + 1, most + 1): the ways to draw n of a letter; the blanks come last
    ways: Array  # (blanks + 1,): scratch; the ways to draw the letters so far, k tiles short


def words_table(index: Index) -> pa.Table:
    game, words, hooks = index.game, index.words, load_hooks(index).of_words
    alphagrams, values = np.empty_like(words.tiles), np.empty(len(hooks), np.int64)
    _sort_letters(words, np.array(game.values), alphagrams, values, np.zeros(64, np.int64))
    columns = {
        "word": spell(game, words.tiles),
        "length": numbers(index.lengths),
        "alphagram": spell(game, alphagrams),
        "value": numbers(values),
        "front_hooks": _spell_sets(game, hooks[:, FRONT].copy()),
        "back_hooks": _spell_sets(game, hooks[:, BACK].copy()),
        "draws": _draws(game, Words(alphagrams, words.starts)),
    }
    if len(starts := index.reading.definition_starts):
        columns["definition"] = packed_texts(index.reading.definitions, starts, np.diff(starts) > 0)
    return pa.table(columns)


@kernel
def _sort_letters(words: Words, worth: Array, alphagrams: Array, values: Array, held: Array) -> int:
    for word in range(len(values)):
        position, present, value = words.starts[word], 0, 0
        for i in range(position, words.starts[word + 1] - 1):
            tile = words.tiles[i]
            held[tile] += 1
            present |= 1 << tile
            value += worth[tile]
        while present:
            letter = lowest_bit(present)
            alphagrams[position] = letter
            position += 1
            held[letter] -= 1
            present ^= (held[letter] == 0) << letter
        alphagrams[position], values[word] = END, value
    return 0


def _spell_sets(game: Game, sets: Array) -> pa.Array:
    tiles = np.empty(len(sets) + int(np.bitwise_count(sets).sum()), np.int8)
    _list_letters(sets, tiles)
    return spell(game, tiles)


@kernel
def _list_letters(sets: Array, tiles: Array) -> int:
    size = 0
    for letters in sets:
        while letters:
            tiles[size] = lowest_bit(letters)
            letters &= letters - 1
            size += 1
        tiles[size] = END
        size += 1
    return size


def _draws(game: Game, alphagrams: Words) -> pa.Array:
    """Floats count exactly below 2**53. The few larger results are redone with Python's ints."""
    counts = (*game.counts, game.blanks)
    choices = np.array([[comb(c, n) for n in range(max(counts) + 1)] for c in counts], object)
    exact = _Draws(choices, np.zeros(game.blanks + 1, object))
    rough = np.empty(len(alphagrams.starts) - 1)
    _fill_draws(alphagrams, _Draws(*(array.astype(float) for array in exact)), rough)
    small = rough < 2**53
    draws = np.where(small, rough, 0).astype(np.int64)
    if not small.all():
        draws = draws.astype(object)
        for word in np.flatnonzero(~small):
            draws[word] = _ways_to_draw(alphagrams, int(word), exact)
    column = big_numbers(draws)
    if column.null_count:
        notice(f"`draws` is null for {column.null_count:,} words: it has more than 38 digits.")
    return column


@kernel
def _fill_draws(alphagrams: Words, draws: _Draws, result: Array) -> int:
    for word in range(len(result)):
        result[word] = _ways_to_draw(alphagrams, word, draws)
    return 0


@helper
def _ways_to_draw(alphagrams: Words, word: int, draws: _Draws) -> int:
    """The sets of tiles, as many as the word has, that spell it."""
    choices, ways = draws.choices, draws.ways
    for short in range(len(ways)):
        ways[short] = 1 if short == 0 else 0
    position = alphagrams.starts[word]
    while alphagrams.tiles[position] != END:
        letter, needed = alphagrams.tiles[position], 0
        while alphagrams.tiles[position] == letter:
            position, needed = position + 1, needed + 1
        for short in range(len(ways) - 1, -1, -1):
            total = ways[0] * 0
            for k in range(max(0, needed - choices.shape[1] + 1), min(short, needed) + 1):
                total += ways[short - k] * choices[letter, needed - k]
            ways[short] = total

    total = ways[0]
    for short in range(1, len(ways)):
        total += ways[short] * choices[len(choices) - 1, short]
    return total
