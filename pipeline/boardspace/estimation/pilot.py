"""The short first run of an estimate, which fits the steps and the walk's weights to the game."""

from typing import Any

import numpy as np

from boardspace.estimation.growth import grow
from boardspace.estimation.walk import walk
from boardspace.lexicon.index import Index

LONG_PLAY_STEPS = 1.2e8  # at the least, where boards need long plays: few of those steps succeed
_LONG = 5  # tiles; ordinary steps try so many once in 32 times
_SMALL_SPACE = 30  # digits


def run_pilot(index: Index, seed: int) -> dict[str, Any]:
    """Weights under which a walk sees every size. They affect only its precision."""
    logs, singles = grow(index, seed, 40, 300, long_plays=False)
    seen = np.flatnonzero(np.isfinite(logs))
    weights, digits = -np.interp(np.arange(len(logs)), seen, logs[seen]), logs.max() / np.log(10)
    later = singles[seen[2:]]  # past the empty board and the shortest opening
    # In a small space, a few boards with a long word may lead to most of the others, and be too
    # few for this run to find. In a large one, chains of short words outnumber them at every size.
    long_plays = bool(
        not len(later) or later.min() < 1 / 3 or (digits < _SMALL_SPACE and _has_long_play(index))
    )
    steps = int(max(2e5 + 2000 * min(digits, 110) ** 2, LONG_PLAY_STEPS / 24 * long_plays))
    for attempt in (1, 2):
        visits = walk(index, seed + attempt, steps, weights, long_plays).valid
        correction = np.log(visits / visits.mean() + 0.05)
        weights -= np.interp(np.arange(len(logs)), seen, correction[seen])
    # Small boards change size seldom, so they need more time; sizes far past the peak need less.
    sizes = np.arange(len(logs))
    past = np.where(sizes > weights.argmin(), weights - weights.min(), 0)
    weights -= np.log(sizes + 2) / 2 + np.minimum(past / 3, 1)
    return {"log_weights": weights.tolist(), "digits": float(digits), "long_plays": long_plays}


def _has_long_play(index: Index) -> bool:
    """Whether some word cannot be made by adding a few tiles to a shorter word, or to one tile."""

    def has_core(word: bytes) -> bool:
        cuts = ((front, total - front) for total in range(1, _LONG) for front in range(total + 1))
        return any(word[front : len(word) - back] in index for front, back in cuts)

    numbers = np.flatnonzero((index.lengths > _LONG) & (index.lengths <= index.game.side))
    return index.game.rack_size >= _LONG and not all(has_core(index.word(int(n))) for n in numbers)
