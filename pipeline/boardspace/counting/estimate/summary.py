"""What the finished runs of an estimate say, taken together."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from boardspace.counting.estimate.intervals import (
    Interval,
    Proportion,
    log,
    ratio_interval,
    share_interval,
)
from boardspace.counting.estimate.pilot import Pilot
from boardspace.counting.estimate.trial import Result, Trial
from boardspace.counting.estimate.walk import OVERTIME
from boardspace.counting.two_plays.short_words import playable_words
from boardspace.engine.index.index import Index
from boardspace.game.centre import positions
from boardspace.runtime.errors import BoardspaceError
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tables.typed_table import typed_table

TOTAL_METHODS = ("walk", "growth")
_ESTIMATES = {"method": str, "measure": str, "n": int} | dict.fromkeys(
    ("log10", "log10_low", "log10_high"), float
)
_LEFT_OUT = {
    "verdict": str,
    "share": float,
    "share_low": float,
    "share_high": float,
    "seen_by": int,
}


class Anchor(NamedTuple):
    """The one exact count that the walk uses. Each of these boards has just one history."""

    tiles: int
    boards: int


def smallest_boards(index: Index) -> Anchor:
    game, words = index.game, playable_words(index, index.game.rack_size)
    lengths = words.lengths
    if not len(lengths):
        raise BoardspaceError("No word can open this game, so it has no boards to estimate.")
    across = positions(lengths[lengths == lengths.min()], game.side).sum()
    return Anchor(int(lengths.min()), 2 * int(across))


class Summary:
    """Of the runs among boards, or of those among histories, whose finished ones are games."""

    def __init__(self, anchor: Anchor, pilot: Pilot, runs: Iterable[tuple[Trial, Result]]) -> None:
        self._anchor, self.pilot, self._log_weights = anchor, pilot, pilot.log_weights
        self.results: dict[str, list[Result]] = defaultdict(list)  # by method
        self.cut_short = 0  # the walks that ran out of time before they were back at the start
        for trial, result in runs:
            self.results[trial.method].append(result)
            self.cut_short += (
                trial.method == "walk" and result["steps"] >= OVERTIME * trial.sizes[0]
            )

    def total(self, method: str) -> Interval | None:
        logs, divisors = self._by_size(method)
        return ratio_interval(np.logaddexp.reduce(logs[:, 1:], axis=1), divisors)

    def finished(self, method: str) -> Interval | None:
        logs, divisors = self._by_size(method, finished=True)
        return ratio_interval(np.logaddexp.reduce(logs[:, 1:], axis=1), divisors)

    def by_tiles(self, method: str) -> dict[int, Interval | None]:
        logs, divisors = self._by_size(method)
        sizes = range(self._anchor.tiles, logs.shape[1])
        return {n: ratio_interval(logs[:, n], divisors) for n in sizes}

    def by_plays(self) -> Iterator[tuple[str, int, Interval | None]]:
        """The playouts' measures, for each number of plays."""
        for measure, first in ("sequences", 0), ("boards", 2):
            for n, runs in enumerate(log(self._column("playouts", measure)).T, first):
                yield measure, n, ratio_interval(runs)

    def left_out(self) -> dict[str, Proportion]:
        """Of the valid boards that walks can visit, those `unreachable` and those `undecided`."""
        worth = np.exp(self._log_weights[1:].min() - self._log_weights[1:])
        valid, reachable, undecided = (
            self._column("walk", name)[:, 1:] for name in ("valid", "reachable", "undecided")
        )
        unreachable = valid - reachable - undecided
        unreachable[unreachable < 0.5] = 0  # rounding: a board that was seen counts 1 or more
        return {
            "unreachable": share_interval(unreachable @ worth, valid @ worth),
            "undecided": share_interval(undecided @ worth, valid @ worth),
        }

    def left_out_table(self) -> pa.Table:
        rows = ((verdict, *share) for verdict, share in self.left_out().items())
        return typed_table(_LEFT_OUT, rows)

    def _by_size(self, method: str, finished: bool = False) -> tuple[Array, Array | None]:
        """The log of each run's figure for each size, and what to divide those by."""
        if method == "growth":
            share = log(self._column(method, "finished")) if finished else 0
            return self._column(method, "logs") + share, None
        (tiles, boards), visits = self._anchor, self._column(method, "reachable")
        scale = self._log_weights[tiles] + math.log(boards)
        counted = self._column(method, "finished") if finished else visits
        return log(counted) - self._log_weights + scale, visits[:, tiles]

    def _column(self, method: str, name: str) -> Array:
        return np.array([result[name] for result in self.results[method]], float)


def wholes(boards: Summary, histories: Summary) -> dict[str, list[Interval | None]]:
    """The measures that have no `n`, by each of TOTAL_METHODS."""
    figures = {"total": boards.total, "finished": boards.finished, "games": histories.finished}
    return {measure: list(map(figure, TOTAL_METHODS)) for measure, figure in figures.items()}


def estimates_table(boards: Summary, histories: Summary) -> pa.Table:
    """What no run saw has no row."""
    rows: list[tuple[str, str, int | None, Interval | None]] = [
        (method, measure, None, interval)
        for measure, intervals in wholes(boards, histories).items()
        for method, interval in zip(TOTAL_METHODS, intervals, strict=True)
    ]
    for measure, summary in ("tiles", boards), ("sequences_by_tiles", histories):
        for method in TOTAL_METHODS:
            rows += [(method, measure, *size) for size in summary.by_tiles(method).items()]
    rows += [("playouts", *row) for row in boards.by_plays()]
    return typed_table(_ESTIMATES, ((*key, *interval) for *key, interval in rows if interval))
