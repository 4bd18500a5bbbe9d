"""Random changes that keep a board valid: connected, all words, and within the bag.

A step picks a square, a direction and a number of tiles. On an empty square it proposes a play;
on a tile, it proposes to take a play back or to change its letters. Letters are drawn one by one
among those that can still make a word, and the product of the numbers of choices (the Rosenbluth
weight) is an unbiased estimate of the number of ways to fill the squares. Accepting each proposal
by the Metropolis-Hastings rule makes all valid boards of one size equally likely.
"""

from typing import NamedTuple

import numpy as np

from boardspace.game.rules import Game
from boardspace.lexicon.index import Index
from boardspace.lexicon.trie import (
    NOWHERE,
    ROOT,
    Trie,
    child,
    endings,
    follow,
    is_word,
    load_trie,
    next_letters,
)
from boardspace.moves.inverse import first_run, is_connected, run_at, toggle
from boardspace.moves.squares import join
from boardspace.run.kernels import Array, count_bits, helper, lowest_bit

SIZE, _BLANKS, _LETTERS, _SEED = range(4)
_BRIDGING = 0.25  # plays that join several pieces are tried less often: undoing one needs a search


class Editor(NamedTuple):
    trie: Trie
    rack_size: int
    tiles: Array  # (2, side, side + 1): by direction, line and place; -1 if empty
    filled: Array  # (2, side + 2), as in `Shape`
    spare: Array  # (128,): the tiles of each letter left in the bag; below 0 for blanks in use
    state: Array  # the board's SIZE; the blanks left; a bit for each spare letter; the random seed
    drawn: Array  # (side,): the letters of the last `fill`, by place
    reached: Array  # (side + 2,): scratch


def make_editor(index: Index, seed: int) -> Editor:
    game, side = index.game, index.game.side
    spare, letters = np.zeros(128, np.int64), sum(1 << i for i, n in enumerate(game.counts) if n)
    spare[: len(game.counts)] = game.counts
    return Editor(
        load_trie(index),
        game.rack_size,
        tiles=np.full((2, side, side + 1), -1, np.int8),
        filled=np.zeros((2, side + 2), np.int64),
        spare=spare,
        state=np.array([0, game.blanks, letters, seed]),
        drawn=np.zeros(side, np.int8),
        reached=np.zeros(side + 2, np.int64),
    )


def most_tiles(game: Game) -> int:
    return min(sum(game.counts) + game.blanks, game.side**2)


def make_gains(game: Game, log_weights: Array) -> Array:
    """(sizes, rack + 1): how much more a board of n + k tiles weighs than one of n."""
    padded = np.append(log_weights, [-np.inf] * game.rack_size)
    later = np.lib.stride_tricks.sliding_window_view(padded, game.rack_size + 1)
    with np.errstate(invalid="ignore", over="ignore"):
        return np.ascontiguousarray(np.exp(later - log_weights[:, None]))


@helper
def random_bits(editor: Editor) -> int:
    """64 bits from SplitMix64, so that no library's generator decides a result."""
    editor.state[_SEED] += -0x61C8864680B583EB
    bits = editor.state[_SEED]
    bits = (bits ^ (bits >> 30 & 0x3FFFFFFFF)) * -0x40A7B892E31B1A47
    bits = (bits ^ (bits >> 27 & 0x1FFFFFFFFF)) * -0x6B2FB644ECCEEE15
    return bits ^ (bits >> 31 & 0x1FFFFFFFF)


@helper
def random_below(editor: Editor, limit: int) -> int:
    return (random_bits(editor) & 0xFFFFFFFFFF) * limit >> 40


@helper
def random_fraction(editor: Editor) -> float:
    return (random_bits(editor) & 0x1FFFFFFFFFFFFF) / 0x20000000000000


@helper
def _draw(editor: Editor, letter: int) -> None:
    editor.spare[letter] -= 1
    editor.state[_BLANKS] -= editor.spare[letter] < 0
    editor.state[_LETTERS] ^= (editor.spare[letter] == 0) << letter


@helper
def _put_back(editor: Editor, letter: int) -> None:
    editor.state[_BLANKS] += editor.spare[letter] < 0
    editor.state[_LETTERS] ^= (editor.spare[letter] == 0) << letter
    editor.spare[letter] += 1


@helper
def set_square(editor: Editor, down: int, line: int, place: int, letter: int) -> None:
    """Put a letter on a square, or empty it with -1."""
    old = editor.tiles[down, line, place]
    if old >= 0:
        _put_back(editor, old)
    if letter >= 0:
        _draw(editor, letter)
    editor.tiles[down, line, place] = editor.tiles[1 - down, place, line] = letter
    if (old < 0) != (letter < 0):
        toggle(editor.filled, down, line, 1 << place)
        editor.state[SIZE] += 1 if old < 0 else -1


@helper
def load(editor: Editor, board: Array) -> None:
    for row in range(len(board)):
        for column in range(len(board)):
            if editor.tiles[0, row, column] != board[row, column]:
                set_square(editor, 0, row, column, board[row, column])


@helper
def save(editor: Editor, board: Array) -> None:
    for row in range(len(board)):
        for column in range(len(board)):
            board[row, column] = editor.tiles[0, row, column]


