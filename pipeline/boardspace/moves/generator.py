"""Finds every play on a board.

An *anchor* is an empty square beside a tile, and each play belongs to the first anchor that it
covers. Up to that anchor its tiles touch nothing, so they are one of the supply's `Starts`. From
there on, the trie is searched along the line. A search knows the places where its word may end,
and the trie knows the lengths below each node, so most branches are never entered. When only the
best play is wanted, the ends whose score cannot reach the best so far are struck out as well.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boardspace.game.rules import BLANK
from boardspace.kernels.arrays import Array
from boardspace.kernels.bits import lowest_bit
from boardspace.kernels.calling import kernel
from boardspace.kernels.helpers import helper
from boardspace.lexicon.index import Index
from boardspace.lexicon.trie import NOWHERE, Trie, child, endings, load_trie, next_letters
from boardspace.moves.recorders import (
    BEST,
    COUNT,
    DOWN,
    FIRST,
    LINE,
    SKIP,
    START,
    STRIDE,
    TOP,
    UNSCORED,
    Found,
    Recorder,
    begin_board,
    make_found,
    make_recorder,
    record,
)
from boardspace.moves.squares import NO_CROSS, Rules, Squares, make_rules, make_squares, survey
from boardspace.moves.starts import (
    BLANKS,
    ENDINGS,
    LAST,
    LETTERS,
    NEXT,
    NODE,
    REACH,
    Starts,
    list_starts,
    make_starts,
)

_ROWS = 1 << 15  # plays in a batch; small enough to stay in the processor's cache


class _Search(NamedTuple):
    trie: Trie
    rules: Rules
    squares: Squares
    starts: Starts
    recorder: Recorder
    stack: Array  # (side + 1, 2): at each place, the node and the letters still to try
    richest: Array  # (rack + 1,): the most that k of the rack's tiles are worth


class Generator:
    """The buffers for one thread's searches."""

    def __init__(self, index: Index, mode: int) -> None:
        game, trie = index.game, load_trie(index)
        self._game, self._mode = game, mode
        self._search = _Search(
            trie,
            make_rules(game),
            make_squares(game.side),
            make_starts(len(trie.nodes), game.rack_size),
            self._recorder(_ROWS),
            stack=np.zeros((game.side + 1, 2), np.int64),
            richest=np.zeros(game.rack_size + 1, np.int64),
        )

    def _recorder(self, rows: int) -> Recorder:
        return make_recorder(self._mode, make_found(rows, self._game.side, self._game.rack_size))

    def plays(
        self,
        boards: Array,
        supplies: Array,
        most: Array | None = None,
        stride: int = 1,
        skips: Array | None = None,
    ) -> Iterator[Found]:
        """The plays on each board, in batches that share one buffer.

        `boards` is (n, side, side), and `supplies` (n, 64) has the number of each letter and of
        BLANKs. Scored plays on an empty board go across only. `most` limits the tiles played on
        each board. To sample, only every `stride`th start of a word is searched, after a board's
        first `skips`; with a random skip, each play is then found with a chance of 1 / `stride`.
        """
        most, done = np.full(len(boards), self._game.rack_size) if most is None else most, 0
        skips = np.zeros(len(boards), np.int64) if skips is None else skips
        while done < len(boards):
            recorder = self._search.recorder
            recorder.state[STRIDE] = stride
            reached = _generate(self._search, boards, supplies, most, skips, done)
            if reached == done:
                self._search = self._search._replace(
                    recorder=self._recorder(2 * recorder.state[COUNT])
                )
            else:
                yield recorder.found.head(
                    recorder.state[COUNT if reached == len(boards) else FIRST]
                )
            done = reached


