"""Reading the numbers that say how much work to do."""

import math
from decimal import Decimal
from numbers import Real
from typing import Any

from boardspace.errors import BoardspaceError, argument


def is_number(value: Any) -> bool:
    """NumPy's numbers and infinity count, and NaN does not."""
    return (
        not value.is_nan()
        if isinstance(value, Decimal)
        else isinstance(value, Real) and value == value
    )


def whole_number(name: str, value: Any, least: int, most: float = math.inf) -> int:
    """An argument as Python's own integer, so that `1e6` serves as well as `1_000_000`."""
    if is_number(value) and least <= value <= most and value != math.inf and value == int(value):
        return int(value)
    span = f"of {least} or more" if most == math.inf else f"from {least} to {most}"
    raise BoardspaceError(f"{argument(name)} must be a whole number {span}.")
