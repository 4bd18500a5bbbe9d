"""The second estimator: sequential Monte Carlo over the reachable boards, one size at a time.

A population stands for the boards of each size. A child is a board plus a random play, weighted by
the number of plays. Each board is credited only to its smallest last plays that leave a reachable
board, in equal shares, so the mean weight is an unbiased estimate of the growth in boards. After
resampling, each board wanders for a while among its size, so that the population does not stay
with the shapes that happened to grow first.
"""

from typing import NamedTuple

import numpy as np

from boardspace.estimation.editor import (
    SIZE,
    Editor,
    fill,
    load,
    make_editor,
    random_below,
    random_fraction,
    room_for,
    save,
)
from boardspace.estimation.steps import make_gains, step
from boardspace.estimation.walk import BUDGET, MEMORY
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import count_bits, lowest_bit, run_at
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.lexicon.index import Index
from boardspace.moves.inverse import (
    LINE,
    TAKEN,
    flip,
    next_last_play,
    read_shape,
    rewind,
    split_line,
    twig_of,
)
from boardspace.moves.reach import Reach, find_plays, make_reach

_ABOVE, _PULL = 2, 0.7  # a wandering board gains at most 2 tiles, and is drawn back to its size


class _Brood(NamedTuple):
    boards: Array  # (children, side, side)
    weights: Array  # (children,)
    rivals: Array  # (many, 6): cursors; the other last plays of a child


class Growth(NamedTuple):
    """By size."""

    logs: Array  # the logarithm of an estimate of the reachable boards
    singles: Array  # the share of them that a play of one tile can finish


