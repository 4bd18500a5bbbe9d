"""A board that kernels change in place, and random letters that keep it valid.

Letters are drawn one by one among those that can still make a word. The product of the numbers of
choices (the Rosenbluth weight) is an unbiased estimate of the number of ways to fill the squares.
"""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import count_bits, lowest_bit, run_at
from boardspace.kernels.helpers import helper
from boardspace.lexicon.index import Index
from boardspace.lexicon.trie import (
    NOWHERE,
    ROOT,
    Trie,
    child,
    endings,
    follow,
    load_trie,
    next_letters,
)
from boardspace.moves.inverse import toggle
from boardspace.moves.squares import join

SIZE, _BLANKS, _LETTERS, _SEED = range(4)


class Editor(NamedTuple):
    trie: Trie
    rack_size: int
    fillings: Array  # (rack + 1,): the most ways that there can be to fill k squares
    long_plays: int  # whether steps try every number of tiles alike, and not mostly one
    tiles: Array  # (2, side, side + 1): by direction, line and place; -1 if empty
    filled: Array  # (2, side + 2), as in `Shape`
    spare: Array  # (128,): the tiles of each letter left in the bag; below 0 for blanks in use
    state: Array  # the board's SIZE; the blanks left; a bit for each spare letter; the random seed
    drawn: Array  # (side,): the letters of the last `fill`, by place
    reached: Array  # (side + 2,): scratch


def make_editor(index: Index, seed: int, long_plays: bool) -> Editor:
    game, side = index.game, index.game.side
    spare, letters = np.zeros(128, np.int64), sum(1 << i for i, n in enumerate(game.counts) if n)
    spare[: len(game.counts)] = game.counts
    return Editor(
        load_trie(index),
        game.rack_size,
        float(len(game.letters)) ** np.arange(game.rack_size + 1),
        int(long_plays),
        tiles=np.full((2, side, side + 1), -1, np.int8),
        filled=np.zeros((2, side + 2), np.int64),
        spare=spare,
        state=np.array([0, game.blanks, letters, seed]),
        drawn=np.zeros(side, np.int8),
        reached=np.zeros(side + 2, np.int64),
    )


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
def slide(editor: Editor, down: int, by: int) -> None:
    """Move every tile by 1 or -1 along its line, if all stay on the board and one on the centre."""
    side, along, crossing = len(editor.drawn), editor.filled[down], editor.filled[1 - down]
    centre, edge = side // 2, side - 1 if by > 0 else 0
    if crossing[edge + 1] or not along[centre + 1] >> (centre - by) & 1:
        return
    for line in range(side):
        along[line + 1] = along[line + 1] << 1 if by > 0 else along[line + 1] >> 1
    for distance in range(side):
        place, last = edge - by * distance, distance == side - 1
        changed = crossing[place + 1]
        crossing[place + 1] = 0 if last else crossing[place + 1 - by]
        changed |= crossing[place + 1]
        while changed:
            line = lowest_bit(changed)
            changed &= changed - 1
            letter = -1 if last else editor.tiles[down, line, place - by]
            editor.tiles[down, line, place] = editor.tiles[1 - down, place, line] = letter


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