@kernel
def _generate(
    search: _Search, boards: Array, supplies: Array, most: Array, skips: Array, first: int
) -> int:
    """Search from board `first` on. Returns the first board whose plays did not fit."""
    recorder, squares, side = search.recorder, search.squares, boards.shape[1]
    recorder.state[COUNT] = 0
    for number in range(first, len(boards)):
        begin_board(recorder, number, supplies[number], skips[number])
        survey(squares, boards[number], search.trie, search.rules.values)
        tiles = occupied = 0
        for code in range(64):
            tiles += supplies[number, code]
        for line in range(side):
            occupied |= squares.filled[0, line + 1]
        longest = min(tiles, most[number], search.rules.rack_size)
        list_starts(search.starts, search.trie, recorder.held, longest)
        _rank_rack(search)
        for down in range(2 if occupied or recorder.mode == UNSCORED else 1):
            for line in range(side):
                filled = squares.filled[down, line + 1]
                anchors = filled << 1 | filled >> 1 | squares.filled[down, line]
                anchors = (anchors | squares.filled[down, line + 2]) & ~filled & ((1 << side) - 1)
                if not occupied and line == side // 2:
                    anchors = 1 << line
                recorder.play[DOWN], recorder.play[LINE] = down, line
                _search_line(search, down, line, anchors, longest)
        if recorder.state[COUNT] > len(recorder.found.scores):
            return number
    return len(boards)


@helper
def _search_line(search: _Search, down: int, line: int, anchors: int, most: int) -> None:
    starts, facts, state = search.starts, search.starts.facts, search.recorder.state
    stride = state[STRIDE]
    tiles, allowed = search.squares.tiles[down, line], search.squares.allowed[down, line]
    usable = -1 if facts[0, BLANKS] else facts[0, LETTERS]
    free = 0  # the first place after the previous anchor
    while anchors:
        anchor = lowest_bit(anchors)
        anchors &= anchors - 1
        joined = anchor > 0 and tiles[anchor - 1] >= 0
        sizes = 1 if joined else min(most, anchor - free + 1)
        free = anchor + 1
        for size in range(sizes if allowed[anchor] & usable else 0, 0, -1):
            # The word starts with `size` new tiles that end on the anchor, or with old tiles.
            start, known = anchor - size + 1, 0 if joined else size
            while joined and start > 0 and tiles[start - 1] >= 0:
                start -= 1
            ends = _ends(search, start, anchor, most, usable)
            search.recorder.play[START], place = start, start + known
            last, following, lengths = allowed[anchor], allowed[place], ends >> place
            onward = REACH if tiles[place] < 0 else NEXT
            prefix = starts.bounds[known] + state[SKIP]
            stop = starts.bounds[known + (ends != 0)]
            while prefix < stop:
                fitting = facts[prefix, ENDINGS] & lengths
                goes_on = (fitting > 1) & (facts[prefix, onward] & following != 0)
                if (facts[prefix, LAST] & last != 0) & (goes_on | fitting & 1):
                    _extend(search, tiles, allowed, prefix, start, place, ends)
                prefix += stride
            state[SKIP] = prefix - stop


@helper
def _ends(search: _Search, start: int, anchor: int, most: int, usable: int) -> int:
    """A bit for each place before which a word from `start` may end."""
    rules, squares, recorder = search.rules, search.squares, search.recorder
    down, line = recorder.play[DOWN], recorder.play[LINE]
    tiles = squares.tiles[down, line]
    # One tile that makes a word both ways is listed across.
    least = 2 if down and squares.cross_values[down, line, anchor] != NO_CROSS else 1
    ends = placed = main = crosses = 0
    multiplier = 1
    for place in range(start, len(tiles) - 1):
        letters = squares.allowed[down, line, place] & usable
        if tiles[place] < 0 and (placed == most or letters == 0):
            break
        placed += tiles[place] < 0
        bound = 0
        if recorder.mode == BEST:
            if tiles[place] >= 0:
                main += rules.values[tiles[place]]
            else:
                value = _dearest(search, letters)
                times = rules.letter_multipliers[down, line, place]
                main += value * (times - 1)
                multiplier *= rules.word_multipliers[down, line, place]
                if squares.cross_values[down, line, place] != NO_CROSS:
                    cross = squares.cross_values[down, line, place] + value * times
                    crosses += cross * rules.word_multipliers[down, line, place]
            bound = (main + search.richest[placed]) * multiplier + crosses
            bound += rules.bingo * (placed == rules.rack_size)
        whole = place >= anchor and tiles[place + 1] < 0 and placed >= least
        ends |= (whole and bound >= recorder.state[TOP]) << (place + 1)
    return ends


