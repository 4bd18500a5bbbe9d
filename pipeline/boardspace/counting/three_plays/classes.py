"""Classes: the sets of tiles that the bag cannot tell apart."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from boardspace.runtime.kernels.records import Array


class Tiles(NamedTuple):
    """The tiles of many plays."""

    held: Array  # (sets, kinds): how many of each letter are in each distinct set
    numbers: Array  # (plays,): the set of each


def distinct_rows(held: Array) -> Tiles:
    """The sets are numbered in the order in which they first come."""
    kinds = held.shape[1]
    data = pa.py_buffer(np.ascontiguousarray(held, np.int8).ravel())
    encoded = pa.Array.from_buffers(pa.binary(kinds), len(held), [None, data]).dictionary_encode()
    distinct = np.frombuffer(
        encoded.dictionary.buffers()[1], np.int8, len(encoded.dictionary) * kinds
    )
    return Tiles(distinct.reshape(-1, kinds), encoded.indices.to_numpy())


class Classes:
    """As `Tiles`, less each count that is too small to matter: up to `harmless`, by letter."""

    def __init__(self, tiles: Tiles, harmless: Array) -> None:
        classes = distinct_rows(tiles.held * (tiles.held > harmless.astype(np.int8)))
        narrow = np.uint16 if len(classes.held) <= 2**16 else np.int32
        self.held, self.numbers = classes.held, classes.numbers.astype(narrow)[tiles.numbers]
