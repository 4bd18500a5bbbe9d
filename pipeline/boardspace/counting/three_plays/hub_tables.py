"""What the tasks of one count share. Each part is built once in a process, on first use."""

import threading
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np

from boardspace.counting.three_plays.blocks import Factors, factor_blocks
from boardspace.counting.three_plays.catalogue import (
    Company,
    PartnerTables,
    ThirdTables,
    list_partners,
    list_thirds,
)
from boardspace.counting.three_plays.catalogue_builder import Catalogue
from boardspace.counting.three_plays.classes import Classes
from boardspace.counting.three_plays.length_groups import LengthGroup, group_by_length, make_sieves
from boardspace.counting.three_plays.owners import weigh_boards
from boardspace.counting.three_plays.shapes import Layout, Shapes, lay_out
from boardspace.counting.three_plays.vocabulary import Vocabulary, read_vocabulary
from boardspace.counting.three_plays.weights import HubKind, find_shares, weigh_sequences
from boardspace.engine.index.index import Index
from boardspace.engine.index.trie import load_trie
from boardspace.game.move import Move
from boardspace.runtime.kernels.lanes import aligned, as_rows
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tasks.progress import setting_up

Method = TypeVar("Method", bound=Callable[..., Any])


class Weights(NamedTuple):
    """The partners' side of the weights of one kind of hub, or the thirds' side."""

    layout: Layout
    apart: Array  # (shapes, rows, measures) of ROW: with the other side's shapes in the lanes
    linked: Factors


class _ShapePairs(NamedTuple):
    """The shapes of partner and of third around a hub of one length; and `find_shares` of them."""

    layouts: tuple[Layout, Layout]
    shapes: tuple[Shapes, Shapes]
    shares: Array
    is_linked: Array


def _once(method: Method) -> Method:
    @wraps(method)
    def cached(tables: "HubTables", *arguments: Any) -> Any:
        if (key := (method, *arguments)) not in tables.built:
            with tables.building:
                if key not in tables.built:
                    tables.built[key] = method(tables, *arguments)
        return tables.built[key]

    return cast(Method, cached)


class HubTables:
    def __init__(self, index: Index, opening: Move | None = None) -> None:
        """With an `opening`, only that word opens, and only from there."""
        self.index, self.game, self.opening = index, index.game, opening
        self.built: dict[tuple[Any, ...], Any] = {}
        self.building = threading.RLock()
        self._classes = WeakValueDictionary[tuple[int, bytes], Classes]()

    def __reduce__(self) -> tuple[Any, ...]:
        return HubTables, (self.index, self.opening)

    @_once
    def vocabulary(self) -> Vocabulary:
        return read_vocabulary(self.index, self.opening)

    @_once
    def partners(self, company: Company) -> tuple[Catalogue, PartnerTables]:
        return list_partners(self.game, self.vocabulary(), company)

    @_once
    def thirds(self) -> tuple[Catalogue, ThirdTables]:
        return list_thirds(self.game, self.vocabulary())

    def letters_left(self, company: Company, hubs: Sequence[int] | Array) -> Array:
        """After each hub. More than a partner and a third can want is as good as just so many."""
        wanted = self.partners(company)[0].most_held + self.thirds()[0].most_held
        in_hubs = self.vocabulary().words.held[np.asarray(hubs)]
        return np.clip(np.array(self.game.counts) - in_hubs, 0, wanted)

    def family_keys(self, company: Company, hubs: Sequence[int] | Array) -> tuple[Array, Array]:
        """The blanks that each hub leaves, and each letter, up to the most that one play holds.

        Hubs that agree in these are a *family*: a play, by itself, has one excess after them all.
        """
        most = np.maximum(self.partners(company)[0].most_held, self.thirds()[0].most_held)
        spare = self.game.blanks - self.vocabulary().words.excess[np.asarray(hubs)]
        return spare, np.minimum(self.letters_left(company, hubs), most)

    def classes(self, catalogue: Catalogue, harmless: Array) -> Classes:
        """Tasks that run at the same time mostly have the same, and share them while they last."""
        harmless = np.clip(harmless, 0, catalogue.most_held)
        with self.building:
            if (found := self._classes.get(key := (id(catalogue), harmless.tobytes()))) is None:
                found = self._classes[key] = Classes(catalogue.tiles, harmless)
        return found

    def weights(self, company: Company, word: int) -> tuple[Weights, Weights]:
        vocabulary, length = self.vocabulary(), int(self.vocabulary().words.lengths[word])
        kind = HubKind(length, bool(vocabulary.opens[word]), *vocabulary.rest_opens[word].tolist())
        return self._weights(company, kind, int(vocabulary.told_across[word]))

    @_once
    def words_of_length(self, length: int) -> LengthGroup:
        return group_by_length(self.vocabulary().words, load_trie(self.index), length)

    @_once
    def sieves(self, length: int, allowed: tuple[int, ...]) -> Array:
        return make_sieves(self.words_of_length(length), allowed)

    @_once
    def _weights(self, company: Company, hub: HubKind, rests: int) -> tuple[Weights, Weights]:
        with setting_up():
            (ours, theirs), shapes, shares, is_linked = self._pairs(company, hub.length)
            only_start = self.vocabulary().only_start
            of_sequences = weigh_sequences(self.game, only_start, hub, *shapes, shares)
            of_boards = 0 * shares if self.opening else self._of_boards(company, hub.length, rests)
            weights = np.stack([of_sequences, of_boards])
            apart = (weights * ~is_linked)[..., : theirs.plain_shapes()]
            factors = factor_blocks(weights * is_linked, hub.length, *shapes)
        return (
            Weights(ours, _measures_last(apart), factors[0]),
            Weights(theirs, _measures_last(apart.swapaxes(1, 2)), factors[1]),
        )

    @_once
    def _of_boards(self, company: Company, length: int, rests: int) -> Array:
        pairs = self._pairs(company, length)
        return weigh_boards(self.game, length, rests, *pairs.shapes, pairs.shares)

    @_once
    def _pairs(self, company: Company, length: int) -> _ShapePairs:
        rack = self.game.rack_size
        ours, partners = lay_out(self.partners(company)[0].forms, length, rack, are_thirds=False)
        theirs, thirds = lay_out(self.thirds()[0].forms, length, rack, are_thirds=True)
        shares, is_linked = find_shares(rack, length, partners, thirds)
        return _ShapePairs((ours, theirs), (partners, thirds), shares, is_linked)


def _measures_last(weights: Array) -> Array:
    return aligned(np.moveaxis(as_rows(weights), 0, -1))