@helper
def _dearest(search: _Search, letters: int) -> int:
    """The highest value among the real tiles on the rack that have one of these letters."""
    letters &= search.starts.facts[0, LETTERS]
    if letters == search.starts.facts[0, LETTERS]:
        return search.richest[1]
    value = 0
    while letters:
        value = max(value, search.rules.values[lowest_bit(letters)])
        letters &= letters - 1
    return value


@helper
def _rank_rack(search: _Search) -> None:
    """The best k tiles either leave out the next tile, or add it to the best k - 1."""
    richest, rack, i = search.richest, search.recorder.rack, 0
    for k in range(len(richest)):
        richest[k] = 0
    while rack[i, 0] >= 0:
        for k in range(len(richest) - 1, 0, -1):
            richest[k] = max(richest[k], richest[k - 1] + search.rules.values[rack[i, 0]])
        i += 1


@helper
def _extend(
    search: _Search, tiles: Array, allowed: Array, prefix: int, start: int, first: int, ends: int
) -> None:
    """Lay a prefix from `start` up to `first`, and record every word that goes on from it."""
    trie, recorder, stack, facts = search.trie, search.recorder, search.stack, search.starts.facts
    held, word = recorder.held, recorder.word
    node, letters, blanks = facts[prefix, NODE], facts[prefix, LETTERS], facts[prefix, BLANKS]
    for place in range(start, first):
        word[place] = search.starts.tiles[prefix, place - start]
        held[word[place]] -= 1
    place = first
    while True:
        fitting = endings(trie, node) & ends >> place
        if fitting & 1:
            record(recorder, search.rules, search.squares, place, held[BLANK] - blanks)
        options = next_letters(trie, node) & allowed[place] if fitting > 1 else 0
        if tiles[place] < 0 and blanks == 0:
            options &= letters
        after = letter = NOWHERE
        while after == NOWHERE and (options or place > first):
            if options:  # look one step ahead, since most letters lead nowhere
                letter, options = lowest_bit(options), options & (options - 1)
                after = child(trie, node, letter)
                onward = next_letters(trie, after) & allowed[place + 1]
                onward &= -1 if blanks or tiles[place + 1] >= 0 else letters
                if endings(trie, after) & ends >> (place + 1) & (-1 if onward else 1) == 0:
                    after = NOWHERE
            else:
                place -= 1
                node, options, letter = stack[place, 0], stack[place, 1], word[place]
                if tiles[place] < 0:
                    blanks += held[letter] < 0
                    letters |= (held[letter] == 0) << letter
                    held[letter] += 1
        if after == NOWHERE:
            break
        stack[place, 0], stack[place, 1], word[place] = node, options, letter
        if tiles[place] < 0:
            held[letter] -= 1
            blanks -= held[letter] < 0
            letters ^= (held[letter] == 0) << letter
        node, place = after, place + 1
    for place in range(start, first):
        held[word[place]] += 1


def as_boards(side: int, squares: list[bytes]) -> Array:
    return np.frombuffer(b"".join(squares), np.int8).reshape(len(squares), side, side)


def as_supplies(racks: list[bytes]) -> Array:
    rows = np.repeat(np.arange(len(racks)), [len(rack) for rack in racks])
    codes = 64 * rows + np.frombuffer(b"".join(racks), np.uint8)
    return np.bincount(codes, minlength=64 * len(racks)).reshape(len(racks), 64)
