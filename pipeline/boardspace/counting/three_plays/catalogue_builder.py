"""Builds the tables of a catalogue: sorts the entries, and finds the tiles that each takes."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from boardspace.counting.three_plays.classes import Tiles, distinct_rows
from boardspace.counting.three_plays.shapes import ABOVE, WordForms
from boardspace.counting.three_plays.suffixes import sort_suffixes
from boardspace.counting.two_plays.short_words import ShortWords
from boardspace.engine.index.hooks import BACK, FRONT
from boardspace.game.game import END
from boardspace.game.squares import Numbers
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array


@helper
def pair_key(kinds: int, in_hubs_row: Numbers, in_next_row: Numbers) -> Numbers:
    return in_hubs_row * kinds + in_next_row


class Catalogue(NamedTuple):
    forms: WordForms
    entry_forms: Array  # (entries,): what is added to a place to give the shape
    tiles: Tiles
    most_held: Array  # (kinds,): of each letter, by any entry


class MarkedWords(NamedTuple):
    """Words, each with one of its tiles marked: the one in the hub's row or its first column."""

    words: Array
    indices: Array
    forms: Array

    def take(self, rows: Array) -> "MarkedWords":
        return MarkedWords(*(array[rows] for array in self))


class Builder:
    """Adds tables to a catalogue. Each method returns what finds the entries that it added."""

    def __init__(self, words: ShortWords) -> None:
        self._words, self._kinds = words, words.held.shape[1]
        self._padded = np.pad(words.tiles, ((0, 0), (1, 1)), constant_values=END)
        self._forms: list[Array] = []
        self._tiles: list[Tiles] = []

    def add_beside(
        self, marked: MarkedWords, forms: int, longest: int
    ) -> tuple[MarkedWords, Array]:
        suffixes = np.array([self._letters(marked, step) for step in range(longest)]).T
        order, nodes = sort_suffixes(suffixes, marked.indices == 0, self._size())
        marked = marked.take(order)
        # A word that is met at a later tile starts so many places to the left.
        self._add(marked.forms - marked.indices * forms, self._held(marked))
        return marked, nodes

    def add_down(self, marked: MarkedWords, on_board: bool) -> Array:
        marked = marked.take(np.argsort(marked.forms, kind="stable"))  # like forms share cells
        letters = self._letters(marked)
        held = self._held(marked, *[letters] * on_board)
        return self.add_keyed(letters, self._kinds, marked.forms, held)

    def add_corners(self, marked: MarkedWords, row: int) -> Array:
        """The tile in that row is left to the third, so words that it would hook are alike."""
        neighbours = self._neighbours(marked, row)
        ends, longer = marked.take(neighbours == END), marked.take(neighbours != END)
        hooks = self._words.hooks[ends.words, FRONT if row == ABOVE else BACK]
        takers, hook_letters = np.nonzero(hooks[:, None] >> np.arange(self._kinds) & 1)
        ends, neighbours = ends.take(takers), neighbours[neighbours != END]
        letters = np.concatenate([self._letters(longer), self._letters(ends)])
        held = (
            self._held(longer, self._letters(longer), neighbours),
            self._held(ends, self._letters(ends)),
        )
        keys = pair_key(self._kinds, letters, np.concatenate([neighbours, hook_letters]))
        forms = np.concatenate([longer.forms, ends.forms])
        return self.add_keyed(keys, self._kinds**2, forms, np.concatenate(held))

    def add_rungs(self, marked: MarkedWords, row: int, on_hub: bool, on_partner: bool) -> Array:
        marked = marked.take(self._neighbours(marked, row) != END)
        letters, neighbours = self._letters(marked), self._neighbours(marked, row)
        held = self._held(marked, *[letters] * on_hub, *[neighbours] * on_partner)
        keys = pair_key(self._kinds, letters, neighbours)
        return self.add_keyed(keys, self._kinds**2, marked.forms, held)

    def add_keyed(self, keys: Array, count: int, forms: Array, held: Array) -> Array:
        order = np.argsort(keys, kind="stable")
        starts = self._size() + keys[order].searchsorted(np.arange(count + 1))
        self._add(forms[order], held[order])
        return starts

    def finish(self, forms: WordForms) -> Catalogue:
        merged = distinct_rows(np.concatenate([tiles.held for tiles in self._tiles]))
        starts = np.cumsum([0, *(len(tiles.held) for tiles in self._tiles[:-1])])
        numbers = [merged.numbers[s + t.numbers] for s, t in zip(starts, self._tiles, strict=True)]
        tiles = Tiles(merged.held, np.concatenate(numbers))
        pa.default_memory_pool().release_unused()
        most_held = merged.held.max(axis=0, initial=0).astype(np.int64)
        return Catalogue(forms, np.concatenate(self._forms), tiles, most_held)

    def _add(self, forms: Array, held: Array) -> None:
        self._forms.append(forms.astype(np.int16))
        self._tiles.append(distinct_rows(held))

    def _size(self) -> int:
        return sum(map(len, self._forms))

    def _letters(self, marked: MarkedWords, step: int = 0) -> Array:
        """Those so many tiles after the marked ones, or END."""
        columns = np.minimum(marked.indices + step + 1, self._padded.shape[1] - 1)
        return self._padded[marked.words, columns].astype(np.int16)

    def _neighbours(self, marked: MarkedWords, row: int) -> Array:
        return self._letters(marked, -1 if row == ABOVE else 1)

    def _held(self, marked: MarkedWords, *on_board: Array) -> Array:
        """How many of each letter the words take from the bag."""
        held = self._words.held[marked.words]
        for letters in on_board:
            held[np.arange(len(held)), letters] -= 1
        return held
