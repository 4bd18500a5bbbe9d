"""The catalogues of partners and of thirds: every way to use a word, whatever the hub.

An *entry* is a word with a form and the tiles that it takes from the bag. Entries are in tables,
which are sorted so that those that spell legal words with a hub are a few ranges.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from boardspace.game.rules import END, Game
from boardspace.kernels.arrays import Array
from boardspace.lexicon.hooks import BACK, FRONT
from boardspace.openings.shortwords import ShortWords
from boardspace.sequences.classes import Tiles, distinct_rows
from boardspace.sequences.shapes import ABOVE, BELOW, Forms, number_forms
from boardspace.sequences.suffixes import sort_suffixes
from boardspace.sequences.words import Vocabulary

THROUGH_BOTH, THROUGH_PARTNER, THROUGH_NEITHER = range(3)  # the kinds of rung


class Company(IntEnum):
    """The partners that a hub can have."""

    NONE = 0  # it is too long to be a play of its own, so it extended the opening
    OPENINGS = 1  # it can only be the reply
    ALL = 2


class PartnerTables(NamedTuple):
    """In a table of starts, the range of key k is from `table[k]` up to `table[k + 1]`."""

    beside: Array  # the nodes of a suffix table
    words: Array  # of the entries in `beside`, which come first
    indices: Array  # of the tile where each of those entries starts
    alone: Array  # starts, by hub
    down: Array  # starts, by the hub's letter
    corner: Array  # (2,) of starts, by `pair_key` of the hub's letter and the one ABOVE or BELOW


class ThirdTables(NamedTuple):
    beside: Array  # the nodes of a suffix table
    corner: Array  # likewise, with the words that are one tile longer than the rack
    longer: Array  # starts, by hub; in the order of the vocabulary's extensions
    through: Array  # starts, by the hub's letter
    hooking: Array  # starts, by the letter that hooks the hub
    rung: Array  # (kinds of rung, 2) of starts, as the partners' `corner`


class Catalogue(NamedTuple):
    forms: Forms
    entry_forms: Array  # (entries,): what is added to a place to give the shape
    tiles: Tiles


class _Marked(NamedTuple):
    """Words, each with one of its tiles marked: the one in the hub's row or its first column."""

    words: Array
    indices: Array
    forms: Array

    def take(self, rows: Array) -> "_Marked":
        return _Marked(*(array[rows] for array in self))


def list_partners(
    game: Game, vocabulary: Vocabulary, company: Company
) -> tuple[Catalogue, PartnerTables]:
    words, rack, opens = vocabulary.words, game.rack_size, vocabulary.opens
    builder = _Builder(words)
    anyone = np.full(len(opens), company == Company.ALL)
    openings = opens & (company >= Company.OPENINGS)
    hooked_openings = vocabulary.rest_opens.any(axis=1) & (company >= Company.OPENINGS)

    rows, indices = _each_tile(words, (words.lengths <= rack) & (anyone | openings))
    beside_forms, forms = number_forms(0, words.lengths[rows] - 1, opens[rows])
    listed, beside = builder.add_beside(_Marked(rows, indices, forms), len(beside_forms), rack)

    inside = vocabulary.extensions[opens[vocabulary.extensions["inner"]]]
    alone_forms, forms = number_forms(-inside["front"], -inside["back"], 1)
    nothing = np.zeros((len(inside), words.held.shape[1]), np.int8)
    alone = builder.add_keyed(inside["outer"], len(opens), forms, nothing)

    chosen = (words.lengths <= rack + 1) & (anyone | openings | hooked_openings)
    rows, indices = _each_tile(words, chosen)
    below = words.lengths[rows] - 1 - indices
    rest_opens = (indices == 0) & vocabulary.rest_opens[rows, FRONT]
    rest_opens |= (below == 0) & vocabulary.rest_opens[rows, BACK]
    kept = np.flatnonzero(anyone[rows] | opens[rows] | rest_opens)
    facts = indices, below, opens[rows], rest_opens
    down_forms, forms = number_forms(*(fact[kept] for fact in facts))
    going_down = _Marked(rows[kept], indices[kept], forms)
    down = builder.add_down(going_down, on_board=True)
    corner = np.array([builder.add_corners(going_down, row) for row in (ABOVE, BELOW)])

    catalogue = builder.finish(Forms(alone_forms, beside_forms, down_forms))
    return catalogue, PartnerTables(beside, listed.words, listed.indices, alone, down, corner)


