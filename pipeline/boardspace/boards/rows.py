"""Numbered boards as the rows of `all_boards`."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa

from boardspace.boards.cgp import spell_boards
from boardspace.boards.numbering import NONE, Sequences
from boardspace.game.squares import SQUARE_CODES, Square
from boardspace.kernels.arrays import Array
from boardspace.lexicon.index import Index
from boardspace.openings.scores import KINDS, Scorer, Scores
from boardspace.tables.columns import numbers, texts
from boardspace.tables.text import spell

_CODED = (*Sequences._fields, "kind")  # texts that come from a fixed list
SCHEMA = pa.schema(
    {
        "id": pa.int64(),
        **dict.fromkeys(_CODED, pa.string()),
        "first_score": pa.int64(),
        "second_score": pa.int64(),
        "board": pa.string(),
    }
)
CODED_SCHEMA = pa.schema(
    field.with_type(pa.dictionary(pa.int32(), field.type)) if field.name in _CODED else field
    for field in SCHEMA
)


def board_rows(
    index: Index,
    scorer: Scorer,
    ids: Array,
    sequences: Sequences,
    columns: Sequence[str] = tuple(SCHEMA.names),
) -> pa.RecordBatch:
    """These columns of `SCHEMA`. The others cost nothing."""
    coded = coded_rows(index, scorer, ids, sequences, columns)
    plain = [coded[name].dictionary_decode() if name in _CODED else coded[name] for name in columns]
    return pa.record_batch(plain, names=list(columns))


def coded_rows(
    index: Index, scorer: Scorer, ids: Array, sequences: Sequences, columns: Sequence[str]
) -> pa.RecordBatch:
    """The same for `CODED_SCHEMA`, in which no word or square needs to be copied."""
    rows = _Rows(index, scorer, ids, sequences)
    return pa.record_batch([rows.column(name) for name in columns], names=list(columns))


class _Rows:
    def __init__(self, index: Index, scorer: Scorer, ids: Array, sequences: Sequences) -> None:
        self._index, self._scorer, self._ids, self._plays = index, scorer, ids, sequences

    @cached_property
    def _scores(self) -> Scores:
        return self._scorer.score(*self._plays)

    @cached_property
    def _replied(self) -> pa.Buffer | None:
        """Arrow's bitmap of the rows that have a second play, unless all have."""
        replied = self._plays.second_word != NONE
        return None if replied.all() else pa.py_buffer(np.packbits(replied, bitorder="little"))

    def column(self, name: str) -> pa.Array:
        if name == "id":
            return numbers(self._ids)
        if name == "board":
            return spell_boards(self._index, self._plays, self._scores)
        values = getattr(self._plays if name in Sequences._fields else self._scores, name)
        valid = None if name.startswith("first") else self._replied
        if valid is not None:
            values = np.where(values == NONE, 0, values)
        array = numbers(values, np.int32 if name in _CODED else np.int64)
        array = pa.Array.from_buffers(array.type, len(array), [valid, array.buffers()[1]])
        if name not in _CODED:
            return array
        labels = _labels(self._index, name.rpartition("_")[2])
        return pa.DictionaryArray.from_arrays(array, labels, safe=False)


@lru_cache(12)
def _labels(index: Index, of: str) -> pa.Array:
    """The text of each word, square or kind."""
    if of == "word":
        return spell(index.game, index.words.tiles)
    squares = (Square.from_code(code).name for code in range(SQUARE_CODES))
    return texts(KINDS if of == "kind" else list(squares))
