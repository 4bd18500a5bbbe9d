"""Chunks of numbered boards: making them, and adding them to the store."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa

from boardspace.boards.numbering import NUMBERING, Numbering
from boardspace.boards.ranges import Range, on_grid, without
from boardspace.boards.store import CHUNK_COLUMNS, Store
from boardspace.disk.files import atomic, locked
from boardspace.lexicon.index import Index
from boardspace.tables.columns import numbers
from boardspace.tables.parquet import parquet_bytes
from boardspace.tables.stamps import FORMAT
from boardspace.tables.text import spell
from boardspace.tables.views import create_views

_ROW_GROUP = 1 << 19
_SCHEMA = pa.schema(  # columns that cannot hold a null are faster to write
    pa.field(name, kind, nullable=False) for name, kind in CHUNK_COLUMNS.items()
)


@contextmanager
def storing(index: Index, output: str | Path) -> Iterator[Store]:
    """Open the store for writing. It gets a copy of the board space, and a run that leads to it."""
    run, game = index.run(output), index.game
    store = Store(run.output, index.fingerprint)
    space = {"format": FORMAT, "numbering": NUMBERING, "board_space": index.fingerprint}
    rules = {
        name: getattr(game, name) for name in ("letters", "counts", "blanks", "rack_size", "side")
    }
    with locked(store.folder):
        if not store.has_words():
            count = len(index.lengths)
            table = {
                "number": numbers(np.arange(count), np.int32),
                "word": spell(game, index.words.tiles),
            }
            with atomic(store.folder / "space.json") as draft:
                draft.write_text(json.dumps(space | rules))
            store.add(store.words_path, parquet_bytes([pa.table(table)], space), [])
    run.refresh(index.description())
    yield store
    with locked(store.folder), atomic(store.folder / "views.sql") as draft:
        draft.write_bytes(create_views(store.sources(quiet=True)).encode())
    run.refresh(index.description())


def make_chunk(index: Index, ranges: list[Range]) -> bytes:
    """The Parquet file of some numbers from one cell of the grid."""
    numbering, edges = Numbering(index), np.array(ranges).ravel()

    def rows(first: int, stop: int) -> pa.Table:
        ids = np.arange(first, stop)
        columns = ids, *numbering.sequences(first, stop)
        kept = (
            np.searchsorted(edges, ids, side="right") % 2 == 1 if len(ranges) > 1 else slice(None)
        )
        return pa.table([numbers(c[kept], c.dtype.type) for c in columns], schema=_SCHEMA)

    groups = (rows(*span) for span in on_grid([(ranges[0][0], ranges[-1][1])], _ROW_GROUP))
    stamp = {"board_space": index.fingerprint, "numbering": NUMBERING, "first": ranges[0][0]}
    return parquet_bytes(groups, stamp, rising=("id", "second_word"))


def add_chunk(store: Store, index: Index, ranges: list[Range], data: bytes | None) -> list[Range]:
    """Store those of the numbers that are not stored by now, and return them."""
    with locked(store.folder):
        near = ranges[0][0], ranges[-1][1]
        neighbours = store.chunks(near, thorough=True)
        new = without(ranges, (span for old in neighbours if old.whole for span in old.ranges))
        if new:
            data = data if data and new == ranges else make_chunk(index, new)
            store.discard(near, keep=[old.path for old in neighbours if old.whole])
            store.add(store.chunk_path(new), data, new)
    return new
