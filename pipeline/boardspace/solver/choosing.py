"""Which of the words or plays found are shown."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array


class Choice(NamedTuple):
    """With neither `top` nor `everything`, the best score and its ties."""

    pattern: Callable[[bytes], bool] | None
    length: int | None
    top: int | None
    everything: bool

    def shortlist(self, scores: Array, lengths: Array, word: Callable[[int], bytes]) -> list[int]:
        """The rows that pass the filters, without those that score too little to be shown."""
        rows = (
            np.arange(len(scores))
            if self.length is None
            else np.flatnonzero(lengths == self.length)
        )
        wanted = self.top or (len(rows) if self.everything else 1)
        kept: list[int] = []
        for row in rows[np.argsort(-scores[rows], kind="stable")].tolist():
            if len(kept) >= wanted and scores[row] < scores[kept[-1]]:
                break
            if self.pattern is None or self.pattern(word(row)):
                kept.append(row)
        return kept
