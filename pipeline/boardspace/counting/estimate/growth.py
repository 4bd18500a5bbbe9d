"""The second estimator: sequential Monte Carlo over the reachable boards, one size at a time.

A population stands for the boards of each size. A child is a board plus a random play, weighted by
the number of plays and by the play's share of the child, so the mean weight is an unbiased estimate
of the growth in boards. After resampling, each board wanders for a while among its size, so that
the population does not stay with the shapes that happened to grow first.
"""

from typing import NamedTuple

import numpy as np

from boardspace.counting.estimate.credit import Rivals, make_rivals, share_of
from boardspace.counting.estimate.dice import random_fraction
from boardspace.counting.estimate.editor import Editor, make_editor
from boardspace.counting.estimate.endings import Ending, can_end, make_ending
from boardspace.counting.estimate.random_play import random_play
from boardspace.counting.estimate.resampling import parent_of, survivor, weigh_litter
from boardspace.counting.estimate.steps import make_gains, step
from boardspace.counting.estimate.walk import MEMORY, count_plays
from boardspace.engine.index.index import Index
from boardspace.engine.takeback.reach import Reach, make_reach
from boardspace.game.game import NO_TILE
from boardspace.runtime.errors import BoardspaceError
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Halt, halted

_ABOVE, _PULL = 2, 0.7  # a wandering board gains at most 2 tiles, and is drawn back to its size


class _Brood(NamedTuple):
    boards: Array  # (children, side, side)
    weights: Array  # (children,)


class Growth(NamedTuple):
    """By size."""

    logs: Array  # the logarithm of an estimate of the reachable boards
    singles: Array  # the share of them that a play of one tile can finish
    finished: Array  # the share of them on which a game can end


def grow(index: Index, seed: int, population: int, wander: int, long_plays: bool) -> Growth:
    game, side, rack = index.game, index.game.side, index.game.rack_size
    editor, reach = make_editor(index, seed, long_plays), make_reach(game, MEMORY)
    logs = np.append(0, np.full(game.most_tiles, -np.inf))
    singles, rivals = np.zeros(len(logs)), make_rivals(game)
    finished, ending = np.zeros(len(logs)), make_ending(game)
    populations = {0: np.full((1, side, side), NO_TILE, np.int8)}
    credited: dict[int, int] = {}  # the last size at which a play of k tiles had a share
    for size in range(2, len(logs)):
        counts = [k for k in range(1, rack + 1) if size - k in populations]
        boards, weights = [], {}
        number = _population_at(size, logs, rack, population)
        for k in counts:
            children = _children(number, idle=0 if k == counts[0] else size - credited.get(k, k))
            brood = _Brood(np.empty((children, side, side), np.int8), np.zeros(children))
            _breed(editor, reach, rivals, populations[size - k], k, brood)
            if brood.weights.min() < 0:
                raise BoardspaceError("This game's boards have too many last plays to estimate.")
            credited |= {k: size} if brood.weights.any() else {}
            boards.append(brood.boards)
            weights[k] = brood.weights
        populations.pop(size - rack, None)
        if litter := weigh_litter(logs, size, weights):
            logs[size], totals, singles[size] = litter
            populations[size] = np.empty((number, side, side), np.int8)
            gains = make_gains(game, tether(logs, size, rack))
            _renew(editor, reach, np.concatenate(boards), totals, gains, wander, populations[size])
            finished[size] = _count_finished(editor, ending, populations[size]) / number
    return Growth(logs, singles, finished)


def _population_at(size: int, logs: Array, rack: int, population: int) -> int:
    """Fewer boards far past the commonest size, where they tell little. This adds no bias."""
    lately = logs[max(size - rack // 2 - 1, 0) :].max()
    return population if lately > logs.max() - 3 else population // 4 + 1


def _children(population: int, idle: int) -> int:
    """Fewer by a length of play that has had no share for `idle` sizes. This adds no bias."""
    return population if idle <= 3 else population // (16 if idle <= 12 else 100) + 1


def tether(logs: Array, size: int, rack: int) -> Array:
    """Weights that keep a board near its size. Any would be right; these mix well."""
    seen, sizes = np.flatnonzero(np.isfinite(logs)), np.arange(len(logs))
    slope = (np.diff(logs[seen]) / np.diff(seen))[-3:].max()
    guess = np.interp(sizes, seen, logs[seen]) + slope * np.maximum(sizes - size, 0)
    weights = -guess - _PULL * np.abs(sizes - size)
    return np.where((size - rack <= sizes) & (sizes <= size + _ABOVE), weights, -np.inf)


@kernel
def _breed(
    editor: Editor, reach: Reach, rivals: Rivals, parents: Array, count: int, brood: _Brood
) -> int:
    """Each child is a parent, taken at even intervals, and a random play of `count` tiles."""
    offset, children = random_fraction(editor.dice), len(brood.weights)
    for i in range(children):
        if halted(reach.shape.halt):
            break
        editor.load(parents[parent_of(i, children, len(parents), offset)])
        plays, down, line, places = random_play(editor, count, brood.boards[i])
        if plays:
            reach.shape.read(brood.boards[i], editor.trie)
            brood.weights[i] = plays * share_of(reach, rivals, editor.dice, down, line, places)
    return 0


@kernel
def _renew(
    editor: Editor,
    reach: Reach,
    children: Array,
    totals: Array,
    gains: Array,
    wander: int,
    population: Array,
) -> int:
    """Resample evenly by weight, whose running sums are `totals`, and let each board wander.

    It keeps the result if that is reachable. This leaves a uniform population uniform.
    """
    offset, chosen = random_fraction(editor.dice), 0
    for i in range(len(population)):
        if halted(reach.shape.halt):
            break
        chosen = survivor(i, len(population), totals, offset, chosen)
        editor.load(children[chosen])
        _wander(editor, gains, wander, reach.shape.halt)
        if count_plays(editor, reach, population[i]) < 0:
            editor.load(children[chosen])
            editor.save(population[i])
    return 0


@kernel
def _count_finished(editor: Editor, ending: Ending, boards: Array) -> int:
    count = 0
    for i in range(len(boards)):
        editor.load(boards[i])
        count += can_end(editor, ending)
    return count


@helper
def _wander(editor: Editor, gains: Array, visits: int, halt: Halt) -> None:
    """Step until the board has had its own size so many times."""
    size = editor.size()
    while visits and not halted(halt):
        step(editor, gains)
        visits -= editor.size() == size
