"""Random steps that keep a board valid: connected, all words, and within the bag.

A step picks a square, a direction and a number of tiles. On an empty square it proposes a play;
on a tile, it proposes to take a play back or to change its letters. Accepting each proposal by
the Metropolis-Hastings rule makes all valid boards of one size equally likely: it is made if its
*odds* are above a random *bar*.

Now and then a step slides the whole board by a square instead. The tile on the centre can never be
taken back, so without that a long word through it may stay for millions of steps.
"""

import numpy as np

from boardspace.counting.estimate.dice import Dice, field, random_bits, random_fraction, scaled
from boardspace.counting.estimate.editor import Editor
from boardspace.counting.estimate.random_letters import draw_new_letters, weigh_old_letters
from boardspace.game.game import Game
from boardspace.runtime.kernels.bits import (
    count_bits,
    first_run,
    has,
    lowest_bit,
    run_at,
    several,
    without_lowest,
)
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array

_BRIDGING = 0.5  # plays that join several pieces are tried less often: undoing one needs a search


def make_gains(game: Game, log_weights: Array) -> Array:
    """(sizes, rack + 1): how much more a board of n + k tiles weighs than one of n."""
    padded = np.append(log_weights, [-np.inf] * game.rack_size)
    later = np.lib.stride_tricks.sliding_window_view(padded, game.rack_size + 1)
    with np.errstate(invalid="ignore", over="ignore"):
        return np.ascontiguousarray(np.exp(later - log_weights[:, None]))


@helper
def step(editor: Editor, gains: Array) -> None:
    """One step, towards weights by size whose ratios are `gains`."""
    # Most steps come to nothing, so one throw of the dice makes all their first choices.
    throw, side = random_bits(editor.dice), editor.outline.side
    line, place = scaled(throw, 0, 16, side), scaled(throw, 16, 16, side)
    down, heads, sliding = field(throw, 32, 1), has(throw, 33), field(throw, 50, 5) == 0
    if sliding:  # one step in 32
        editor.slide(down, 1 if heads else -1)
        return
    count = _number_of_tiles(editor, field(throw, 34, 16))
    if count > editor.rack_size:
        return
    filled = editor.outline.along(down, line)
    if not has(filled, place):
        places = editor.room_for(down, line, place, count)
        if places:
            _try_playing(editor, gains, down, line, places)
        return
    places = some_tiles(editor.dice, filled, place, count)
    if places and heads and _can_change_letters(editor):
        if accepts_new_letters(editor, down, line, places):
            editor.lay_drawn(down, line, places)
    elif places:
        _try_taking_back(editor, gains, down, line, places)


@helper
def _number_of_tiles(editor: Editor, coins: int) -> int:
    """From 16 coins: one tile half of the time, two a quarter, and so on; or any number alike."""
    if editor.long_plays:
        return 1 + scaled(coins, 0, 16, editor.rack_size)
    return 1 + lowest_bit(coins | 1 << 15)


@helper
def _can_change_letters(editor: Editor) -> bool:
    return editor.fillings[1] > 1


@helper
def _try_playing(editor: Editor, gains: Array, down: int, line: int, places: int) -> None:
    count, kept = count_bits(places), _rest_of_run(editor, down, line, places)
    bar = _random_bar(editor, editor.outline.contacts(down, line, places, kept) > 1)
    if bar >= 1:
        return
    odds = _odds_of_playing(editor, gains, editor.size(), places)
    hopeless = odds == 0 or odds * editor.fillings[count] <= bar
    if not hopeless and odds * draw_new_letters(editor, down, line, places) > bar:
        editor.lay_drawn(down, line, places)


@helper
def _try_taking_back(editor: Editor, gains: Array, down: int, line: int, places: int) -> None:
    outline, kept = editor.outline, _rest_of_run(editor, down, line, places)
    bridges = outline.contacts(down, line, places, kept) > 1
    bar = _random_bar(editor, bridges)
    if bar >= 1 or not _leaves_words(editor, down, line, places, kept):
        return
    odds_back = _odds_of_playing(editor, gains, editor.size() - count_bits(places), places)
    if odds_back == 0:
        return
    odds = 1 / odds_back / weigh_old_letters(editor, down, line, places)
    if odds > bar and (not bridges or outline.holds_without(down, line, places)):
        editor.take_back(down, line, places)


@helper
def accepts_new_letters(editor: Editor, down: int, line: int, places: int) -> bool:
    """Draw letters for some tiles into `drawn`, and say whether they are to replace the old ones.

    A single tile is drawn evenly among all that fit, so its old letter need not be weighed.
    """
    bar = random_fraction(editor.dice)
    odds = 1 / weigh_old_letters(editor, down, line, places) if several(places) else 1.0
    return odds * draw_new_letters(editor, down, line, places) > bar


@helper
def _random_bar(editor: Editor, bridges: bool) -> float:
    """At 1 or more, the proposal is dropped whatever its odds."""
    return random_fraction(editor.dice) / (_BRIDGING if bridges else 1.0)


@helper
def _odds_of_playing(editor: Editor, gains: Array, size: int, places: int) -> float:
    """On a board of `size` tiles, for each way to fill the places."""
    proposals = 2 if _can_change_letters(editor) else 1  # that a step on a tile chooses between
    return gains[size, count_bits(places)] * _chance_of_picking(places) / proposals


@helper
def _rest_of_run(editor: Editor, down: int, line: int, places: int) -> int:
    """The other tiles of the run that these places are in, or would make."""
    return run_at(editor.outline.along(down, line) | places, lowest_bit(places)) ^ places


@helper
def some_tiles(dice: Dice, filled: int, place: int, count: int) -> int:
    """This tile and, with a chance of 3/4 each, the next in its run, until there are `count`."""
    places, coins = 1 << place, random_bits(dice) if count > 1 else 0
    while count > 1:
        place += 1
        if not has(filled, place):
            return 0
        if field(coins, 0, 2):
            places, count = places | 1 << place, count - 1
        coins >>= 2
    return places


@helper
def _chance_of_picking(places: int) -> float:
    """That `some_tiles`, from the first of these tiles, picks just these."""
    chance, place, rest = 1.0, lowest_bit(places), without_lowest(places)
    while rest:
        place += 1
        chance *= 0.75 if has(rest, place) else 0.25
        rest &= ~(1 << place)
    return chance


@helper
def _leaves_words(editor: Editor, down: int, line: int, places: int, kept: int) -> bool:
    """Whether the board without these tiles is empty, or has its centre and only words."""
    left = editor.size() - count_bits(places)
    if left == 1 or (left and editor.outline.has_centre(line, places)):
        return False
    if not _only_words(editor, down, line, kept):
        return False
    while places:
        place, places = lowest_bit(places), without_lowest(places)
        if not _only_words(
            editor, 1 - down, place, _rest_of_run(editor, 1 - down, place, 1 << line)
        ):
            return False
    return True


@helper
def _only_words(editor: Editor, down: int, line: int, places: int) -> bool:
    """Whether each run among these tiles is a word or a single tile."""
    while places:
        run = first_run(places)
        places ^= run
        if not editor.is_word_at(down, line, lowest_bit(run), lowest_bit(run) + count_bits(run)):
            return False
    return True
