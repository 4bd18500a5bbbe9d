"""The ladder from the hand count to the exact one, and the totals."""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.calling import kernel
from boardspace.lexicon.index import Index, Words
from boardspace.openings.placements import OpeningCounts
from boardspace.openings.shortwords import ShortWords, positions

STEPS = {
    "naive": "Opening length times the words that share each of its letters",
    "alignments": "A word counts at each position that holds the letter",
    "edge": "Both words stay on the board",
    "rack": "The reply puts down no more than a rack",
    "bag": "Both plays fit the bag: these are the cross replies",
    "all_plays": "Extend, hook and parallel replies are added",
    "both_directions": "The opening may also go down: all sequences of two plays",
    "distinct": "Sequences that leave the same board count once",
}


class Totals(NamedTuple):
    """The exact counts after a number of plays."""

    plays: int
    sequences: int
    boards: int
    new_boards: int
    sequences_with_blanks: int
    boards_with_blanks: int


def exact_sum(counts: Array) -> int:
    """A sum that cannot wrap."""
    return (int((counts >> 32).sum()) << 32) + int((counts & 0xFFFFFFFF).sum())


def hand_steps(index: Index, openings: ShortWords) -> dict[str, Array]:
    """Each opening word's share of the four steps that ignore the bag."""
    game = index.game
    crossers = np.zeros((4, len(game.letters) + 1), np.int64)  # the last column, END's, stays 0
    _count_crossers(index.words, game.centre, game.rack_size, crossers)
    places = positions(openings.lengths, game.side)
    factors = openings.lengths, openings.lengths, places, places
    tiles = openings.tiles.T.astype(np.intp)
    return {
        name: factor * by_letter[tiles].sum(axis=0)
        for name, factor, by_letter in zip(STEPS, factors, crossers, strict=False)
    }


@kernel
def _count_crossers(words: Words, centre: int, rack: int, crossers: Array) -> int:
    """For each step and letter, the replies that the step counts through that letter."""
    for word in range(len(words.starts) - 1):
        start, stop, seen = words.starts[word], words.starts[word + 1] - 1, 0
        for i in range(start, stop):
            letter = words.tiles[i]
            on_board = i - start <= centre and stop - 1 - i <= centre
            crossers[0, letter] += ~seen >> letter & 1
            crossers[1, letter] += 1
            crossers[2, letter] += on_board
            crossers[3, letter] += on_board and stop - start - 1 <= rack
            seen |= 1 << letter
    return 0


def totals(counts: OpeningCounts) -> list[Totals]:
    placements = counts.placements
    openings, ways = 2 * len(placements.words), 2 * exact_sum(placements.ways)
    new = exact_sum(placements.owned_across + placements.owned_down)
    return [
        Totals(1, openings, openings, openings, ways, ways),
        Totals(
            plays=2,
            sequences=2 * exact_sum(placements.replies()),
            boards=new + counts.repeated,
            new_boards=new,
            sequences_with_blanks=2 * exact_sum(placements.sequences_with_blanks),
            boards_with_blanks=exact_sum(placements.owned_ways) + counts.line_ways,
        ),
    ]
