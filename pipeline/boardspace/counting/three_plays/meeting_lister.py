"""What the kernels that list meetings are given."""

from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.catalogue import (
    PartnerTables,
    ThirdTables,
)
from boardspace.counting.three_plays.meetings import Lists
from boardspace.counting.three_plays.shapes import Layout
from boardspace.counting.three_plays.strip import Strip, new_strip
from boardspace.counting.three_plays.suffixes import new_walk
from boardspace.counting.three_plays.vocabulary import Vocabulary
from boardspace.engine.index.hooks import BACK, FRONT
from boardspace.game.game import Game
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record


class Group(Record):
    """The partners that show the same, from the thirds' first column to another."""

    next: int  # the first of its ranges that is not yet in a longer group
    stop: int
    has_letter: int


class Hub(NamedTuple):
    word: int
    tiles: Array
    has_beside: bool  # whether a partner can lie beside it
    partners: Layout
    thirds: Layout
    blocks: Array  # the partners', or the thirds'; a meeting whose block has no rounds is not made

    @helper
    def needs(self, case: int, row: int, number: int) -> bool:
        """Whether any pair in this block has a weight."""
        return self.blocks[case, row, number].rounds != 0

    @helper
    def last_column(self) -> int:
        return len(self.tiles) - 1

    @helper
    def has_column(self, column: int) -> bool:
        return 0 <= column < len(self.tiles)


class MeetingLister(NamedTuple):
    """What stays the same from hub to hub."""

    partners: PartnerTables
    thirds: ThirdTables
    kinds: int  # of letter
    allowed: Array  # from `letters_beside`
    tiles: Array  # of each word; and its length and hooks
    lengths: Array
    hooks: Array
    hooks_of_rest: Array
    extensions: Array
    third_forms: Array  # of each entry
    strip: Strip
    tally: Array  # (kinds + 2,): for a counting sort
    groups: Array  # of Group, by column

    @helper
    def hooks_at(self, word: int, column: int) -> int:
        """The letters that a word takes in the column just before the hub, or just after it."""
        return self.hooks[word, FRONT if column < 0 else BACK]

    @helper
    def lay_beside(self, hub: Hub, row: int) -> None:
        """Let the strip allow the letters that make words of two with the hub's."""
        self.strip.lay_plain(self.allowed, row, hub.tiles, 0)

    @helper
    def add_plain(self, hub: Hub, row: int, nodes: Array, lists: Lists, layout: Layout) -> None:
        """The words of a suffix table that lie beside the hub, and make words of two letters."""
        self.lay_beside(hub, row)
        self.strip.add_words(nodes, lists, layout, starts=(0, hub.last_column()), reach=0)

    @helper
    def add_partners(self, hub: Hub, lists: Lists, starts: tuple[int, int], reach: int) -> None:
        """Those on the strip: they enter it between two columns, inclusive, and reach another."""
        self.strip.add_words(self.partners.beside, lists, hub.partners, starts, reach)


def make_meeting_lister(
    game: Game,
    vocabulary: Vocabulary,
    partners: PartnerTables,
    thirds: ThirdTables,
    third_forms: Array,
) -> MeetingLister:
    words = vocabulary.words
    walk = new_walk(game.rack_size + 1, max(len(partners.beside), len(thirds.corner)))
    return MeetingLister(
        partners,
        thirds,
        len(game.letters),
        vocabulary.allowed,
        words.tiles,
        words.lengths,
        words.hooks,
        vocabulary.hooks_of_rest,
        vocabulary.extensions,
        third_forms,
        new_strip(game.side, walk),
        tally=np.zeros(len(game.letters) + 2, np.int64),
        groups=Group.array(game.side + 1),
    )
