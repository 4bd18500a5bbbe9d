"""Arithmetic on counts that never wraps."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from boardspace.runtime.kernels.records import Array

_SAFE = 2.0**62  # within 64 bits, whatever a sum of floats rounds off


def summable(counts: Array) -> Array:
    """The same counts, as Python's integers if a sum of them might not fit 64 bits."""
    return counts.astype(object) if np.abs(counts.astype(float)).sum() > _SAFE else counts


def products(first: Array, second: Array) -> Array:
    """Item by item, and `summable`."""
    if np.abs(first.astype(float) * second.astype(float)).sum() > _SAFE:
        return first.astype(object) * second.astype(object)
    return first * second


def column_total(cells: Sequence[int | Decimal | None]) -> int | None:
    """None if any count was too long to store."""
    counts = [int(cell) for cell in cells if cell is not None]
    return sum(counts) if len(counts) == len(cells) else None


def in_full(count: int | Decimal | None) -> str:
    return "over 38 digits" if count is None else f"{count:,}"
