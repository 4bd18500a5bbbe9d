"""The numbers of the boards within two plays. Users store them, so the order can never change.

Sort all sequences of one or two plays, and give each board the place of the first that makes it:

1. one play before two;
2. by the opening: across before down, longer before shorter, then its word, then its start;
3. by the reply's word: in the opening's direction before across it, then its line, its start,
   its length and the word.

Words compare tile by tile, and tiles in code-point order. A line is the row of an across word or
the column of a down one, and a start is the place along that line.
"""

import operator
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from boardspace.errors import BoardspaceError
from boardspace.game.board import empty_squares, runs
from boardspace.game.notation import square_name, write_tiles
from boardspace.game.rules import EMPTY
from boardspace.kernels.arrays import Array
from boardspace.lexicon.index import Index
from boardspace.openings.listing import DOWN_SQUARE, OWNED_ACROSS, Replies, ReplyLister
from boardspace.openings.order import rank_of, word_and_start
from boardspace.openings.placements import count_placements

NUMBERING = 1
NONE = -1  # the square and the word of a second play that is not made


class Order(NamedTuple):
    """The across placements in order. Opening p + placements is the transpose of opening p."""

    keys: Array  # (placements,): rising; see `rank_of`
    firsts: Array  # (2 * placements + 1,): the first number of each opening's two-play boards


class Sequences(NamedTuple):
    """The plays of numbered boards. A square is down * 1024 + line * 32 + start."""

    first_square: Array  # int16
    first_word: Array  # int32
    second_square: Array
    second_word: Array


def _build(index: Index) -> Order:
    placements = count_placements(index).placements
    keys = rank_of(index.lengths[placements.words], placements.words, placements.columns)
    order = np.argsort(keys)
    sizes = [
        np.array([2 * len(order)]),
        placements.owned_across[order],
        placements.owned_down[order],
    ]
    return Order(keys[order], np.cumsum(np.concatenate(sizes)))


