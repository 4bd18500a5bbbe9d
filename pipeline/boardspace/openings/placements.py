"""Every placement, with the number of its replies of each kind."""

from typing import NamedTuple

import numpy as np

from boardspace.lexicon.hooks import BACK, FRONT, load_hooks
from boardspace.lexicon.index import Index
from boardspace.openings.bag import FITS, WAYS
from boardspace.openings.lines import Lines, count_lines
from boardspace.openings.shortwords import ShortWords, centre_offsets, short_words
from boardspace.openings.terms import tally_replies
from boardspace.run.kernels import Array
from boardspace.run.tasks import run_tasks, worker_count

_MOST_PER_TASK = 40_000  # openings; larger tasks share more work, smaller ones use less memory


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
    replies = np.flatnonzero(playable)
    replies = replies[np.argsort(words.lengths[replies], kind="stable")]

    count = len(openings.numbers)
    parts = max(min(worker_count(workers), count // 2000), -(-count // _MOST_PER_TASK), 1)
    tasks = [slice(count * i // parts, count * (i + 1) // parts) for i in range(parts)]
    lines = count_lines(index, openings)
    shared = index, words.take(replies), openings, lines
    results = list(run_tasks(_count_part, shared, tasks, label="replies", workers=workers))
    placements = Placements(*map(np.concatenate, zip(*results, strict=True)))
    repeated = int(lines.boards[FITS] - lines.owned.sum())
    return OpeningCounts(placements, 2 * repeated, 2 * int(lines.boards[WAYS]))


def _count_part(shared: tuple[Index, ShortWords, ShortWords, Lines], part: slice) -> Placements:
    index, replies, all_openings, lines = shared
    game, openings = index.game, all_openings.take(part)
    tally = tally_replies(game, load_hooks(index).of_letters, replies, openings)

    # One entry for each opening and each of its tiles j that can lie on the centre.
    rows, j = np.nonzero(centre_offsets(openings.lengths, game.side, game.rack_size)[:, ::-1])
    j = game.rack_size - 1 - j
    columns, lengths = game.centre - j, openings.lengths[rows]
    all_cross = tally.short_cross.sum(axis=1) + tally.long_cross

    def measure(which: int) -> tuple[Array, ...]:
        cross, parallel = all_cross[rows, which], tally.parallel[rows, j, which]
        hook = tally.hook[rows, FRONT, which] * (columns > 0)
        hook += tally.hook[rows, BACK, which] * (columns + lengths < game.side)
        # A hook on an opening shorter than the rack is also a cross reply to the longer word.
        across = cross + parallel + hook * (lengths == game.rack_size)
        # Two openings that cross on the centre, and a 2×2 block, belong to the across opening.
        down = across - tally.short_cross[rows, j, which] - tally.squares[rows, which]
        return cross, lines.extend[part][rows, j, which], hook, parallel, across, down

    cross, extend, hook, parallel, across, down = measure(FITS)
    with_blanks = measure(WAYS)
    owned_lines = lines.owned[part][rows, j]
    return Placements(
        openings.numbers[rows], columns, lines.ways[part][rows], cross, extend, hook, parallel,
        sequences_with_blanks=np.sum(with_blanks[:4], axis=0),
        owned_across=across + owned_lines,
        owned_down=down + owned_lines,
        owned_ways=np.sum(with_blanks[4:], axis=0),
    )  # fmt: skip
