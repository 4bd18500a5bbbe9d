"""95% intervals from independent runs."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boardspace.runtime.kernels.records import Array

_BLOCK = 256
_ROUNDING = 1e-12  # in log10: runs that all agree still hold the exact figure


class Interval(NamedTuple):
    """In log10. The ends are None if the estimate rests on a single run."""

    log10: float
    low: float | None
    high: float | None


class Proportion(NamedTuple):
    """A part of a whole, from 0 to 1. The ends are None if fewer than two runs saw the part."""

    share: float
    low: float | None
    high: float | None
    seen_by: int  # runs


def student_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t, by its series about the normal; good from 7 degrees up."""
    z = 1.959964
    terms = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + sum(term / freedom**power for power, term in enumerate((*terms, third), 1))


def ratio_interval(logs: Array, divisors: Array | None = None) -> Interval | None:
    """The mean of exp(logs) over the mean of `divisors`, each with an entry for every run.

    Runs are averaged before the logarithm is taken. The spread is the jackknife's: that of the
    results with each run left out in turn. None if no run saw anything.
    """
    below = np.ones(len(logs)) if divisors is None else divisors
    if not np.isfinite(logs).any() or not below.any():
        return None
    above, scale, runs = np.exp(logs - logs.max()), logs.max() / np.log(10), len(logs)
    centre = float(np.log10(above.sum() / below.sum()) + scale)
    if min(np.count_nonzero(above), np.count_nonzero(below)) < 2:
        return Interval(centre, None, None)
    ratios = [(others @ above) / (others @ below) for others in _all_but_one(runs)]
    spread = np.log10(np.concatenate(ratios)).std() * np.sqrt(runs - 1)
    half = max(float(student_quantile(runs - 1) * spread), _ROUNDING)
    return Interval(centre, centre - half, centre + half)


def share_interval(parts: Array, wholes: Array) -> Proportion:
    """As `ratio_interval`, for the sum of the runs' `parts` over that of their `wholes`."""
    share, seen_by = float(parts.sum() / (wholes.sum() or 1)), int(np.count_nonzero(parts))
    found = ratio_interval(log(parts), wholes)
    if not found or found.low is None or found.high is None:
        return Proportion(share, None, None, seen_by)
    return Proportion(share, 10**found.low, 10 ** min(found.high, 0.0), seen_by)


def log(values: Array) -> Array:
    """That of 0 is minus infinity, without a warning."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def _all_but_one(runs: int) -> Iterator[Array]:
    """Rows of ones with a 0 for the run left out, a block at a time, to spare memory."""
    return (1 - np.eye(min(_BLOCK, runs - first), runs, first) for first in range(0, runs, _BLOCK))


def doubt(totals: list[Interval | None], quantity: str = "the total") -> str | None:
    """Why the methods' intervals for one quantity should not be trusted, if they should not."""
    ends = [(t.low, t.high) for t in totals if t and t.low is not None and t.high is not None]
    if len(ends) < len(totals):
        return f"A method saw too little to give an interval for {quantity}."
    if max(low for low, _ in ends) > min(high for _, high in ends) + 1e-9:
        return f"The two methods' intervals for {quantity} do not overlap, so at least one misses."
    return None
