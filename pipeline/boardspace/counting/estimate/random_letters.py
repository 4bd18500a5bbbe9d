"""Random letters that keep a board valid.

Letters are drawn one by one among those that can still make a word. The product of the numbers of
choices (the Rosenbluth weight) is an unbiased estimate of the number of ways to fill the squares.
"""

from boardspace.counting.estimate.dice import random_member
from boardspace.counting.estimate.editor import Editor
from boardspace.engine.cross_checks import join
from boardspace.engine.index.trie import NOWHERE, ROOT, child, endings, follow, next_letters
from boardspace.engine.supply import Supply
from boardspace.runtime.kernels.bits import (
    above,
    count_bits,
    has,
    lowest_bit,
    run_at,
    several,
    without_lowest,
)
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array


@helper
def draw_new_letters(editor: Editor, down: int, line: int, places: int) -> float:
    """Draw letters for some places of a line into `drawn`. Returns their weight: 0 if it failed."""
    return _fill(editor, down, line, places, False)


@helper
def weigh_old_letters(editor: Editor, down: int, line: int, places: int) -> float:
    """The weight that the letters on these places would have had, if they had been drawn."""
    return _fill(editor, down, line, places, True)


@helper
def _fill(editor: Editor, down: int, line: int, places: int, keep_letters: bool) -> float:
    """The board and the bag end as they began."""
    tiles, filled = editor.tiles[down, line], editor.outline.along(down, line)
    run = run_at(filled | places, lowest_bit(places))
    start, stop = lowest_bit(run), lowest_bit(run) + count_bits(run)
    _put_back_all(editor.bag, tiles, places & filled)
    node, weight, drawn = ROOT, 1.0, 0
    for place in range(start, stop):
        letter = tiles[place]
        if has(places, place):
            choices = letters_for(editor, down, line, places, run, place, node)
            weight *= count_bits(choices)
            if choices == 0:
                break
            if not keep_letters:
                letter = random_member(editor.dice, choices)
            editor.bag.draw(letter)
            editor.drawn[place], drawn = letter, drawn | 1 << place
        node = follow(editor.trie, node, letter)
    _put_back_all(editor.bag, editor.drawn, drawn)
    _draw_all(editor.bag, tiles, places & filled)
    return weight


@helper
def letters_for(
    editor: Editor, down: int, line: int, places: int, run: int, place: int, node: int
) -> int:
    """The choices for one of the `places` of a run, whose letters before it lead to `node`."""
    letters = _playable(editor, down, line, place)
    if not several(run):
        return letters
    stop = lowest_bit(run) + count_bits(run)
    return _viable(editor, node, letters, down, line, places, place, stop)


@helper
def _playable(editor: Editor, down: int, line: int, place: int) -> int:
    """The letters that the bag can give, and that make a word of any tiles to either side."""
    letters = editor.bag.usable()
    if has(editor.outline.flanked(down, line), place):
        letters = join(editor.tiles[1 - down, place], line, editor.trie, editor.no_values, letters)[
            0
        ]
    return letters


@helper
def _viable(
    editor: Editor,
    node: int,
    letters: int,
    down: int,
    line: int,
    places: int,
    place: int,
    stop: int,
) -> int:
    """The letters that get past the old tiles that come next, and can then end at `stop`."""
    trie = editor.trie
    viable, letters = 0, 0 if node == NOWHERE else letters & next_letters(trie, node)
    next_gap = lowest_bit(above(places, place) | 1 << stop)
    while letters:
        letter, letters = lowest_bit(letters), without_lowest(letters)
        after = editor.node_after(child(trie, node, letter), down, line, place + 1, next_gap)
        if after != NOWHERE:
            viable |= has(endings(trie, after), stop - next_gap) << letter
    return viable


@helper
def _put_back_all(bag: Supply, letters: Array, places: int) -> None:
    while places:
        bag.put_back(letters[lowest_bit(places)])
        places = without_lowest(places)


@helper
def _draw_all(bag: Supply, letters: Array, places: int) -> None:
    while places:
        bag.draw(letters[lowest_bit(places)])
        places = without_lowest(places)
