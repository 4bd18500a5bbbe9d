"""The `words` table: what there is to know of each entry."""

import numpy as np
import pyarrow as pa

from boardspace.game.rules import END, Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import lowest_bit, without_lowest
from boardspace.kernels.calling import kernel
from boardspace.lexicon.draws import all_draws
from boardspace.lexicon.flat import extent
from boardspace.lexicon.hooks import BACK, FRONT, load_hooks
from boardspace.lexicon.index import Index, Words
from boardspace.notices import notice
from boardspace.tables.columns import big_numbers, numbers, packed_texts
from boardspace.tables.text import spell


def words_table(index: Index) -> pa.Table:
    game, words, hooks = index.game, index.words, load_hooks(index).of_words
    alphagrams, values = np.empty_like(words.tiles), np.empty(len(hooks), np.int64)
    held = np.zeros(len(game.letters), np.int64)
    _sort_letters(words, np.array(game.values), alphagrams, values, held)
    columns = {
        "word": spell(game, words.tiles),
        "length": numbers(index.lengths),
        "alphagram": spell(game, alphagrams),
        "value": numbers(values),
        "front_hooks": _spell_sets(game, hooks[:, FRONT].copy()),
        "back_hooks": _spell_sets(game, hooks[:, BACK].copy()),
        "draws": _draws(game, Words(alphagrams, words.starts)),
    }
    if index.has_definitions:
        starts = index.reading.definition_starts
        columns["definition"] = packed_texts(index.reading.definitions, starts, np.diff(starts) > 0)
    return pa.table(columns)


@kernel
def _sort_letters(words: Words, worth: Array, alphagrams: Array, values: Array, held: Array) -> int:
    for word in range(len(values)):
        position, present, value = words.starts[word], 0, 0
        for tile in words.tiles[extent(words, word)]:
            held[tile] += 1
            present |= 1 << tile
            value += worth[tile]
        while present:
            letter = lowest_bit(present)
            alphagrams[position] = letter
            position += 1
            held[letter] -= 1
            present = present if held[letter] else without_lowest(present)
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
            letters = without_lowest(letters)
            size += 1
        tiles[size] = END
        size += 1
    return size


def _draws(game: Game, alphagrams: Words) -> pa.Array:
    column = big_numbers(all_draws(game, alphagrams))
    if column.null_count:
        notice(f"`draws` is null for {column.null_count:,} words: it has more than 38 digits.")
    return column
