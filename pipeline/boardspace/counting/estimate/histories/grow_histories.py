"""Growth, among histories: sequential Monte Carlo, one size at a time.

A history has only one last play, so a child's weight is just the number of its parent's plays.
"""

import math
from typing import NamedTuple

import numpy as np

from boardspace.counting.estimate.dice import random_fraction
from boardspace.counting.estimate.endings import Ending, can_end, make_ending
from boardspace.counting.estimate.growth import tether
from boardspace.counting.estimate.histories.history_steps import Odds, make_odds, step_history
from boardspace.counting.estimate.histories.timeline import (
    NEVER,
    Timeline,
    Timelines,
    make_timeline,
    make_timelines,
)
from boardspace.counting.estimate.random_play import random_play
from boardspace.counting.estimate.resampling import parent_of, survivor, weigh_litter
from boardspace.engine.index.index import Index
from boardspace.game.game import NO_TILE
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Halt, halted


class HistoryGrowth(NamedTuple):
    """By size."""

    logs: Array  # the logarithm of an estimate of the sequences
    finished: Array  # the share of them that are games


def grow_histories(
    index: Index, seed: int, population: int, wander: int, long_plays: bool
) -> HistoryGrowth:
    game, side, rack = index.game, index.game.side, index.game.rack_size
    timeline, ending, halt = make_timeline(index, seed, long_plays), make_ending(game), Halt.new()
    logs = np.append(0, np.full(game.most_tiles, -np.inf))
    finished, populations = np.zeros(len(logs)), {0: make_timelines(1, side)}
    for size in range(2, len(logs)):
        broods, weights = [], {}
        number, visits = (math.ceil(n * _care(size / game.bag_size)) for n in (population, wander))
        for count in (k for k in range(1, rack + 1) if size - k in populations):
            children = number if long_plays else _children(number, count)
            brood, plays = make_timelines(children, side), np.zeros(children)
            _breed(timeline, populations[size - count], count, brood, plays, halt)
            broods.append(brood)
            weights[count] = plays
        populations.pop(size - rack, None)
        if litter := weigh_litter(logs, size, weights):
            logs[size] = litter.log
            born = Timelines(*map(np.concatenate, zip(*broods, strict=True)))
            odds = make_odds(game, tether(logs, size, rack), long_plays)
            populations[size] = renewed = make_timelines(number, side)
            games = _renew(timeline, odds, ending, born, litter.totals, visits, renewed, halt)
            finished[size] = games / number
    return HistoryGrowth(logs, finished)


def _care(used: float) -> float:
    """More histories, and longer wandering, when nearly all of the bag is `used`.

    There, the few that have easy letters left have most of the plays. This adds no bias.
    """
    return 0.75 + 2.25 * used**16


def _children(population: int, count: int) -> int:
    """Fewer by long plays, which end few histories. This adds no bias."""
    return math.ceil(population / 2 ** max(count - 2, 0))


@kernel
def _breed(
    timeline: Timeline, parents: Timelines, count: int, brood: Timelines, plays: Array, halt: Halt
) -> int:
    """Each child is a parent, taken at even intervals, and a random play of `count` tiles."""
    editor, number = timeline.editor, len(parents.plays)
    offset = random_fraction(editor.dice)
    for i in range(len(plays)):
        if halted(halt):
            break
        parent = parent_of(i, len(plays), number, offset)
        editor.load(parents.boards[parent])
        plays[i] = random_play(editor, count, brood.boards[i])[0]
        brood.plays[i] = parents.plays[parent] + 1
        last = random_fraction(editor.dice) ** (1 / brood.plays[i])  # the latest of so many times
        _time_child(parents.times[parent], last, brood.boards[i], brood.times[i])
    return 0


@helper
def _time_child(old: Array, last: float, board: Array, times: Array) -> None:
    """The new tiles come at `last`, and the old times shrink to fit before it."""
    for row in range(len(board)):
        for column in range(len(board)):
            if board[row, column] != NO_TILE:
                was = old[row, column]
                times[row, column] = last if was == NEVER else was * last


@kernel
def _renew(
    timeline: Timeline,
    odds: Odds,
    ending: Ending,
    children: Timelines,
    totals: Array,
    wander: int,
    population: Timelines,
    halt: Halt,
) -> int:
    """Resample evenly by weight, and let each history wander. Returns how many are then games."""
    editor, number, games = timeline.editor, len(population.plays), 0
    offset, chosen = random_fraction(editor.dice), 0
    for i in range(number):
        chosen = survivor(i, number, totals, offset, chosen)
        timeline.load(children, chosen)
        size, visits = editor.size(), wander
        while visits and not halted(halt):
            step_history(timeline, odds)
            visits -= editor.size() == size
        timeline.save(population, i)
        games += can_end(editor, ending)
    return games
