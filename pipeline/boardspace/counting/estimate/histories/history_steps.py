"""Random steps among histories, which make all those of one size equally likely.

As in `steps`, a step picks a square and a direction, and is made if its odds are above a random
bar. On an empty square it proposes a play, at any time after the tiles that it joins. On a tile, it
takes back a play that nothing was built on, moves a play in time, or changes some letters.
"""

from typing import NamedTuple

import numpy as np

from boardspace.counting.estimate.dice import field, random_bits, random_fraction, scaled
from boardspace.counting.estimate.histories.timeline import END, NEVER, Timeline
from boardspace.counting.estimate.random_letters import draw_new_letters, weigh_old_letters
from boardspace.counting.estimate.steps import accepts_new_letters, make_gains, some_tiles
from boardspace.game.game import Game
from boardspace.runtime.kernels.bits import count_bits, has, lowest_bit, several, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array

_COUNT_BITS = 8
_MOVING = 0.75  # the share of the steps on a tile that move its play or take it back


class Odds(NamedTuple):
    counts: Array  # (2 ** _COUNT_BITS,): numbers of tiles, of which a step tries one
    gains: Array  # as `make_gains`, times how much more often a play is undone than proposed


def make_odds(game: Game, log_weights: Array, long_plays: bool) -> Odds:
    tiles = np.arange(1, game.rack_size + 1)
    shares = np.ones(len(tiles)) if long_plays else 0.5**tiles
    entries = 1 + (shares / shares.sum() * (2**_COUNT_BITS - len(tiles))).astype(np.int64)
    entries[0] += 2**_COUNT_BITS - entries.sum()
    undoing = np.append(0, _MOVING * tiles / (entries / entries.sum()))  # from any of its tiles
    return Odds(np.repeat(tiles, entries), make_gains(game, log_weights) * undoing)


@helper
def step_history(timeline: Timeline, odds: Odds) -> None:
    editor = timeline.editor
    throw, side = random_bits(editor.dice), editor.outline.side
    line, place = scaled(throw, 0, 20, side), scaled(throw, 20, 20, side)
    down, count = field(throw, 40, 1), odds.counts[field(throw, 41, _COUNT_BITS)]
    filled = editor.outline.along(down, line)
    if not has(filled, place):
        places = editor.room_for(down, line, place, count)
        if places:
            _try_playing(timeline, odds, down, line, places)
    elif field(throw, 50, 8) < _MOVING * 256:
        _move_or_take_back(timeline, odds, down, line, place)
    else:
        places = some_tiles(editor.dice, filled, place, count)
        if places:
            _try_changing_letters(timeline, down, line, places)


@helper
def _try_playing(timeline: Timeline, odds: Odds, down: int, line: int, places: int) -> None:
    editor, count = timeline.editor, count_bits(places)
    early, _ = timeline.window(down, line, places, END)
    each = odds.gains[editor.size(), count] * (timeline.counts.plays + 1) * (END - early)
    bar = random_fraction(editor.dice)
    hopeless = each * editor.fillings[count] <= bar
    if not hopeless and each * draw_new_letters(editor, down, line, places) > bar:
        editor.lay_drawn(down, line, places)
        timeline.counts.plays += 1
        _move_within(timeline, down, line, places, early, END)


@helper
def _move_or_take_back(timeline: Timeline, odds: Odds, down: int, line: int, place: int) -> None:
    editor, places = timeline.editor, timeline.play_at(down, line, place)
    if not several(places) and several(timeline.play_at(1 - down, place, line)):
        return  # its play lies the other way
    early, late = timeline.window(down, line, places, timeline.time(down, line, place))
    if late == END:
        count, bar = count_bits(places), random_fraction(editor.dice)
        back = odds.gains[editor.size() - count, count] * timeline.counts.plays * (END - early)
        if bar * back < 1 and bar * back * weigh_old_letters(editor, down, line, places) < 1:
            editor.take_back(down, line, places)
            timeline.counts.plays -= 1
            timeline.set_time(down, line, places, NEVER)
            return
    _move_within(timeline, down, line, places, early, late)


@helper
def _move_within(
    timeline: Timeline, down: int, line: int, places: int, early: float, late: float
) -> None:
    time = early + (late - early) * random_fraction(timeline.editor.dice)
    timeline.set_time(down, line, places, time if early < time < late else (early + late) / 2)


@helper
def _try_changing_letters(timeline: Timeline, down: int, line: int, places: int) -> None:
    """As for a board; the new letters stay only if the earlier boards are all words too."""
    if accepts_new_letters(timeline.editor, down, line, places):
        _swap_with_drawn(timeline, down, line, places)
        if not _always_words(timeline, down, line, places):
            _swap_with_drawn(timeline, down, line, places)


@helper
def _swap_with_drawn(timeline: Timeline, down: int, line: int, places: int) -> None:
    editor = timeline.editor
    while places:
        place, places = lowest_bit(places), without_lowest(places)
        old = editor.tiles[down, line, place]
        editor.set_square(down, line, place, editor.drawn[place])
        editor.drawn[place] = old


@helper
def _always_words(timeline: Timeline, down: int, line: int, places: int) -> bool:
    while places:
        place, places = lowest_bit(places), without_lowest(places)
        if not timeline.always_words(down, line, place):
            return False
        if not timeline.always_words(1 - down, place, line):
            return False
    return True
