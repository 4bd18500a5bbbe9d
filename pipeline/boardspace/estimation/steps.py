"""Random steps that keep a board valid: connected, all words, and within the bag.

A step picks a square, a direction and a number of tiles. On an empty square it proposes a play;
on a tile, it proposes to take a play back or to change its letters. Accepting each proposal by
the Metropolis-Hastings rule makes all valid boards of one size equally likely.

Now and then a step slides the whole board by a square instead. The tile on the centre can never be
taken back, so without that a long word through it may stay for millions of steps.
"""

import numpy as np

from boardspace.estimation.editor import (
    SIZE,
    Editor,
    fill,
    random_bits,
    random_fraction,
    room_for,
    slide,
    write,
)
from boardspace.game.rules import Game
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import count_bits, first_run, lowest_bit, run_at
from boardspace.kernels.helpers import helper
from boardspace.lexicon.trie import (
    ROOT,
    follow,
    is_word,
)
from boardspace.moves.inverse import contacts, holds_without

_BRIDGING = 0.5  # plays that join several pieces are tried less often: undoing one needs a search
_SLIDING = 32  # one step in this many; a power of two


def make_gains(game: Game, log_weights: Array) -> Array:
    """(sizes, rack + 1): how much more a board of n + k tiles weighs than one of n."""
    padded = np.append(log_weights, [-np.inf] * game.rack_size)
    later = np.lib.stride_tricks.sliding_window_view(padded, game.rack_size + 1)
    with np.errstate(invalid="ignore", over="ignore"):
        return np.ascontiguousarray(np.exp(later - log_weights[:, None]))


@helper
def step(editor: Editor, gains: Array) -> None:
    """One Metropolis-Hastings step, towards weights by size whose ratios are `gains`."""
    side, size, bits = len(editor.drawn), editor.state[SIZE], random_bits(editor)
    line, place = (bits & 0xFFFF) * side >> 16, (bits >> 16 & 0xFFFF) * side >> 16
    down, count, filled = bits >> 32 & 1, lowest_bit(bits >> 34 | 1 << 15) + 1, editor.filled
    if bits >> 50 & (_SLIDING - 1) == 0:
        slide(editor, down, 1 if bits >> 33 & 1 else -1)
        return
    if editor.long_plays:
        count = 1 + ((bits >> 34 & 0xFFFF) * editor.rack_size >> 16)
    adding = not filled[down, line + 1] >> place & 1
    varied = editor.fillings[1] > 1  # if not, there are no letters to change to
    removing = not adding and bits >> 33 & varied == 0
    if count > editor.rack_size:
        return
    if adding:
        places = room_for(editor, down, line, place, count)
    else:
        places = _some_tiles(editor, filled[down, line + 1], place, count)
    if places == 0:
        return

    # `odds` becomes the Metropolis-Hastings ratio. The move is made if it is above `bar`.
    odds, bar, pieces = 1.0, random_fraction(editor), 0
    if adding or removing:
        kept = run_at(filled[down, line + 1] | places, place) ^ places
        pieces = contacts(filled[down], line, places, kept)
        bar /= _BRIDGING if pieces > 1 else 1.0
        if bar >= 1 or (removing and not _leaves_words(editor, down, line, places, kept)):
            return
        odds = gains[size if adding else size - count, count] * _chance_of(places) / (1 + varied)
        if odds == 0 or (adding and odds * editor.fillings[count] <= bar):
            return
        odds = odds if adding else 1 / odds
    for attempt in range(2):  # the old letters, and then the new
        old = attempt == 0
        if (removing or (count > 1 and not adding)) if old else not removing:
            weight = fill(editor, down, line, places, old)
            odds = odds / weight if old else odds * weight
    safe = not removing or pieces <= 1
    if odds > bar and (safe or holds_without(filled, editor.reached, down, line, places)):
        write(editor, down, line, places, removing)


@helper
def _some_tiles(editor: Editor, filled: int, place: int, count: int) -> int:
    """This tile and, with a chance of 3/4 each, the next in its run, until there are `count`."""
    places, coins = 1 << place, random_bits(editor) if count > 1 else 0
    while count > 1:
        place += 1
        if not filled >> place & 1:
            return 0
        if coins & 3:
            places, count = places | 1 << place, count - 1
        coins >>= 2
    return places


@helper
def _chance_of(places: int) -> float:
    """That a step that takes a play back, from the first of these tiles, picks just these."""
    chance, place, rest = 1.0, lowest_bit(places), places & (places - 1)
    while rest:
        place += 1
        chance *= 0.75 if rest >> place & 1 else 0.25
        rest &= ~(1 << place)
    return chance


@helper
def _leaves_words(editor: Editor, down: int, line: int, places: int, kept: int) -> bool:
    """Whether the board without these tiles is empty, or has its centre and only words."""
    left, centre = editor.state[SIZE] - count_bits(places), len(editor.drawn) // 2
    if left == 1 or (left and line == centre and places >> centre & 1):
        return False
    direction, number = down, line
    while True:
        while kept:
            run, node = first_run(kept), ROOT
            kept ^= run
            for i in range(lowest_bit(run), lowest_bit(run) + count_bits(run)):
                node = follow(editor.trie, node, editor.tiles[direction, number, i])
            if run & (run - 1) and not is_word(editor.trie, node):
                return False
        if places == 0:
            return True
        direction, number, places = 1 - down, lowest_bit(places), places & (places - 1)
        kept = run_at(editor.filled[direction, number + 1], line) ^ 1 << line
