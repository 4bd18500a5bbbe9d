"""The kernel that finds every play on a board.

An *anchor* is an empty square beside a tile, and each play belongs to the first anchor that it
covers. Up to that anchor its tiles touch nothing, so they are one of the supply's `Starts`. From
there on, the trie is searched along the line. A search knows the places where its word may end,
and the trie knows the lengths below each node, so most branches are never entered. The ends whose
score cannot reach the recorder's threshold are struck out as well.
"""

from typing import NamedTuple

from boardspace.game.rules import BLANK
from boardspace.kernels.arrays import Array, Halt, Record, halted
from boardspace.kernels.bits import EVERYTHING, lowest_bit, without_lowest
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.lexicon.trie import NOWHERE, Trie, child, endings, next_letters
from boardspace.moves.bounds import Bounds, extras
from boardspace.moves.candidate import Candidate
from boardspace.moves.recorders import Recorder
from boardspace.moves.starts import Starts
from boardspace.moves.supply import CODES, drawn, returned, usable

MOST_PLAYS = 50_000_000  # on one board; a search gives up beyond them


class Sampler(Record):
    stride: int  # from one searched start of a word to the next
    skip: int  # how many are still to be passed over


class Fork(Record):
    node: int
    options: int  # the letters still to try


class Search(NamedTuple):
    trie: Trie
    candidate: Candidate
    starts: Starts
    bounds: Bounds
    forks: Array  # (side,): at each place of the word
    sampler: Sampler
    halt: Halt


class Batch(NamedTuple):
    """See `Generator.plays`."""

    boards: Array
    supplies: Array
    most: Array
    skips: Array
    openings_down: int


