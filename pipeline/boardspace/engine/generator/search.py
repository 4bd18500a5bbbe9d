"""The kernel that finds every play on a board.

The board is divided into `Spans`. Up to its anchor a word's tiles touch nothing, so they are one of
the supply's `Starts`. From there on, a `SpanWalk` follows the trie along the line. A span knows the
places where its word may end, and the trie knows the lengths below each node, so most branches are
never entered. If the recorder has a threshold, the spans are taken best first, without the ends
whose bound is below it.
"""

from typing import NamedTuple

from boardspace.engine.generator.bounds import Bounds
from boardspace.engine.generator.candidate import Candidate
from boardspace.engine.generator.found import EVERY_PLAY
from boardspace.engine.generator.leave_numbers import Worths
from boardspace.engine.generator.prefixes import Starts
from boardspace.engine.generator.recorders import Recorder
from boardspace.engine.generator.span_walk import SpanWalk
from boardspace.engine.generator.spans import Spans
from boardspace.engine.index.trie import Trie
from boardspace.engine.supply import CODES
from boardspace.runtime.kernels.bits import EVERYTHING, count_bits
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Halt, Record, halted

MOST_PLAYS = 50_000_000  # on one board; a search gives up beyond them


class Sampler(Record):
    stride: int  # from one searched start of a word to the next
    skip: int  # how many are still to be passed over


class Search(NamedTuple):
    trie: Trie
    candidate: Candidate
    starts: Starts
    bounds: Bounds
    spans: Spans
    walk: SpanWalk
    sampler: Sampler
    halt: Halt


class Batch(NamedTuple):
    """See `Generator.plays`."""

    boards: Array
    supplies: Array
    most: Array
    skips: Array
    openings_down: int
    worths: Worths


@kernel
def search_boards(search: Search, recorder: Recorder, batch: Batch, first: int, enough: int) -> int:
    """Search from board `first` until there are over `enough` rows. Returns the next board."""
    candidate, worths = search.candidate, batch.worths
    recorder.rows.tally.rows = 0
    for number in range(first, len(batch.boards)):
        candidate.at.board, search.sampler.skip = number, batch.skips[number]
        longest = _deal(search, batch.supplies[number], batch.most[number])
        candidate.value_leaves(worths.values[worths.firsts[number] : worths.firsts[number + 1]])
        board, letters = batch.boards[number], candidate.supply.usable()
        candidate.squares.survey(board, search.trie, candidate.prices.values, letters)
        recorder.rows.begin_board()
        is_choosy = recorder.threshold() != EVERY_PLAY
        _find_spans(search, longest, batch.openings_down, is_choosy)
        _search_spans(search, recorder, is_choosy)
        if recorder.rows.overflowed() or halted(search.halt):
            return number
        if recorder.rows.tally.rows > enough:
            return number + 1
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
    return longest


@helper
def _find_spans(search: Search, longest: int, openings_down: int, is_choosy: bool) -> None:
    candidate, squares, spans = search.candidate, search.candidate.squares, search.spans
    side, opening, own_words = squares.spots.shape[1], squares.is_empty(), EVERYTHING
    if is_choosy:
        search.bounds.appraise(candidate)
        own_words = search.starts.word_lengths(longest)
    spans.clear()
    for down in range(2 if openings_down or not opening else 1):
        for line in range(side):
            anchors = (line == side // 2) << line if opening else squares.anchors(down, line)
            candidate.at.down, candidate.at.line, first = down, line, spans.progress.listed
            spans.add_line(candidate, anchors, longest, own_words)
            if is_choosy and spans.progress.listed > first:
                spans.add_up_line(candidate, search.bounds)
    if is_choosy:
        spans.bound(candidate, search.bounds)


@helper
def _search_spans(search: Search, recorder: Recorder, is_choosy: bool) -> None:
    at, spans = search.candidate.at, search.spans
    while True:
        number = spans.take_best(recorder.threshold()) if is_choosy else spans.take_next()
        if number < 0:
            return
        span = spans.spans[number]
        at.down, at.line, at.start = span.down, span.line, span.start
        ends = spans.ends_reaching(number, recorder.threshold()) if is_choosy else span.ends
        last = search.candidate.squares.allowed[span.down, span.line, span.anchor]
        blanks = search.candidate.supply.stock.blanks if is_choosy and at.leaves else 0
        spends = blanks > 0 and spans.is_worth_a_blank(search.bounds, number, recorder.threshold())
        search.starts.withheld.blanks = 0 if spends else blanks
        _try_starts(search, recorder, span.size, last, ends)


@helper
def _try_starts(search: Search, recorder: Recorder, size: int, last: int, ends: int) -> None:
    """Extend each prefix of `size` tiles that ends in one of the letters `last`, and may go on."""
    at, squares, starts = search.candidate.at, search.candidate.squares, search.starts
    place, stride, chosen = at.start + size, search.sampler.stride, 0
    following, lengths = squares.allowed[at.down, at.line, place], ends >> place
    is_open = squares.tiles[at.down, at.line, place] < 0
    number, stop = starts.bounds[size] + search.sampler.skip, starts.bounds[size + (ends != 0)]
    while number < stop:
        prefix = starts.prefixes[number]
        fitting, onward = prefix.endings & lengths, prefix.in_reach if is_open else prefix.following
        goes_on = (fitting > 1) & (onward & following != 0)
        search.walk.chosen[chosen] = number
        chosen += (
            (prefix.last & last != 0)
            & (prefix.blanks >= starts.withheld.blanks)
            & (goes_on | fitting & 1)
        )
        number += stride
    search.sampler.skip = number - stop
    if chosen:
        _extend(search, recorder, chosen, place, ends)


@helper
def _extend(search: Search, recorder: Recorder, prefixes: int, first: int, ends: int) -> None:
    """Hand over every word that goes on from the chosen prefixes, which stop before `first`."""
    walk, candidate, starts = search.walk, search.candidate, search.starts
    for rank in range(walk.find_words(search.trie, candidate, starts, prefixes, first, ends)):
        if halted(search.halt) or recorder.rows.tally.rows > MOST_PLAYS:
            return
        walk.lay(candidate, starts, rank, first)
        if recorder.threshold() != EVERY_PLAY:
            placed = count_bits(candidate.new_places())
            candidate.at.best_leave = search.bounds.played[placed].best_leave
        recorder.take(candidate)
