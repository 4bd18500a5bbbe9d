"""A random play from the bag, with an unbiased estimate of how many there are."""

from boardspace.counting.estimate.dice import random_fraction
from boardspace.counting.estimate.editor import Editor
from boardspace.counting.estimate.random_letters import draw_new_letters
from boardspace.game.game import NO_TILE
from boardspace.game.squares import ACROSS
from boardspace.runtime.kernels.bits import beside, has, lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array


@helper
def random_play(editor: Editor, count: int, child: Array) -> tuple[float, int, int, int]:
    """Draw letters wherever `count` tiles can go, and keep one play by its weight, in `child`.

    Returns an estimate of the number of plays, and that play's direction, line and places.
    """
    total, chosen = 0.0, (0, 0, 0)
    for down in range(2):
        for line in range(editor.outline.side):
            for place in range(editor.outline.side):
                places = _room_once(editor, down, line, place, count)
                weight = draw_new_letters(editor, down, line, places) if places else 0.0
                total += weight
                if weight and random_fraction(editor.dice) * total <= weight:
                    chosen = down, line, places
                    _save_with_drawn(editor, down, line, places, child)
    down, line, places = chosen
    return total, down, line, places


@helper
def _room_once(editor: Editor, down: int, line: int, place: int, count: int) -> int:
    """As `room_for`, with a single tile counted across unless it touches nothing that way."""
    row, column = (place, line) if down else (line, place)
    touches_across = has(beside(editor.outline.along(ACROSS, row)), column)
    if editor.tiles[down, line, place] != NO_TILE or (count == 1 and down == touches_across):
        return 0
    return editor.room_for(down, line, place, count)


@helper
def _save_with_drawn(editor: Editor, down: int, line: int, places: int, board: Array) -> None:
    editor.save(board)
    while places:
        place, places = lowest_bit(places), without_lowest(places)
        row, column = (place, line) if down else (line, place)
        board[row, column] = editor.drawn[place]
