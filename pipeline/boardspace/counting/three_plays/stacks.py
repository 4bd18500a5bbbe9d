"""Lists the meetings of the case stack: a partner on one side of the hub, a third on the other."""

from boardspace.counting.three_plays.blocks import STACK, stack_number
from boardspace.counting.three_plays.meeting_lister import Group, Hub, MeetingLister
from boardspace.counting.three_plays.meetings import EntryRange, Meetings
from boardspace.counting.three_plays.shapes import ABOVE, BELOW
from boardspace.counting.three_plays.strip import GAP
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array


@helper
def list_stacks(lister: MeetingLister, hub: Hub, meetings: Meetings, done: int) -> int:
    """A meeting for each span of the thirds, and each thing that partners show on that span.

    Each row and start is a turn. It skips the `done` ones, and returns how many then are; or 0, if
    all are.
    """
    partners, turn = meetings.partners, 0
    for row in ABOVE, BELOW:
        first = partners.mark()
        lister.add_plain(hub, row, lister.partners.beside, partners, hub.partners)
        count = partners.mark() - first
        lister.lay_beside(hub, _opposite(row))
        # From right to left, each start has a copy of the partners, sorted by its columns onward.
        for start in range(hub.last_column(), -1, -1):
            if turn > done and meetings.thirds.has_enough():
                return turn
            partners.reserve(count)
            if partners.is_full():
                return turn
            _sort_by_column(lister, partners.ranges[first : first + 2 * count], start)
            first, turn = first + count, turn + 1
            if turn > done:
                _list_stacks_from(lister, hub, meetings, start, first, first + count)
    return 0


@helper
def _opposite(row: int) -> int:
    return BELOW if row == ABOVE else ABOVE


@helper
def _shown(lister: MeetingLister, some: EntryRange, column: int) -> int:
    """What a range of partners has in one of the hub's columns: a letter + 1, or GAP."""
    word = lister.partners.words[some.first]
    index = lister.partners.indices[some.first] + column - some.column
    return lister.tiles[word, index] + 1 if 0 <= index < lister.lengths[word] else GAP


@helper
def _sort_by_column(lister: MeetingLister, ranges: Array, column: int) -> None:
    """Copy the first half to the second. Ties stay in order, which is that of the later columns."""
    tally, count = lister.tally, len(ranges) // 2
    for shown in range(len(tally)):
        tally[shown] = 0
    for some in ranges[:count]:
        tally[_shown(lister, some, column) + 1] += 1
    for shown in range(1, len(tally)):
        tally[shown] += tally[shown - 1]
    for some in ranges[:count]:
        shown = _shown(lister, some, column)
        ranges[count + tally[shown]] = some
        tally[shown] += 1


@helper
def _list_stacks_from(
    lister: MeetingLister, hub: Hub, meetings: Meetings, start: int, first: int, stop: int
) -> None:
    """Split sorted partners by one column after another, and walk the thirds in step."""
    strip, ranges, groups = lister.strip, meetings.partners.ranges, lister.groups
    thirds_row, length = strip.extent.row, len(hub.tiles)
    groups[start].next, groups[start].stop, groups[start].has_letter = first, stop, False
    strip.begin(start)
    column = start
    while column >= start:
        group = groups[column]
        if column == length or group.next == group.stop:
            column -= 1
            continue
        alike = groups[column + 1]
        shown = _split_off(lister, ranges, group, alike, column)
        allowed = lister.allowed[thirds_row, hub.tiles[column]]
        if not strip.walk.step(lister.thirds.beside, column - start, allowed[shown], allowed[GAP]):
            continue
        if alike.has_letter:  # or else the two plays share no column, and are apart
            meetings.begin()
            strip.add_reached(lister.thirds.beside, meetings.thirds, hub.thirds, start, column)
            span = stack_number(length, start, column)
            meetings.end_sharing(alike.next, alike.stop, STACK, _opposite(thirds_row), span)
        column += 1


@helper
def _split_off(
    lister: MeetingLister, ranges: Array, group: Group, alike: Group, column: int
) -> int:
    """Move a group's next ranges that show the same in a column to `alike`. What do they show?"""
    first = group.next
    shown, stop = _shown(lister, ranges[first], column), first + 1
    while stop < group.stop and _shown(lister, ranges[stop], column) == shown:
        stop += 1
    alike.next, alike.stop, group.next = first, stop, stop
    alike.has_letter = group.has_letter | (shown != GAP)
    return shown
