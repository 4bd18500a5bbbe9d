"""Arrow columns made straight from NumPy buffers.

`pyarrow.array` would import pandas wherever that is installed, which costs half a second.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from boardspace.runtime.kernels.records import Array

BIG_LIMIT = 10**38


def numbers(
    values: ArrayLike, dtype: type[np.generic] = np.int64, valid: Array | None = None
) -> pa.Array:
    array = np.ascontiguousarray(values, dtype)
    kind = pa.from_numpy_dtype(array.dtype)
    return pa.Array.from_buffers(
        kind, len(array), [None if valid is None else _bitmap(valid), pa.py_buffer(array)]
    )


def pooled(length: int, dtype: type[np.generic]) -> Array:
    """An array to be written before it is read. Arrow's pool reuses pages, where NumPy's faults."""
    return np.frombuffer(pa.allocate_buffer(length * np.dtype(dtype).itemsize), dtype)


def flags(values: Array) -> pa.Array:
    return pa.Array.from_buffers(pa.bool_(), len(values), [None, _bitmap(values)])


def big_numbers(values: Array | Sequence[int]) -> pa.Array:
    """Counts in 64 bits if they all fit, or else as DECIMAL(38,0).

    One that has more digits is null: a count never wraps.
    """
    array = values if isinstance(values, np.ndarray) else np.array(values, object)
    if int(array.max(initial=0)) < 2**63:
        return numbers(array)
    array, halves = array.astype(object), np.zeros((len(array), 2), np.uint64)
    halves[:, 0], halves[:, 1] = array % 2**64, array % BIG_LIMIT >> 64
    buffers = [_bitmap(array < BIG_LIMIT), pa.py_buffer(halves)]
    return pa.Array.from_buffers(pa.decimal128(38, 0), len(array), buffers)


def table_of_counts(names: Sequence[str], columns: Iterable[Sequence[Any]]) -> pa.Table:
    """Of `big_numbers`. A column with a None in it is all null."""
    arrays = [
        pa.nulls(len(counts), pa.int64()) if None in counts else big_numbers(counts)
        for counts in columns
    ]
    return pa.table(arrays, list(names))


def texts(values: Sequence[str]) -> pa.Array:
    encoded = [value.encode() for value in values]
    return packed_texts(b"".join(encoded), np.cumsum([0, *map(len, encoded)]))


def packed_texts(utf8: bytes | Array, offsets: Array, valid: Array | None = None) -> pa.Array:
    """Text number i is `utf8[offsets[i]:offsets[i + 1]]`, or null where `valid` is false."""
    large = offsets[-1] >= 2**31
    offsets = offsets.astype(np.int64 if large else np.int32, copy=False)
    buffers = [None if valid is None else _bitmap(valid), pa.py_buffer(offsets), pa.py_buffer(utf8)]
    kind = pa.large_string() if large else pa.string()
    return pa.Array.from_buffers(kind, len(offsets) - 1, buffers)


def whole_numbers(column: pa.ChunkedArray) -> Array:
    """A column of int64 without nulls, for NumPy. `to_numpy` would import pandas."""
    array = column.combine_chunks()
    return np.frombuffer(array.buffers()[1] or b"", np.int64, len(array))


def _bitmap(bits: Array) -> pa.Buffer:
    return pa.py_buffer(np.packbits(bits.astype(bool), bitorder="little"))