def list_thirds(game: Game, vocabulary: Vocabulary) -> tuple[Catalogue, ThirdTables]:
    words, rack, extensions = vocabulary.words, game.rack_size, vocabulary.extensions
    builder = _Builder(words)

    def of_at_most(marked: _Marked, tiles: int) -> _Marked:
        return marked.take(words.lengths[marked.words] <= tiles)

    rows, indices = _each_tile(words, words.lengths <= rack + 1)
    beside_forms, forms = number_forms(0, words.lengths[rows] - 1)
    across = _Marked(rows, indices, forms)
    _, beside = builder.add_beside(of_at_most(across, rack), len(beside_forms), rack)
    _, corner = builder.add_beside(across, len(beside_forms), rack + 1)

    longer_forms, forms = number_forms(extensions["front"], extensions["back"])
    added = words.held[extensions["outer"]] - words.held[extensions["inner"]]
    longer = builder.add_keyed(extensions["inner"], len(words.lengths), forms, added)

    rows, indices = _each_tile(words, words.lengths <= rack + 2)
    down_forms, forms = number_forms(indices, words.lengths[rows] - 1 - indices)
    down = _Marked(rows, indices, forms)
    through = builder.add_down(of_at_most(down, rack + 1), on_board=True)
    hooking = builder.add_down(of_at_most(down, rack), on_board=False)
    # A rung that does the same to both words is the upper one's, so ABOVE needs only one table.
    rung = np.zeros((3, 2, len(game.letters) ** 2 + 1), np.int64)
    for row in ABOVE, BELOW:
        rung[THROUGH_PARTNER, row] = builder.add_rungs(of_at_most(down, rack + 1), row, False, True)
    rung[THROUGH_BOTH, BELOW] = builder.add_rungs(down, BELOW, True, True)
    rung[THROUGH_NEITHER, BELOW] = builder.add_rungs(of_at_most(down, rack), BELOW, False, False)

    catalogue = builder.finish(Forms(longer_forms, beside_forms, down_forms))
    return catalogue, ThirdTables(beside, corner, longer, through, hooking, rung)


def _each_tile(words: ShortWords, chosen: Array) -> tuple[Array, ...]:
    """A word's row and an index, for each tile of the chosen words."""
    return np.nonzero((words.tiles != END) & chosen[:, None])


class _Builder:
    """Adds tables to a catalogue. Each method returns what finds the entries that it added."""

    def __init__(self, words: ShortWords) -> None:
        self._words, self._kinds = words, words.held.shape[1]
        self._padded = np.pad(words.tiles, ((0, 0), (1, 1)), constant_values=END)
        self._forms: list[Array] = []
        self._tiles: list[Tiles] = []

    def add_beside(self, marked: _Marked, forms: int, longest: int) -> tuple[_Marked, Array]:
        suffixes = np.array([self._letters(marked, step) for step in range(longest)]).T
        order, nodes = sort_suffixes(suffixes, marked.indices == 0, self._size())
        marked = marked.take(order)
        # A word that is met at a later tile starts so many places to the left.
        self._add(marked.forms - marked.indices * forms, self._held(marked))
        return marked, nodes

    def add_down(self, marked: _Marked, on_board: bool) -> Array:
        marked = marked.take(np.argsort(marked.forms, kind="stable"))  # they share a tally's rows
        letters = self._letters(marked)
        held = self._held(marked, *[letters] * on_board)
        return self.add_keyed(letters, self._kinds, marked.forms, held)

    def add_corners(self, marked: _Marked, row: int) -> Array:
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
        keys = letters * self._kinds + np.concatenate([neighbours, hook_letters])
        forms = np.concatenate([longer.forms, ends.forms])
        return self.add_keyed(keys, self._kinds**2, forms, np.concatenate(held))

    def add_rungs(self, marked: _Marked, row: int, on_hub: bool, on_partner: bool) -> Array:
        marked = marked.take(self._neighbours(marked, row) != END)
        letters, neighbours = self._letters(marked), self._neighbours(marked, row)
        held = self._held(marked, *[letters] * on_hub, *[neighbours] * on_partner)
        keys = letters * self._kinds + neighbours
        return self.add_keyed(keys, self._kinds**2, marked.forms, held)

    def add_keyed(self, keys: Array, count: int, forms: Array, held: Array) -> Array:
        order = np.argsort(keys, kind="stable")
        starts = self._size() + keys[order].searchsorted(np.arange(count + 1))
        self._add(forms[order], held[order])
        return starts

    def finish(self, forms: Forms) -> Catalogue:
        merged = distinct_rows(np.concatenate([tiles.held for tiles in self._tiles]))
        starts = np.cumsum([0, *(len(tiles.held) for tiles in self._tiles[:-1])])
        numbers = [merged.numbers[s + t.numbers] for s, t in zip(starts, self._tiles, strict=True)]
        tiles = Tiles(merged.held, np.concatenate(numbers))
        return Catalogue(forms, np.concatenate(self._forms), tiles)

    def _add(self, forms: Array, held: Array) -> None:
        self._forms.append(forms.astype(np.int16))
        self._tiles.append(distinct_rows(held))

    def _size(self) -> int:
        return sum(map(len, self._forms))

    def _letters(self, marked: _Marked, step: int = 0) -> Array:
        """Those so many tiles after the marked ones, or END."""
        columns = np.minimum(marked.indices + step + 1, self._padded.shape[1] - 1)
        return self._padded[marked.words, columns].astype(np.int16)

    def _neighbours(self, marked: _Marked, row: int) -> Array:
        return self._letters(marked, -1 if row == ABOVE else 1)

    def _held(self, marked: _Marked, *on_board: Array) -> Array:
        """How many of each letter the words take from the bag."""
        held = self._words.held[marked.words]
        for letters in on_board:
            held[np.arange(len(held)), letters] -= 1
        return held
