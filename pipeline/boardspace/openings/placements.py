"""Every placement, with the number of its replies of each kind."""

from typing import NamedTuple

import numpy as np

from boardspace.kernels.arrays import Array
from boardspace.kernels.calling import kernel
from boardspace.lexicon.hooks import BACK, FRONT, load_hooks
from boardspace.lexicon.index import Index
from boardspace.openings.bag import FITS, WAYS
from boardspace.openings.lines import Lines, count_lines
from boardspace.openings.shortwords import ShortWords, positions, short_words
from boardspace.openings.terms import Tally, tally_replies
from boardspace.tasks.running import run_tasks, worker_count

_MOST_PER_TASK = 80_000  # openings; larger tasks share more work, smaller ones use less memory


class Placements(NamedTuple):
    """A row per placement, by word and then by column.

    A board that several sequences make is *owned* by the first of them, in this order: fewer
    plays, across before down, the longer opening, the word, the square.
    """

    words: Array  # the opening's number in the lexicon
    columns: Array  # of its first tile, from 0
    ways: Array  # to choose blank squares in the opening alone
    cross: Array
    extend: Array
    hook: Array
    parallel: Array
    sequences_with_blanks: Array
    owned_across: Array  # the boards that it owns with a reply
    owned_down: Array  # and that its transpose owns
    owned_ways: Array  # both together, with blanks, and without the boards of a single word

    def replies(self) -> Array:
        return self.cross + self.extend + self.hook + self.parallel


class OpeningCounts(NamedTuple):
    placements: Placements
    repeated: int  # the boards that two plays make, and one play too
    line_ways: int  # the boards of a single word that two plays make, with blanks


def count_placements(index: Index, workers: int | None = None) -> OpeningCounts:
    game = index.game
    words = short_words(index, game.rack_size + 1)
    playable = (words.excess <= game.blanks) & (words.lengths <= game.side)
    openings = words.take(playable & (words.lengths <= game.rack_size))

    count = len(openings.numbers)
    pieces = max(min(worker_count(workers) // 2, count // 2000), -(-count // _MOST_PER_TASK), 1)
    parts = [slice(count * i // pieces, count * (i + 1) // pieces) for i in range(pieces)]
    tasks = [(part, corrections) for part in parts for corrections in (True, False)]
    shared = index, words.take(playable), openings
    lines = count_lines(index, openings)

    size = int(positions(openings.lengths, game.side).sum())
    placements, row = Placements(*np.zeros((len(Placements._fields), size), np.int64)), 0
    tallies = run_tasks(_tally, shared, tasks, label="replies", workers=workers)
    for part, tally, rest in zip(parts, tallies, tallies, strict=True):
        for total, array in zip(tally, rest, strict=True):
            total += array
        row = _place(game.side, openings, lines, part.start, tally, placements, row)
    repeated = int(lines.boards[FITS] - lines.owned.sum())
    return OpeningCounts(placements, 2 * repeated, 2 * int(lines.boards[WAYS]))


def _tally(shared: tuple[Index, ShortWords, ShortWords], task: tuple[slice, bool]) -> Tally:
    (index, words, openings), (part, corrections) = shared, task
    neighbours = load_hooks(index).of_letters
    return tally_replies(index.game, neighbours, words, openings.take(part), corrections)


@kernel
def _place(
    side: int,
    openings: ShortWords,
    lines: Lines,
    first: int,
    tally: Tally,
    out: Placements,
    row: int,
) -> int:
    """Fill in the placements of the openings from `first` on. Returns the next free row."""
    rack, centre = lines.owned.shape[1], side // 2
    for i in range(len(tally.hook)):
        opening = first + i
        length = openings.lengths[opening]
        for column in range(max(centre - length + 1, 0), min(centre, side - length) + 1):
            j = centre - column
            out.words[row], out.columns[row] = openings.numbers[opening], column
            out.ways[row] = lines.ways[opening]
            for measure in (FITS, WAYS):
                cross = tally.long_cross[i, measure]
                for tile in range(length):
                    cross += tally.short_cross[i, tile, measure]
                hook = tally.hook[i, FRONT, measure] * (column > 0)
                hook += tally.hook[i, BACK, measure] * (column + length < side)
                extend, parallel = lines.extend[opening, j, measure], tally.parallel[i, j, measure]
                # A hook on an opening shorter than the rack is a cross reply to the longer word.
                across = cross + parallel + hook * (length == rack)
                # Two openings that cross on the centre, and a 2×2 block, belong to the across one.
                down = across - tally.short_cross[i, j, measure] - tally.squares[i, measure]
                if measure == FITS:
                    out.cross[row], out.extend[row] = cross, extend
                    out.hook[row], out.parallel[row] = hook, parallel
                    out.owned_across[row] = across + lines.owned[opening, j]
                    out.owned_down[row] = down + lines.owned[opening, j]
                else:
                    out.sequences_with_blanks[row] = cross + extend + hook + parallel
                    out.owned_ways[row] = across + down
            row += 1
    return row