@helper
def room_for(editor: Editor, down: int, line: int, place: int, count: int) -> int:
    """The first `count` empty places from an empty one on, if a play may go there; otherwise 0."""
    filled, side = editor.filled[down], len(editor.drawn)
    places, empty = 0, ~filled[line + 1] >> place << place
    for _ in range(count):
        places, empty = places | empty & -empty, empty & (empty - 1)
    touched = filled[line] | filled[line + 2] | filled[line + 1] << 1 | filled[line + 1] >> 1
    if editor.state[SIZE] == 0 and count > 1 and line == side // 2:
        touched = 1 << line
    return places if places & touched and not places >> side else 0


@helper
def fill(editor: Editor, down: int, line: int, places: int, retrace: bool) -> float:
    """Draw letters for some places of a line, or retrace those there, and return their weight."""
    trie, tiles, filled = editor.trie, editor.tiles[down, line], editor.filled[down]
    run = run_at(filled[line + 1] | places, lowest_bit(places))
    start = lowest_bit(run)
    stop, rest = start + count_bits(run), places & filled[line + 1]
    while rest:
        _put_back(editor, tiles[lowest_bit(rest)])
        rest &= rest - 1
    node, weight, drawn = ROOT, 1.0, 0
    for place in range(start, stop):
        letter = tiles[place]
        if places >> place & 1:
            options = (1 << 63) - 1 if editor.state[_BLANKS] else editor.state[_LETTERS]
            if (filled[line] | filled[line + 2]) >> place & 1:
                options &= join(editor.tiles[1 - down, place], line, trie, editor.spare)[0]
            if stop - start > 1:
                options = _viable(trie, node, options, tiles, places, place, stop)
            weight *= count_bits(options)
            if options == 0:
                break
            if not retrace:
                for _ in range(random_below(editor, count_bits(options))):
                    options &= options - 1
                letter = lowest_bit(options)
            _draw(editor, letter)
            editor.drawn[place], drawn = letter, drawn | 1 << place
        node = follow(trie, node, letter)
    while drawn:
        _put_back(editor, editor.drawn[lowest_bit(drawn)])
        drawn &= drawn - 1
    rest = places & filled[line + 1]
    while rest:
        _draw(editor, tiles[lowest_bit(rest)])
        rest &= rest - 1
    return weight


@helper
def _viable(
    trie: Trie, node: int, options: int, tiles: Array, places: int, place: int, stop: int
) -> int:
    """The options that get past the old tiles that come next, and can then end at `stop`."""
    viable, options = 0, 0 if node == NOWHERE else options & next_letters(trie, node)
    ahead = lowest_bit(places >> place >> 1 << place << 1 | 1 << stop)
    while options:
        letter = lowest_bit(options)
        options &= options - 1
        after = child(trie, node, letter)
        for i in range(place + 1, ahead):
            after = follow(trie, after, tiles[i])
        if after != NOWHERE:
            viable |= (endings(trie, after) >> (stop - ahead) & 1) << letter
    return viable


@helper
def write(editor: Editor, down: int, line: int, places: int, erase: bool) -> None:
    """Put the drawn letters on their places, or empty the places."""
    while places:
        place = lowest_bit(places)
        places &= places - 1
        set_square(editor, down, line, place, -1 if erase else editor.drawn[place])


@helper
def step(editor: Editor, gains: Array) -> None:
    """One Metropolis-Hastings step, towards weights by size whose ratios are `gains`."""
    side, size, bits = len(editor.drawn), editor.state[SIZE], random_bits(editor)
    line, place = (bits & 0xFFFF) * side >> 16, (bits >> 16 & 0xFFFF) * side >> 16
    down, count, filled = bits >> 32 & 1, lowest_bit(bits >> 34 | 1 << 15) + 1, editor.filled
    adding = not filled[down, line + 1] >> place & 1
    removing = not adding and bits >> 33 & 1 == 1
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
        run = run_at(filled[down, line + 1] | places, place)
        kept = run ^ places
        pieces = count_bits(kept & ~(kept << 1)) + count_bits(places & filled[down, line])
        pieces += count_bits(places & filled[down, line + 2])
        bar /= _BRIDGING if pieces > 1 else 1.0
        if bar >= 1 or (removing and not _leaves_words(editor, down, line, places, kept)):
            return
        odds = gains[size if adding else size - count, count] * _chance_of(places)
        if odds == 0:
            return
        odds = odds if adding else 1 / odds
    for attempt in range(2):  # the old letters, and then the new
        old = attempt == 0
        if (removing or (count > 1 and not adding)) if old else not removing:
            weight = fill(editor, down, line, places, old)
            odds = odds / weight if old else odds * weight
    if odds > bar and not (removing and pieces > 1 and _holds_together(editor, down, line, places)):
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
    """That a step from the first of these tiles proposes to take back just these."""
    chance, place, rest = 0.5, lowest_bit(places), places & (places - 1)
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


@helper
def _holds_together(editor: Editor, down: int, line: int, places: int) -> bool:
    """Whether the board would fall apart without these tiles."""
    toggle(editor.filled, down, line, places)
    whole = is_connected(editor.filled[0], editor.reached)
    toggle(editor.filled, down, line, places)
    return not whole