class Numbering:
    """Goes from numbers to boards and back. One thread may use it at a time."""

    def __init__(self, index: Index) -> None:
        index.game.require_board("have numbered boards")
        self._index, self._order = index, index.part(Order, _build)
        self._lister = ReplyLister(index)
        self.one_play_boards, self.size = int(self._order.firsts[0]), int(self._order.firsts[-1])

    def require(self, number: int, past_end: bool = False) -> int:
        if not 0 <= operator.index(number) < self.size + past_end:
            held = f"are numbered 0 to {self.size - 1}" if self.size else "number none"
            raise BoardspaceError(f"{number} is out of range: the boards within two plays {held}.")
        return int(number)

    def sequences(self, first: int, stop: int) -> Sequences:
        """The plays of the boards numbered from `first` up to `stop`."""
        firsts = self._order.firsts
        out = Sequences(*(np.empty(stop - first, kind) for kind in (np.int16, np.int32) * 2))
        alone = np.arange(first, min(stop, firsts[0]))
        for column, values in zip(out, (*self._opening(alone), NONE, NONE), strict=True):
            column[: len(alone)] = values
        number = first + len(alone)
        while number < stop:
            opening = int(np.searchsorted(firsts, number, side="right")) - 1
            skip, end = number - int(firsts[opening]), min(stop, int(firsts[opening + 1]))
            replies, before = self._replies(opening)
            low, high = np.searchsorted(before, [skip, skip + end - number - 1], side="right")
            squares, words = self._lister.expand(Replies(*(a[low - 1 : high] for a in replies)))
            square, word = self._opening(np.array(opening))
            wanted = slice(skip - before[low - 1], skip - before[low - 1] + end - number)
            found = square, word, squares[wanted] ^ int(square & DOWN_SQUARE), words[wanted]
            for column, values in zip(out, found, strict=True):
                column[number - first : end - first] = values
            number = end
        return out

    def board(self, number: int) -> tuple[bytes, list[str], frozenset[int]]:
        """A board's squares, the plays that own it, and the squares of the last of them."""
        number, game = self.require(number), self._index.game
        row = [int(column[0]) for column in self.sequences(number, number + 1)]
        squares, plays, fresh = bytearray(empty_squares(game)), [], frozenset[int]()
        for square, word in zip(row[::2], row[1::2], strict=True):
            if word != NONE:
                tiles = self._index.word(word)
                places = self._places(square, len(tiles))
                fresh = frozenset(place for place in places if squares[place] == EMPTY)
                squares[places.start : places.stop : places.step] = tiles
                name = square_name(*divmod(places[0], game.side), square >= DOWN_SQUARE)
                plays.append(f"{name} {write_tiles(game, tiles)}")
        return bytes(squares), plays, fresh

    def number(self, squares: bytes) -> int | None:
        """The number of a valid board without blanks; None if it needs more than two plays."""
        game = self._index.game
        if len(squares) - squares.count(EMPTY) > 2 * game.rack_size:
            return None
        filled = {place for place, tile in enumerate(squares) if tile != EMPTY}
        words, owners = list(runs(game, squares)), []
        for places in self._centre_spans(filled):
            rest = filled.difference(places)
            reply = next((run for run in words if rest.issubset(run[1])), None)
            if reply and len(rest) <= game.rack_size:
                opening = self._find_opening(
                    places, squares[places.start : places.stop : places.step]
                )
                owners += [] if opening is None else [(bool(rest), opening, reply)]
        if not owners:
            return None
        has_reply, opening, (_, covered, tiles) = min(owners, key=lambda owner: owner[:2])
        return self._rank(opening, covered, tiles) if has_reply else opening

    def _centre_spans(self, filled: set[int]) -> Iterator[range]:
        """The unbroken spans of tiles through the centre that a rack could have put down."""
        game, middle = self._index.game, self._index.game.side**2 // 2
        for step in (1, game.side):
            arms = [
                next(
                    (n for n in range(game.centre) if middle + sign * step * (n + 1) not in filled),
                    game.centre,
                )
                for sign in (-1, 1)
            ]
            for before, after in product(range(arms[0] + 1), range(arms[1] + 1)):
                if 0 < before + after < game.rack_size:
                    yield range(middle - before * step, middle + (after + 1) * step, step)

    def _find_opening(self, places: range, tiles: bytes) -> int | None:
        if (word := self._index.find(tiles)) is None:
            return None
        keys, down = self._order.keys, places.step > 1
        start = divmod(places[0], self._index.game.side)[not down]
        return down * len(keys) + int(keys.searchsorted(rank_of(len(tiles), word, start)))

    def _rank(self, opening: int, places: range, tiles: bytes) -> int:
        side, down = self._index.game.side, places.step > 1
        line, start = divmod(places[0], side)[:: -1 if down else 1]
        square = (down != (opening >= len(self._order.keys))) * DOWN_SQUARE + 32 * line + start
        sets, (replies, before) = self._lister.sets, self._replies(opening)
        low, high = sets.bounds[len(tiles) : len(tiles) + 2]
        (position,) = np.flatnonzero(sets.numbers[low:high] == self._index.find(tiles))
        block, bit = divmod(int(position), 64)
        (row,) = np.flatnonzero((replies.squares == square) & (replies.blocks == low + block))
        earlier = (int(replies.bits[row]) & ((1 << bit) - 1)).bit_count()
        return int(self._order.firsts[opening] + before[row]) + earlier

    def _opening(self, openings: Array) -> tuple[Array, Array]:
        """The square and the word."""
        down, placements = np.divmod(openings, max(len(self._order.keys), 1))
        words, starts = word_and_start(self._order.keys[placements])
        return down * DOWN_SQUARE + 32 * self._index.game.centre + starts, words

    def _replies(self, opening: int) -> tuple[Replies, Array]:
        """The replies that an opening owns, and how many come before each row of them."""
        square, word = map(int, self._opening(np.array(opening)))
        replies = self._lister.replies(word, square % 32, OWNED_ACROSS + square // DOWN_SQUARE)
        before = np.zeros(len(replies.bits) + 1, np.int64)
        np.cumsum(np.bitwise_count(replies.bits.view(np.uint64)), out=before[1:])
        if before[-1] != self._order.firsts[opening + 1] - self._order.firsts[opening]:
            raise RuntimeError(f"the list and the count of opening {opening}'s replies differ")
        return replies, before

    def _places(self, square: int, size: int) -> range:
        side, line, start = self._index.game.side, square // 32 % 32, square % 32
        step, first = (
            (side, start * side + line) if square >= DOWN_SQUARE else (1, line * side + start)
        )
        return range(first, first + step * size, step)