@kernel
def search_boards(search: Search, recorder: Recorder, batch: Batch, first: int) -> int:
    """Search from board `first` on. Returns the first board whose plays did not fit."""
    candidate, squares, side = search.candidate, search.candidate.squares, batch.boards.shape[1]
    recorder.rows.tally.rows = 0
    for number in range(first, len(batch.boards)):
        candidate.at.board, search.sampler.skip = number, batch.skips[number]
        longest = _deal(search, batch.supplies[number], batch.most[number])
        squares.survey(batch.boards[number], search.trie, candidate.prices.values)
        recorder.rows.begin_board()
        opening = squares.is_empty()
        for down in range(2 if batch.openings_down or not opening else 1):
            for line in range(side):
                anchors = (line == side // 2) << line if opening else squares.anchors(down, line)
                candidate.at.down, candidate.at.line = down, line
                _search_line(search, recorder, anchors, longest)
        if recorder.rows.overflowed() or halted(search.halt):
            return number
    return len(batch.boards)


@helper
def _deal(search: Search, counts: Array, most: int) -> int:
    """Take up a supply. Returns the most tiles that a play may have."""
    candidate, size = search.candidate, 0
    for code in range(CODES):
        size += counts[code]
    longest = min(size, most, candidate.prices.rack_size)
    candidate.deal(counts, size)
    search.starts.fill(search.trie, candidate.supply, longest)
    search.bounds.appraise(candidate.supply, candidate.prices)
    return longest


@helper
def _search_line(search: Search, recorder: Recorder, anchors: int, most: int) -> None:
    at, squares = search.candidate.at, search.candidate.squares
    tiles, allowed = squares.tiles[at.down, at.line], squares.allowed[at.down, at.line]
    playable = search.candidate.supply.usable()
    free = 0  # the first place after the previous anchor
    while anchors:
        anchor, anchors = lowest_bit(anchors), without_lowest(anchors)
        joined = anchor > 0 and tiles[anchor - 1] >= 0
        sizes = 1 if joined else min(most, anchor - free + 1)
        free = anchor + 1
        for size in range(sizes if allowed[anchor] & playable else 0, 0, -1):
            # The word starts with `size` new tiles that end on the anchor, or with old tiles.
            start = anchor - size + 1
            while joined and start > 0 and tiles[start - 1] >= 0:
                start -= 1
            at.start = start
            ends = _ends(search, anchor, most, recorder.threshold())
            _try_starts(search, recorder, 0 if joined else size, allowed[anchor], ends)


@helper
def _ends(search: Search, anchor: int, most: int, threshold: int) -> int:
    """A bit for each place before which the word may end."""
    candidate, bounds, at = search.candidate, search.bounds, search.candidate.at
    squares, supply, prices = candidate.squares, candidate.supply, candidate.prices
    tiles, spots = squares.tiles[at.down, at.line], squares.spots[at.down, at.line]
    # One tile that makes a word both ways is listed across.
    least = 2 if at.down and spots[anchor].cross_times else 1
    ends = placed = main = crosses = 0
    multiplier = 1
    for place in range(at.start, len(spots)):
        letters = squares.allowed[at.down, at.line, place] & supply.usable()
        if tiles[place] < 0 and (placed == most or letters == 0):
            break
        placed += tiles[place] < 0
        bound = 0
        if threshold > 0:
            value = bounds.dearest(supply, prices, letters) if tiles[place] < 0 else 0
            along, across = extras(spots[place], value)
            main, crosses = main + along, crosses + across
            multiplier *= spots[place].word_times
            bound = (main + bounds.richest[placed]) * multiplier + crosses + prices.bonus(placed)
        whole = place >= anchor and tiles[place + 1] < 0 and placed >= least
        ends |= (whole and bound >= threshold) << (place + 1)
    return ends


@helper
def _try_starts(search: Search, recorder: Recorder, size: int, last: int, ends: int) -> None:
    """Extend each prefix of `size` tiles that ends in one of the letters `last`, and may go on."""
    at, squares, starts = search.candidate.at, search.candidate.squares, search.starts
    place, stride = at.start + size, search.sampler.stride
    following, lengths = squares.allowed[at.down, at.line, place], ends >> place
    is_open = squares.tiles[at.down, at.line, place] < 0
    number, stop = starts.bounds[size] + search.sampler.skip, starts.bounds[size + (ends != 0)]
    while number < stop:
        prefix = starts.prefixes[number]
        fitting, onward = prefix.endings & lengths, prefix.in_reach if is_open else prefix.following
        goes_on = (fitting > 1) & (onward & following != 0)
        if (prefix.last & last != 0) & (goes_on | fitting & 1):
            _extend(search, recorder, number, place, ends)
        number += stride
    search.sampler.skip = number - stop


@helper
def _extend(search: Search, recorder: Recorder, number: int, first: int, ends: int) -> None:
    """Lay a prefix up to `first`, and hand over every word that goes on from it."""
    trie, candidate, forks = search.trie, search.candidate, search.forks
    at, left, word = candidate.at, candidate.supply.left, candidate.letters
    tiles = candidate.squares.tiles[at.down, at.line]
    allowed = candidate.squares.allowed[at.down, at.line]
    prefix, start = search.starts.prefixes[number], at.start
    node, letters, blanks = prefix.node, prefix.letters, prefix.blanks
    for place in range(start, first):
        word[place] = search.starts.tiles[number, place - start]
        left[word[place]] -= 1
    place = first
    while True:
        fitting = endings(trie, node) & ends >> place
        if fitting & 1 and not halted(search.halt) and recorder.rows.tally.rows <= MOST_PLAYS:
            at.stop, at.forced = place, left[BLANK] - blanks
            recorder.take(candidate)
        options = next_letters(trie, node) & allowed[place] if fitting > 1 else 0
        if tiles[place] < 0:
            options &= usable(letters, blanks)
        after = letter = NOWHERE
        while after == NOWHERE and (options or place > first):
            if options:  # look one step ahead, since most letters lead nowhere
                letter, options = lowest_bit(options), without_lowest(options)
                after = child(trie, node, letter)
                onward = next_letters(trie, after) & allowed[place + 1]
                onward &= EVERYTHING if tiles[place + 1] >= 0 else usable(letters, blanks)
                if endings(trie, after) & ends >> (place + 1) & (EVERYTHING if onward else 1) == 0:
                    after = NOWHERE
            else:
                place -= 1
                node, options = forks[place].node, forks[place].options
                if tiles[place] < 0:
                    letters, blanks = returned(left, word[place], letters, blanks)
        if after == NOWHERE:
            break
        forks[place].node, forks[place].options, word[place] = node, options, letter
        if tiles[place] < 0:
            letters, blanks = drawn(left, letter, letters, blanks)
        node, place = after, place + 1
    for place in range(start, first):
        left[word[place]] += 1
