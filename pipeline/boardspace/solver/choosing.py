"""Which of the words or plays found are shown."""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.lexicon.matching import WordFilter


class Choice(NamedTuple):
    """With neither `top` nor `everything`, the best score and its ties."""

    wanted: WordFilter
    top: int | None
    everything: bool

    def shortlist(self, scores: Array) -> Array:
        """The rows that score enough to be shown."""
        shown = self.top or (len(scores) if self.everything else 1)
        least = np.sort(scores)[-min(shown, len(scores))] if len(scores) else 0
        return np.flatnonzero(scores >= least)
