"""What becomes of each play that the generator finds."""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import AS_BLANK, BLANK
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import lowest_bit
from boardspace.kernels.helpers import helper
from boardspace.moves.squares import NO_CROSS, Rules, Squares

ALL = 0  # every play with its score, once for each way to use the blanks
BEST = 1  # of those, the ones with the top score
UNSCORED = 2  # every play once, as its squares and letters

BOARD, DOWN, LINE, START, NEW = range(5)
COUNT, FIRST, TOP, STRIDE, SKIP = range(5)


class Found(NamedTuple):
    """A row for each play."""

    places: Array  # (plays, 5): its BOARD, whether it goes DOWN, its LINE and START; its NEW places
    words: Array  # (plays, side): the codes of the whole word, then -1
    scores: Array  # (plays,)
    leaves: Array  # (plays, rack): the codes left on the rack, then -1

    def head(self, count: int) -> "Found":
        return Found(*(array[:count] for array in self))


class Recorder(NamedTuple):
    mode: int
    found: Found  # when it is full, plays are still counted
    # The COUNT of rows; the FIRST row of this board; its TOP score. To sample: the STRIDE from one
    # searched start of a word to the next, and how many are still to SKIP.
    state: Array
    play: Array  # (5,): the current play, as in `Found.places`
    word: Array  # (side,): its letters, by place
    held: Array  # (64,): the supply less its tiles; below 0 where blanks must stand in
    rack: Array  # (rack + 1, 2): each tile's code and how many like it come before; then -1
    points: Array  # (side,): what the tile on each new place adds to the score
    chosen: Array  # (7,): scratch; the places of the blanks


def make_found(capacity: int, side: int, rack_size: int) -> Found:
    return Found(
        np.empty((capacity, 5), np.int32),
        np.empty((capacity, side), np.int8),
        np.empty(capacity, np.int64),
        np.empty((capacity, rack_size), np.int8),
    )


def make_recorder(mode: int, found: Found) -> Recorder:
    side, rack_size = found.words.shape[1], found.leaves.shape[1]
    shapes = 5, 5, side, 64, (rack_size + 1, 2), side, 7
    return Recorder(mode, found, *(np.zeros(shape, np.int64) for shape in shapes))


@helper
def begin_board(recorder: Recorder, number: int, supply: Array, skip: int) -> None:
    recorder.play[BOARD], recorder.state[SKIP], size = number, skip, 0
    recorder.state[FIRST], recorder.state[TOP] = recorder.state[COUNT], 0
    for i in range(64):
        code = (i + BLANK) % 64  # blanks first
        recorder.held[code] = supply[code]
        for copy in range(supply[code] if recorder.mode != UNSCORED else 0):
            recorder.rack[size, 0], recorder.rack[size, 1] = code, copy
            size += 1
    recorder.rack[size, 0] = -1


@helper
def record(recorder: Recorder, rules: Rules, squares: Squares, stop: int, forced: int) -> None:
    """Record the current word, which ends before `stop` and cannot do without `forced` blanks."""
    play, held, word, chosen = recorder.play, recorder.held, recorder.word, recorder.chosen
    filled = squares.filled[play[DOWN], play[LINE] + 1]
    play[NEW] = new = ((1 << stop) - (1 << play[START])) & ~filled
    scored = recorder.mode != UNSCORED
    score = _score(recorder, rules, squares, stop) if scored else 0
    # A depth-first search over the sets of places for blanks, from left to right.
    blanks, depth, options = 0, 0, new
    while True:
        if (forced == 0 or not scored) and score >= recorder.state[TOP]:
            _write(recorder, squares.tiles[play[DOWN], play[LINE]], stop, blanks, score)
        if not scored or score < recorder.state[TOP] or held[BLANK] == 0:
            options = 0
        while True:
            place = lowest_bit(options) if options else -1
            if place >= 0:
                options &= options - 1
                if held[word[place]] < 0 or held[BLANK] > forced:
                    break
            elif depth == 0:
                return
            else:
                depth -= 1
                place = chosen[depth]
                held[word[place]] -= 1
                held[BLANK] += 1
                forced += held[word[place]] < 0
                blanks, score = blanks ^ 1 << place, score + recorder.points[place]
                options = new & (-2 << place)
        forced -= held[word[place]] < 0
        held[word[place]] += 1
        held[BLANK] -= 1
        blanks, score = blanks | 1 << place, score - recorder.points[place]
        chosen[depth] = place
        depth += 1


@helper
def _score(recorder: Recorder, rules: Rules, squares: Squares, stop: int) -> int:
    """The score if no new tile were a blank. Fills in `points`."""
    down, line, new = recorder.play[DOWN], recorder.play[LINE], recorder.play[NEW]
    word_multipliers = rules.word_multipliers[down, line]
    multiplier, placed, places = 1, 0, new
    while places:
        multiplier *= word_multipliers[lowest_bit(places)]
        placed, places = placed + 1, places & (places - 1)
    score = rules.bingo if placed == rules.rack_size else 0
    for place in range(recorder.play[START], stop):
        cross, tile = squares.cross_values[down, line, place], squares.tiles[down, line, place]
        across = word_multipliers[place] * (cross != NO_CROSS)
        value = rules.values[recorder.word[place] if tile < 0 else tile]
        value *= 1 + (rules.letter_multipliers[down, line, place] - 1) * (tile < 0)
        recorder.points[place] = value * (multiplier + across)
        score += recorder.points[place] + cross * across
    return score


@helper
def _write(recorder: Recorder, tiles: Array, stop: int, blanks: int, score: int) -> None:
    state, found, start = recorder.state, recorder.found, recorder.play[START]
    if recorder.mode == BEST and score > state[TOP]:
        state[COUNT], state[TOP] = state[FIRST], score
    row = state[COUNT]
    state[COUNT] += 1
    if row >= len(found.scores):
        return
    for i in range(5):
        found.places[row, i] = recorder.play[i]
    found.scores[row] = score
    word, leave = found.words[row], found.leaves[row]
    for place in range(start, stop):
        code = recorder.word[place] + AS_BLANK * (blanks >> place & 1)
        word[place - start] = code if tiles[place] < 0 else tiles[place]
    if stop - start < len(word):
        word[stop - start] = -1
    i = size = 0
    while recorder.rack[i, 0] >= 0:  # a play uses a tile, so there is always room for one more
        leave[size] = recorder.rack[i, 0]
        size += recorder.rack[i, 1] < recorder.held[recorder.rack[i, 0]]
        i += 1
    leave[size] = -1
