"""Lists the meetings of a hub, case by case. docs/method/three-plays.md pictures each.

A list may have plays whose weight is 0, such as a third that runs into the partner.
Columns count from the hub's first tile, so a hook in front of it is in column -1.
"""

from boardspace.counting.three_plays.blocks import APART, CORNER, EXTENSION, RUNG, rung_number
from boardspace.counting.three_plays.catalogue import (
    THROUGH_BOTH,
    THROUGH_NEITHER,
    THROUGH_PARTNER,
)
from boardspace.counting.three_plays.catalogue_builder import pair_key
from boardspace.counting.three_plays.meeting_lister import Hub, MeetingLister
from boardspace.counting.three_plays.meetings import Lists, Meetings
from boardspace.counting.three_plays.shapes import ABOVE, BELOW
from boardspace.counting.three_plays.stacks import list_stacks
from boardspace.counting.three_plays.strip import GAP
from boardspace.runtime.kernels.bits import has, lowest_bit, without_lowest
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array


@kernel
def list_meetings(lister: MeetingLister, hub: Hub, meetings: Meetings, done: int) -> int:
    """The first is the one of the case apart. If there is none, the hub has no partner.

    Stacks may be too many at once. It then returns a number, to give as `done` for the rest.
    """
    meetings.clear()
    if not done:
        if not _list_apart(lister, hub, meetings):
            return 0
        for row in ABOVE, BELOW:
            for column in range(len(hub.tiles)):
                if hub.needs(CORNER, row, column):
                    _list_corners(lister, hub, meetings, row, column)
            for column in range(-1, len(hub.tiles) + 1):
                if hub.needs(RUNG, row, rung_number(column)):
                    _list_rungs(lister, hub, meetings, row, column)
    return list_stacks(lister, hub, meetings, done) if hub.has_beside else 0


@helper
def _list_apart(lister: MeetingLister, hub: Hub, meetings: Meetings) -> bool:
    """Every partner meets every third that touches the hub alone. Is there any partner?"""
    meetings.begin()
    _add_every_partner(lister, hub, meetings.partners)
    if not meetings.partners.has_any():
        return False
    _add_every_third(lister, hub, meetings.thirds)
    meetings.end(APART, 0, 0)
    return True


@helper
def _add_every_partner(lister: MeetingLister, hub: Hub, partners: Lists) -> None:
    """In the hub's line, down through it, and beside it."""
    partners.add_key(lister.partners.alone, hub.word, 0)
    for column in range(len(hub.tiles)):
        partners.add_key(lister.partners.down, hub.tiles[column], hub.partners.down_place(column))
    if hub.has_beside:
        for row in ABOVE, BELOW:
            lister.add_plain(hub, row, lister.partners.beside, partners, hub.partners)


@helper
def _add_every_third(lister: MeetingLister, hub: Hub, thirds: Lists) -> None:
    """Those that extend the hub, go down through it, hook it, and lie beside it."""
    thirds.add_key(lister.thirds.longer, hub.word, 0)
    for column in range(len(hub.tiles)):
        thirds.add_key(lister.thirds.through, hub.tiles[column], hub.thirds.down_place(column))
    for column in -1, len(hub.tiles):
        letters = lister.hooks_at(hub.word, column)
        while letters:
            letter, letters = lowest_bit(letters), without_lowest(letters)
            place = hub.thirds.down_place(column)
            if column < 0 and has(lister.hooks_of_rest[hub.word], letter):
                place = hub.thirds.hooks_rest_place()
            thirds.add_key(lister.thirds.hooking, letter, place)
    for row in ABOVE, BELOW:
        lister.add_plain(hub, row, lister.thirds.beside, thirds, hub.thirds)


@helper
def _list_corners(
    lister: MeetingLister, hub: Hub, meetings: Meetings, row: int, column: int
) -> None:
    """A meeting for each letter on the square where the partner's column meets the third's row."""
    partners, thirds, strip = meetings.partners, meetings.thirds, lister.strip
    lister.lay_beside(hub, row)
    for letter in range(lister.kinds):
        meetings.begin()
        key = pair_key(lister.kinds, hub.tiles[column], letter)
        partners.add_key(lister.partners.corner[row], key, hub.partners.down_place(column))
        if partners.has_any():
            strip.allow(column, 1 << letter)
            strip.add_words(
                lister.thirds.corner, thirds, hub.thirds, starts=(0, column), reach=column
            )
            meetings.end(CORNER, row, column)


