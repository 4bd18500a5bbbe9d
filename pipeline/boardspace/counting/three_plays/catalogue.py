"""The catalogues of partners and of thirds: every way to use a word, whatever the hub.

An *entry* is a word with a form and the tiles that it takes from the bag. Entries are in tables,
which are sorted so that those that spell legal words with a hub are a few ranges.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.catalogue_builder import Builder, Catalogue, MarkedWords
from boardspace.counting.three_plays.shapes import (
    ABOVE,
    BELOW,
    WordForms,
    number_forms,
    tell_of_rests,
)
from boardspace.counting.three_plays.vocabulary import Vocabulary
from boardspace.counting.two_plays.short_words import ShortWords
from boardspace.engine.index.hooks import BACK, FRONT
from boardspace.game.game import END, Game
from boardspace.runtime.kernels.records import Array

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


def list_partners(
    game: Game, vocabulary: Vocabulary, company: Company
) -> tuple[Catalogue, PartnerTables]:
    words, rack, opens = vocabulary.words, game.rack_size, vocabulary.opens
    builder = Builder(words)
    anyone = np.full(len(opens), company == Company.ALL)
    openings = opens & (company >= Company.OPENINGS)
    hooked_openings = vocabulary.rest_opens.any(axis=1) & (company >= Company.OPENINGS)

    rows, indices = _each_tile(words, (words.lengths <= rack) & (anyone | openings))
    beside_forms, forms = number_forms(
        0, words.lengths[rows] - 1, opens=opens[rows], rests=vocabulary.told_across[rows]
    )
    listed, beside = builder.add_beside(MarkedWords(rows, indices, forms), len(beside_forms), rack)

    inside = vocabulary.extensions[opens[vocabulary.extensions["inner"]]]
    alone_forms, forms = number_forms(-inside["front"], -inside["back"], opens=1)
    nothing = np.zeros((len(inside), words.held.shape[1]), np.int8)
    alone = builder.add_keyed(inside["outer"], len(opens), forms, nothing)

    chosen = (words.lengths <= rack + 1) & (anyone | openings | hooked_openings)
    rows, indices = _each_tile(words, chosen)
    below = words.lengths[rows] - 1 - indices
    rest_opens = (indices == 0) & vocabulary.rest_opens[rows, FRONT]
    rest_opens |= (below == 0) & vocabulary.rest_opens[rows, BACK]
    kept = np.flatnonzero(anyone[rows] | opens[rows] | rest_opens)
    rows, indices, below = rows[kept], indices[kept], below[kept]
    rests = _rests_down(vocabulary, rows, indices, longest=rack + 1, within=0)
    down_forms, forms = number_forms(
        indices, below, opens=opens[rows], rest_opens=rest_opens[kept], rests=rests
    )
    going_down = MarkedWords(rows, indices, forms)
    down = builder.add_down(going_down, on_board=True)
    corner = np.array([builder.add_corners(going_down, row) for row in (ABOVE, BELOW)])

    catalogue = builder.finish(WordForms(alone_forms, beside_forms, down_forms))
    return catalogue, PartnerTables(beside, listed.words, listed.indices, alone, down, corner)


def list_thirds(game: Game, vocabulary: Vocabulary) -> tuple[Catalogue, ThirdTables]:
    words, rack, extensions = vocabulary.words, game.rack_size, vocabulary.extensions
    builder = Builder(words)

    def of_at_most(marked: MarkedWords, tiles: int) -> MarkedWords:
        return marked.take(words.lengths[marked.words] <= tiles)

    rows, indices = _each_tile(words, words.lengths <= rack + 1)
    rests = vocabulary.told_across[rows]
    beside_forms, forms = number_forms(0, words.lengths[rows] - 1, rests=rests)
    across = MarkedWords(rows, indices, forms)
    _, beside = builder.add_beside(of_at_most(across, rack), len(beside_forms), rack)
    _, corner = builder.add_beside(across, len(beside_forms), rack + 1)

    longer_forms, forms = number_forms(extensions["front"], extensions["back"])
    added = words.held[extensions["outer"]] - words.held[extensions["inner"]]
    longer = builder.add_keyed(extensions["inner"], len(words.lengths), forms, added)

    rows, indices = _each_tile(words, words.lengths <= rack + 2)
    rests = _rests_down(vocabulary, rows, indices, longest=rack + 2, within=1)
    down_forms, forms = number_forms(indices, words.lengths[rows] - 1 - indices, rests=rests)
    down = MarkedWords(rows, indices, forms)
    through = builder.add_down(of_at_most(down, rack + 1), on_board=True)
    hooking = builder.add_down(of_at_most(down, rack), on_board=False)
    # A rung that does the same to both words is the upper one's, so ABOVE needs only one table.
    rung = np.zeros((3, 2, len(game.letters) ** 2 + 1), np.int64)
    for row in ABOVE, BELOW:
        rung[THROUGH_PARTNER, row] = builder.add_rungs(of_at_most(down, rack + 1), row, False, True)
    rung[THROUGH_BOTH, BELOW] = builder.add_rungs(down, BELOW, True, True)
    rung[THROUGH_NEITHER, BELOW] = builder.add_rungs(of_at_most(down, rack), BELOW, False, False)

    catalogue = builder.finish(WordForms(longer_forms, beside_forms, down_forms))
    return catalogue, ThirdTables(beside, corner, longer, through, hooking, rung)


def _rests_down(
    vocabulary: Vocabulary, rows: Array, indices: Array, longest: int, within: int
) -> Array:
    """Only of the `longest` words, and only for an end that is `within` so many rows of the hub."""
    lengths = vocabulary.words.lengths[rows]
    is_near = np.stack([indices, lengths - 1 - indices], axis=1) <= within
    return tell_of_rests(vocabulary.rest_is_word[rows], is_near & (lengths == longest)[:, None])


def _each_tile(words: ShortWords, chosen: Array) -> tuple[Array, ...]:
    """A word's row and an index, for each tile of the chosen words."""
    return np.nonzero((words.tiles != END) & chosen[:, None])
