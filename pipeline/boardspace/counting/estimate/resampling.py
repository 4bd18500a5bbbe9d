"""How a growth, of boards or of histories, goes from its populations to the next one."""

from typing import NamedTuple

import numpy as np

from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array


class Litter(NamedTuple):
    """All the children of one size."""

    log: float  # of the estimate for that size
    totals: Array  # the running sums of their weights
    singles: float  # the share of the weight that plays of one tile have


def weigh_litter(logs: Array, size: int, broods: dict[int, Array]) -> Litter | None:
    """`broods` has the children's weights, by the tiles of their last play. None if all are 0."""
    scale = logs.max()
    weights = {k: own * np.exp(logs[size - k] - scale) / len(own) for k, own in broods.items()}
    totals = np.cumsum(np.concatenate([[], *weights.values()]))
    if not totals.any():
        return None
    singles = weights[1].sum() / totals[-1] if 1 in weights else 0
    return Litter(np.log(totals[-1]) + scale, totals, singles)


@helper
def parent_of(child: int, children: int, parents: int, offset: float) -> int:
    """Parents are taken at even intervals, from a random `offset` below 1."""
    return int((child + offset) * parents / children) % parents


@helper
def survivor(i: int, survivors: int, totals: Array, offset: float, previous: int) -> int:
    """Children are taken likewise, by their running weights. The search starts at `previous`."""
    chosen, last = previous, len(totals) - 1
    mark = (i + offset) / survivors * totals[last]
    while totals[chosen] <= mark and chosen < last:
        chosen += 1
    return chosen