def grow(index: Index, seed: int, population: int, wander: int, long_plays: bool) -> Growth:
    game, side, rack = index.game, index.game.side, index.game.rack_size
    editor, reach = make_editor(index, seed, long_plays), make_reach(game, MEMORY)
    logs = np.append(0, np.full(game.most_tiles, -np.inf))
    singles = np.zeros(len(logs))
    populations = {0: np.full((1, side, side), -1, np.int8)}
    rivals = np.zeros((1 << 14, 6), np.int64)
    credited: dict[int, int] = {}  # the last size at which a play of k tiles had a share
    for size in range(2, len(logs)):
        counts = [k for k in range(1, rack + 1) if size - k in populations]
        boards, weights, scale = [], [], logs.max()
        # The work goes where it tells: not far past the commonest size, and not to long plays
        # while single tiles take all the credit. Neither choice biases the estimate.
        number = (
            population
            if logs[max(size - rack // 2 - 1, 0) :].max() > scale - 3
            else population // 4 + 1
        )
        for k in counts:
            idle = 0 if k == counts[0] else size - credited.get(k, k)
            children = number if idle <= 3 else number // (16 if idle <= 12 else 100) + 1
            brood = _Brood(np.empty((children, side, side), np.int8), np.zeros(children), rivals)
            _breed(editor, reach, populations[size - k], k, brood)
            credited |= {k: size} if brood.weights.any() else {}
            boards.append(brood.boards)
            weights.append(brood.weights * np.exp(logs[size - k] - scale) / children)
        populations.pop(size - rack, None)
        if weights and (totals := np.cumsum(np.concatenate(weights)))[-1] > 0:
            logs[size] = np.log(totals[-1]) + scale
            singles[size] = weights[0].sum() / totals[-1] if counts[0] == 1 else 0
            populations[size] = np.empty((number, side, side), np.int8)
            gains = make_gains(game, _tether(logs, size, rack))
            _renew(editor, reach, np.concatenate(boards), totals, gains, wander, populations[size])
    return Growth(logs, singles)


def _tether(logs: Array, size: int, rack: int) -> Array:
    """Weights that keep a board near its size. Any would be right; these mix well."""
    seen, sizes = np.flatnonzero(np.isfinite(logs)), np.arange(len(logs))
    slope = (np.diff(logs[seen]) / np.diff(seen))[-3:].max()
    guess = np.interp(sizes, seen, logs[seen]) + slope * np.maximum(sizes - size, 0)
    weights = -guess - _PULL * np.abs(sizes - size)
    return np.where((size - rack <= sizes) & (sizes <= size + _ABOVE), weights, -np.inf)


@kernel
def _breed(editor: Editor, reach: Reach, parents: Array, count: int, brood: _Brood) -> int:
    """Draw letters for each place that `count` tiles can go, and keep one play by its weight."""
    side, offset = parents.shape[1], random_fraction(editor)
    for i in range(len(brood.weights)):
        board = brood.boards[i]
        load(editor, parents[int((i + offset) * len(parents) / len(brood.weights)) % len(parents)])
        total, chosen_line, chosen = 0.0, 0, 0
        for down in range(2):
            for line in range(side):
                for place in range(side):
                    places = _slot(editor, down, line, place, count)
                    weight = fill(editor, down, line, places, False) if places else 0.0
                    total += weight
                    if weight and random_fraction(editor) * total <= weight:
                        chosen_line, chosen = down * side + line, places
                        _save_with(editor, down, line, places, board)
        if total:
            read_shape(reach.shape, board, editor.trie)
            brood.weights[i] = total * _share(editor, reach, chosen_line, chosen, brood.rivals)
    return 0


@helper
def _slot(editor: Editor, down: int, line: int, place: int, count: int) -> int:
    """As `room_for`, with a single tile counted across unless it touches nothing that way."""
    row, column = (place, line) if down else (line, place)
    beside = editor.filled[0, row + 1] << 1 >> column & 5
    if editor.tiles[down, line, place] >= 0 or (count == 1 and down == (beside != 0)):
        return 0
    return room_for(editor, down, line, place, count)


@helper
def _save_with(editor: Editor, down: int, line: int, places: int, board: Array) -> None:
    save(editor, board)
    while places:
        place = lowest_bit(places)
        places &= places - 1
        board[place if down else line, line if down else place] = editor.drawn[place]


@helper
def _share(editor: Editor, reach: Reach, line: int, places: int, rivals: Array) -> float:
    """An unbiased estimate of the share of the board that is credited to this last play.

    Among the m plays of its size that leave a valid board, try the others in random order. If the
    j-th is the first to leave a reachable board (j = m if none does), then the mean of j / m is
    one over the number of plays that do.
    """
    shape, cursor, others = reach.shape, rivals[len(rivals) - 1], 0
    for most in range(1, count_bits(places) + 1):
        rewind(cursor)
        while next_last_play(shape, cursor, most, 0, 1 << 60) and others < len(rivals) - 1:
            if count_bits(cursor[TAKEN]) < most or (
                cursor[LINE] == line and cursor[TAKEN] == places
            ):
                continue
            if most == count_bits(places):
                rivals[others, LINE], rivals[others, TAKEN] = cursor[LINE], cursor[TAKEN]
                others += 1
            elif _leaves_reachable(reach, cursor):
                return 0.0
    for tried in range(others):
        rival = rivals[tried + random_below(editor, others - tried)]
        if _leaves_reachable(reach, rival):
            return (tried + 1) / (others + 1)
        rival[LINE], rival[TAKEN] = rivals[tried, LINE], rivals[tried, TAKEN]
    return 1.0


@helper
def _leaves_reachable(reach: Reach, play: Array) -> bool:
    """Whether a reachable board is still reachable without this last play."""
    shape = reach.shape
    down, line = split_line(shape, play[LINE])
    run = run_at(shape.filled[down, line + 1], lowest_bit(play[TAKEN]))
    if play[TAKEN] == twig_of(shape, down, line, run):
        return True
    flip(shape, play, -1)
    plays = find_plays(reach, BUDGET)
    flip(shape, play, 1)
    return plays >= 0


@kernel
def _renew(
    editor: Editor,
    reach: Reach,
    children: Array,
    totals: Array,
    gains: Array,
    wander: int,
    out: Array,
) -> int:
    """Resample evenly by weight. Each board then steps until it has had its size `wander` times.

    It keeps the result if that is reachable. This leaves a uniform population uniform.
    """
    offset, chosen = random_fraction(editor), 0
    for i in range(len(out)):
        mark = (i + offset) / len(out) * totals[len(totals) - 1]
        while totals[chosen] <= mark and chosen < len(totals) - 1:
            chosen += 1
        load(editor, children[chosen])
        size, visits = editor.state[SIZE], 0
        while visits < wander:
            step(editor, gains)
            visits += editor.state[SIZE] == size
        save(editor, out[i])
        read_shape(reach.shape, out[i], editor.trie)
        if find_plays(reach, BUDGET) < 0:
            load(editor, children[chosen])
            save(editor, out[i])
    return 0
