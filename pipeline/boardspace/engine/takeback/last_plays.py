"""Which plays could have come last on a board: those that leave a valid one when taken back."""

from boardspace.engine.takeback.shape import Shape
from boardspace.runtime.kernels.bits import (
    above,
    beside,
    count_bits,
    count_runs,
    first_run,
    lowest_bit,
    several,
    without_lowest,
)
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Record, halted

UNLIMITED = 1 << 60  # work that would take centuries
_WORK_OF_JOINING = 8  # of testing that a board holds together, in sets of tiles tried


class Cursor(Record):
    """A last play, and how far the walk over all of them has come."""

    down: int
    line: int
    places: int  # of the play's tiles; none before the first play of a run
    lines_done: int
    run: int  # that holds the play
    loose: int  # the run's tiles that the crossing words can do without
    settled: int  # whether a search has no need to try another play


@helper
def rewind(cursor: Cursor) -> None:
    cursor.lines_done = cursor.run = cursor.places = cursor.settled = 0


@helper
def start_run_again(cursor: Cursor, loose: int) -> None:
    """Go back to the first play of the cursor's run, and try only these of its loose tiles."""
    cursor.loose, cursor.places = loose, loose + 1  # whose next subset is the whole


@helper
def may_go_on(shape: Shape, limit: int) -> bool:
    return shape.counts.work < limit and not halted(shape.halt)


@helper
def next_last_play(shape: Shape, cursor: Cursor, most: int, turn: int, limit: int) -> bool:
    """Move to the next last play of at most `most` tiles.

    Lines are tried from number `turn` on. It gives up when the work passes `limit`.
    """
    lines = 2 * shape.outline.side
    while cursor.lines_done < lines and may_go_on(shape, limit):
        down, line = shape.outline.nth_line(cursor.lines_done + turn)
        cursor.down, cursor.line = down, line
        if cursor.places:
            places = _next_subset(cursor.places, cursor.loose)
        else:
            places = _enter_next_run(shape, cursor)
        run, loose = cursor.run, cursor.loose
        while places and may_go_on(shape, limit):
            shape.counts.work += 1
            if count_bits(places) <= most and _can_be_last(shape, down, line, places, run ^ places):
                cursor.places = places
                return True
            places = _next_subset(places, loose)
        cursor.places = 0
    return False


@helper
def _next_subset(subset: int, whole: int) -> int:
    """Counts down from the whole set to the empty one."""
    return (subset - 1) & whole


@helper
def _enter_next_run(shape: Shape, cursor: Cursor) -> int:
    """Move along the line, or past its end. Returns the loose tiles there."""
    later = shape.outline.along(cursor.down, cursor.line)
    if cursor.run:
        later = above(later, lowest_bit(cursor.run)) & ~cursor.run
    cursor.run = run = first_run(later)
    cursor.lines_done += run == 0
    cursor.loose = _loose(shape, cursor.down, cursor.line, run) if several(run) else 0
    return cursor.loose


@helper
def _loose(shape: Shape, down: int, line: int, run: int) -> int:
    """The tiles of a run whose crossing lines would still hold only words without them."""
    loose, crossed = run, run & shape.outline.flanked(down, line)
    while crossed:
        place, crossed = lowest_bit(crossed), without_lowest(crossed)
        rest = shape.outline.along(1 - down, place) ^ (1 << line)
        if not shape.only_words(1 - down, place, rest):
            loose ^= 1 << place
    return loose


@helper
def _can_be_last(shape: Shape, down: int, line: int, places: int, kept: int) -> bool:
    """Whether the board is valid without these loose tiles, which leave `kept` of their run."""
    outline = shape.outline
    crossed = outline.flanked(down, line)
    stranded = kept & ~(beside(kept) | crossed)
    tried_across = down and not several(places) and places & crossed
    if stranded or tried_across or not shape.only_words(down, line, kept):
        return False
    left = shape.counts.tiles - count_bits(places)
    if left == 0:
        return True
    shape.counts.work += _WORK_OF_JOINING
    if left == 1 or outline.has_centre(line, places):
        return False
    at_an_end = outline.contacts(down, line, places, kept) <= 1
    return at_an_end or outline.holds_without(down, line, places)


@helper
def twig_of(shape: Shape, down: int, line: int, run: int) -> int:
    """The run's *twig*, if it has one: tiles that can come last if the board can be built at all.

    A twig touches nothing but the one or two tiles that are left of its run, and the run misses
    the centre. Leave the twig out of any way to build the board, and each play is still legal.
    """
    stem = run & shape.outline.flanked(down, line)
    if stem == 0 or shape.outline.has_centre(line, run):
        return 0
    short = count_bits(stem) <= 2 and count_runs(stem) == 1
    return run ^ stem if short and shape.only_words(down, line, stem) else 0
