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
from boardspace.counting.three_plays.shapes import Layout, lay_out
from boardspace.counting.three_plays.vocabulary import Vocabulary, read_vocabulary
from boardspace.counting.three_plays.weights import HubKind, weigh
from boardspace.engine.index.index import Index
from boardspace.game.move import Move
from boardspace.runtime.kernels.lanes import as_rows
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tasks.progress import setting_up

Method = TypeVar("Method", bound=Callable[..., Any])


class Weights(NamedTuple):
    """The partners' side of the weights of one kind of hub, or the thirds' side."""

    layout: Layout
    apart: Array  # (shapes, rows) of ROW: with the other side's shapes in the lanes
    linked: Factors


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

    def classes(self, catalogue: Catalogue, harmless: Array) -> Classes:
        """Tasks that run at the same time mostly have the same, and share them while they last."""
        harmless = np.clip(harmless, 0, catalogue.most_held)
        with self.building:
            if (found := self._classes.get(key := (id(catalogue), harmless.tobytes()))) is None:
                found = self._classes[key] = Classes(catalogue.tiles, harmless)
        return found

    @_once
    def weights(self, company: Company, hub: HubKind) -> tuple[Weights, Weights]:
        (ours, partners), (theirs, thirds) = (
            lay_out(catalogue.forms, hub.length, self.game.rack_size)
            for catalogue, _ in (self.partners(company), self.thirds())
        )
        with setting_up():
            apart, linked = weigh(self.game, self.vocabulary().only_start, hub, partners, thirds)
            factors = factor_blocks(linked, hub.length, partners, thirds)
        return (
            Weights(ours, as_rows(apart), factors[0]),
            Weights(theirs, as_rows(apart.T), factors[1]),
        )
