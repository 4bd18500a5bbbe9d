"""How many boards a search will hold, and how long it will take, from a search of a few.

It goes size by size, on a weighted sample of each. A few boards are drawn and expanded, and a few
plays of *each length* are kept: long plays are most of the plays, but short ones lead to most of
the boards. A board's weight is divided among the parents that the real search would find it from.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boardspace.counting.exhaustive.limits import Limits, has_room, require_room
from boardspace.counting.exhaustive.parents import count_parents
from boardspace.engine.generator.found import Found
from boardspace.engine.generator.generator import Generator
from boardspace.engine.generator.recorders import Unscored
from boardspace.engine.index.index import Index
from boardspace.engine.takeback.histories import bag_left, lay_plays, make_past, sampling_stride
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tasks.job import Job

_PARENTS, _FEWEST_PARENTS = 64, 8  # of each size
_FAR_TOO_LARGE = 10  # times the limit
_CHILDREN = 4  # of each parent, for each length of play
_PLAYS_TOLD_APART = 4
_SECONDS_TO_KEEP = 1.5e-7  # the board after one play


class Forecast(NamedTuple):
    boards: float
    seconds: float
    cut_short: bool  # for it is far too large already

    def refuse_or_announce(self, advice: str) -> None:
        """Refuse a search that is too large to hold, and say how long a long one will take."""
        require_room(self.boards, "more than" if self.cut_short else "about", advice)
        Job().expect(f"Finding the {self.boards:.1e} or so boards of this count", self.seconds)


class _SizeSample(NamedTuple):
    """Boards of one size."""

    boards: Array
    roots: Array  # the start or, in a divided search, the board after the first play
    plays: Array  # that were made on the root to get here
    weights: Array  # the boards that each stands for

    def take(self, rows: Array) -> "_SizeSample":
        return _SizeSample(*(column[rows] for column in self))


def forecast(index: Index, start: Array, limits: Limits, enough: float = np.inf) -> Forecast:
    """It refuses nothing, and looks no further once it has seen more than `enough` boards."""
    return _Rehearsal(index, limits).run(start, enough)


class _Rehearsal:
    def __init__(self, index: Index, limits: Limits) -> None:
        self._index, self._limits = index, limits
        self._parents, self._stride = _PARENTS, sampling_stride(index)
        self._generator, self._past = Generator(index, Unscored), make_past(index)
        self._random = np.random.default_rng(0)
        self._most_plays = (limits.plays or limits.added) - limits.divide  # on a root
        self._waiting: dict[int, list[_SizeSample]] = defaultdict(list)  # by the tiles added
        self._boards = self._seconds = 0.0

    def run(self, start: Array, enough: float) -> Forecast:
        if self._limits.added:
            self._expand(
                _SizeSample(start[None], start[None], np.zeros(1, np.int64), np.ones(1)), 0
            )
        self._seconds = 0.0  # one board is quickly done, but its time has that of loading kernels
        for added in range(1, self._limits.added):
            if self._boards > enough:
                return Forecast(self._boards, self._seconds, cut_short=True)
            if not (parts := self._waiting.pop(added, None)):
                continue
            sample = _SizeSample(*map(np.concatenate, zip(*parts, strict=True)))
            sample = sample.take(self._may_play_on(sample))
            if not len(sample.boards):
                continue
            if not has_room(self._boards / _FAR_TOO_LARGE):  # a rough figure will do
                if added > 2 * self._index.game.rack_size:  # which is beyond three plays
                    return Forecast(self._boards, self._seconds, cut_short=True)
                self._parents, self._stride = _FEWEST_PARENTS, sampling_stride(self._index) ** 2
            for alike in self._by_plays_left(sample):
                self._expand(alike, added)
        return Forecast(self._boards, self._seconds, cut_short=False)

    def _may_play_on(self, sample: _SizeSample) -> Array:
        """A board that took the last play to reach may have a shorter way too."""
        early = sample.plays < self._most_plays
        late = sample.take(~early)
        early[~early] = count_parents(self._past, late.boards, late.roots, self._most_plays - 1) > 0
        return early

    def _by_plays_left(self, sample: _SizeSample) -> list[_SizeSample]:
        """Boards with more plays left are few for their size, but lead to most of the others."""
        left = np.clip(self._most_plays - sample.plays, 1, _PLAYS_TOLD_APART)
        return [sample.take(left == n) for n in np.unique(left)] if self._limits.plays else [sample]

    def _expand(self, sample: _SizeSample, added: int) -> None:
        parents = self._draw(sample, self._parents if added else self._stride)
        each = _CHILDREN * max(self._parents // len(parents.boards), 1)
        for found in self._plays(parents, self._limits.added - added):
            lengths = np.bitwise_count(found.plays["fresh"])
            for length in np.flatnonzero(np.bincount(lengths)).tolist():
                children = self._children(parents, found, np.flatnonzero(lengths == length), each)
                self._keep(children, added + length, are_roots=self._limits.divide and not added)

    def _draw(self, sample: _SizeSample, count: int) -> _SizeSample:
        """Evenly by weight, so that they stand for as many boards as the sample did."""
        totals = np.cumsum(sample.weights)
        marks = (np.arange(count) + self._random.random()) / count * totals[-1]
        drawn = sample.take(totals[:-1].searchsorted(marks))
        return drawn._replace(weights=np.full(count, totals[-1] / count))

    def _plays(self, parents: _SizeSample, room: int) -> Iterator[Found]:
        """One in every `stride` of their plays. The time is scaled as the boards are."""
        count, scale = len(parents.boards), parents.weights[0] * self._stride
        skips = (np.arange(count) + self._random.integers(self._stride)) % self._stride
        supplies, most = bag_left(self._index, parents.boards), np.full(count, room)
        began = time.process_time()
        for found in self._generator.plays(parents.boards, supplies, most, self._stride, skips):
            self._seconds += scale * (
                time.process_time() - began + len(found.plays) * _SECONDS_TO_KEEP
            )
            yield found
            began = time.process_time()

    def _children(self, parents: _SizeSample, found: Found, plays: Array, each: int) -> _SizeSample:
        """The boards after `each` of every parent's `plays`, which are rows of `found`."""
        owners, firsts, counts = np.unique(
            found.plays["board"][plays], return_index=True, return_counts=True
        )
        fractions = (np.arange(each) + self._random.random((len(owners), each))) / each
        picks = firsts[:, None] + (fractions * counts[:, None]).astype(np.int64)
        boards = np.repeat(parents.boards[:, None], each, axis=1)
        lay_plays(found, plays[picks], boards)
        of = parents.take(np.repeat(owners, each))
        weights = of.weights * np.repeat(counts, each) * self._stride / each
        return _SizeSample(np.concatenate(boards[owners]), of.roots, of.plays + 1, weights)

    def _keep(self, children: _SizeSample, added: int, are_roots: bool) -> None:
        if are_roots:
            children = children._replace(roots=children.boards, plays=children.plays - 1)
        else:
            ways = count_parents(self._past, children.boards, children.roots, self._most_plays)
            children = children._replace(weights=children.weights / np.maximum(ways, 1))
        self._boards += float(children.weights.sum())
        self._waiting[added].append(children)
