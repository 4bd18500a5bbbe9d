"""Whether a game can end on the editor's board. It throws no dice."""

from typing import NamedTuple

from boardspace.counting.estimate.editor import Editor
from boardspace.counting.estimate.random_letters import letters_for
from boardspace.engine.index.trie import ROOT, follow
from boardspace.game.finished import is_finished
from boardspace.game.game import NO_TILE, Game
from boardspace.runtime.kernels.bits import (
    at_or_above,
    count_bits,
    lowest_bit,
    run_at,
    without_lowest,
)
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record


class _Gap(Record):
    """An empty place that is being filled."""

    place: int
    node: int  # of the letters before it
    untried: int  # letters
    letter: int


class Ending(NamedTuple):
    bag_size: int
    gaps: Array  # (side,) of _Gap


def make_ending(game: Game) -> Ending:
    return Ending(game.bag_size, _Gap.array(game.side))


@helper
def can_end(editor: Editor, ending: Ending) -> bool:
    """Whether the board, which is reachable, is finished. Plays are sought only if they matter."""
    size, bag_size, rack_size = editor.size(), ending.bag_size, editor.rack_size
    if is_finished(size, bag_size, rack_size, False):
        return True
    return is_finished(size, bag_size, rack_size, True) and not _has_play(editor, ending.gaps)


@helper
def _has_play(editor: Editor, gaps: Array) -> bool:
    side = editor.outline.side
    for count in range(1, min(editor.rack_size, side) + 1):
        for number in range(2 * side):
            down, line = editor.outline.nth_line(number)
            for place in range(side):
                if editor.tiles[down, line, place] == NO_TILE:
                    places = editor.room_for(down, line, place, count)
                    if places and _can_fill(editor, gaps, down, line, places):
                        return True
    return False


@helper
def _can_fill(editor: Editor, gaps: Array, down: int, line: int, places: int) -> bool:
    """Depth first, up to the last gap. The bag ends as it began."""
    run = run_at(editor.outline.along(down, line) | places, lowest_bit(places))
    depth, last = 0, count_bits(places) - 1
    _enter(editor, gaps[0], down, line, places, run, lowest_bit(run), ROOT)
    while True:
        gap = gaps[depth]
        if gap.untried and depth < last:
            gap.letter, gap.untried = lowest_bit(gap.untried), without_lowest(gap.untried)
            editor.bag.draw(gap.letter)
            depth, node = depth + 1, follow(editor.trie, gap.node, gap.letter)
            _enter(editor, gaps[depth], down, line, places, run, gap.place + 1, node)
        elif gap.untried or depth == 0:
            for earlier in range(depth):
                editor.bag.put_back(gaps[earlier].letter)
            return gap.untried != 0
        else:
            depth -= 1
            editor.bag.put_back(gaps[depth].letter)


@helper
def _enter(
    editor: Editor, gap: _Gap, down: int, line: int, places: int, run: int, start: int, node: int
) -> None:
    """Go from `start`, which has this node, past any old tiles to the next gap."""
    gap.place = lowest_bit(at_or_above(places, start))
    gap.node = editor.node_after(node, down, line, start, gap.place)
    gap.untried = letters_for(editor, down, line, places, run, gap.place, gap.node)