@helper
def _list_rungs(lister: MeetingLister, hub: Hub, meetings: Meetings, row: int, column: int) -> None:
    """A meeting for each letter that the partner has in the third's column, or takes as a hook."""
    crosses_hub = hub.has_column(column)
    if not _in_hub_row(lister, hub, column):
        return
    kind = THROUGH_BOTH if crosses_hub else THROUGH_PARTNER
    # The partner has a tile in the third's column, and one beside the hub.
    starts, reach = (min(column, 0), min(column, hub.last_column())), max(column, 0)
    lister.lay_beside(hub, row)
    for letter in range(lister.kinds):
        if crosses_hub and not has(lister.allowed[row, hub.tiles[column], GAP], letter):
            continue
        meetings.begin()
        _add_rungs(lister, hub, meetings.thirds, kind, row, column, letter)
        if meetings.thirds.has_any():
            lister.strip.allow(column, 1 << letter)
            lister.add_partners(hub, meetings.partners, starts, reach)
            meetings.end(RUNG, row, rung_number(column))
    if row == BELOW and not crosses_hub:
        _list_double_hooks(lister, hub, meetings, column)


@helper
def _list_double_hooks(lister: MeetingLister, hub: Hub, meetings: Meetings, column: int) -> None:
    """The rungs that hook both words, where a partner below the hub ends flush with it."""
    partners, first = meetings.partners, meetings.partners.mark()
    end = 0 if column < 0 else hub.last_column()
    lister.lay_beside(hub, BELOW)
    lister.strip.allow(column, 0)  # no letter, so the partner stops short of the third
    lister.add_partners(hub, partners, starts=(0, end), reach=end)
    flush = partners.ranges[first : partners.mark()]
    for letter in range(lister.kinds):
        meetings.begin()
        _add_rungs(lister, hub, meetings.thirds, THROUGH_NEITHER, BELOW, column, letter)
        if meetings.thirds.has_any():
            _add_those_hooked(lister, flush, partners, column, letter)
            meetings.end(RUNG, BELOW, rung_number(column))


@helper
def _add_those_hooked(
    lister: MeetingLister, ranges: Array, partners: Lists, column: int, letter: int
) -> None:
    """The partners, among some, that take a letter as a hook in that column."""
    for some in ranges:
        for entry in range(some.first, some.stop):
            if has(lister.hooks_at(lister.partners.words[entry], column), letter):
                partners.add(entry, entry + 1, some.place, some.column)


@helper
def _in_hub_row(lister: MeetingLister, hub: Hub, column: int) -> int:
    """The letters that a down word may have in the hub's row: the hub's own, or its hooks."""
    return 1 << hub.tiles[column] if hub.has_column(column) else lister.hooks_at(hub.word, column)


@helper
def _add_rungs(
    lister: MeetingLister, hub: Hub, thirds: Lists, kind: int, row: int, column: int, letter: int
) -> None:
    """The down words that suit the hub's row, and have this letter in the partner's."""
    in_hub_row = _in_hub_row(lister, hub, column)
    while in_hub_row:
        key = pair_key(lister.kinds, lowest_bit(in_hub_row), letter)
        thirds.add_key(lister.thirds.rung[kind, row], key, hub.thirds.down_place(column))
        in_hub_row = without_lowest(in_hub_row)


@kernel
def list_extensions(
    lister: MeetingLister, hub: Hub, meetings: Meetings, first: int, stop: int
) -> int:
    """A meeting for each of some longer words and each row: the partners that it passes."""
    meetings.clear()
    for entry in range(first, stop):
        form = lister.third_forms[entry]
        for row in ABOVE, BELOW:
            if hub.needs(EXTENSION, row, form):
                meetings.begin()
                _add_those_passed(lister, hub, meetings.partners, entry, row)
                meetings.thirds.add(entry, entry + 1, place=0, column=0)
                meetings.end(EXTENSION, row, form)
    return 0


@helper
def _add_those_passed(
    lister: MeetingLister, hub: Hub, partners: Lists, entry: int, row: int
) -> None:
    """The partners beside the hub that also lie beside the new tiles of a longer word."""
    longer = lister.extensions[entry - lister.thirds.longer[0]]
    tiles = lister.tiles[longer.outer][: lister.lengths[longer.outer]]
    lister.strip.lay_plain(lister.allowed, row, tiles, -longer.front)
    lister.add_partners(hub, partners, starts=(-longer.front, -1), reach=0)
    if longer.back:
        lister.add_partners(hub, partners, starts=(0, hub.last_column()), reach=len(hub.tiles))
