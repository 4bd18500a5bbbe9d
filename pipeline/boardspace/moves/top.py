"""A recorder of the first N plays, by score, then word, then square. It never holds more."""

from functools import cache
from typing import NamedTuple

import numpy as np

from boardspace.game.rules import AS_BLANK, END, Game
from boardspace.game.squares import SQUARE_CODES, Square, pack
from boardspace.kernels.arrays import Array
from boardspace.kernels.helpers import helper
from boardspace.lexicon.matching import WordFilter
from boardspace.moves.candidate import Candidate
from boardspace.moves.found import Found, Rows, make_found


class Top(NamedTuple):
    rows: Rows
    wanted: WordFilter
    most: int
    heap: Array  # this board's rows, once there are `most`; each comes after its two children
    newcomer: Found  # one row
    tile_order: Array  # of each code's text
    square_order: Array

    @helper
    def threshold(self) -> int:
        return self.rows.tally.threshold

    @helper
    def take(self, candidate: Candidate) -> None:
        score = candidate.face_score()
        if score >= self.threshold() and candidate.passes(self.wanted):
            candidate.offer(self, score)

    @helper
    def keep(self, candidate: Candidate, blanks: int, score: int) -> None:
        rows, tally, heap = self.rows, self.rows.tally, self.heap
        held = tally.rows - tally.first
        if held < self.most:
            row = rows.claim()
            candidate.write(rows.found, row, blanks, score)
            if held + 1 < self.most or rows.overflowed():
                return
            for i in range(self.most):
                heap[i] = tally.first + i
            unsettled = self.most // 2 + 1
        elif rows.overflowed():
            return
        else:
            candidate.write(self.newcomer, 0, blanks, score)
            if not self._comes_first(self.newcomer, 0, heap[0]):
                return
            candidate.write(rows.found, heap[0], blanks, score)
            unsettled = 1
        for i in range(unsettled - 1, -1, -1):
            self._sift_down(i)
        tally.threshold = rows.found.plays[heap[0]].score

    @helper
    def _sift_down(self, parent: int) -> None:
        heap, found = self.heap, self.rows.found
        while True:
            last = parent
            for child in range(2 * parent + 1, min(2 * parent + 3, self.most)):
                if self._comes_first(found, heap[last], heap[child]):
                    last = child
            if last == parent:
                return
            heap[parent], heap[last], parent = heap[last], heap[parent], last

    @helper
    def _comes_first(self, found: Found, row: int, rival_row: int) -> bool:
        """Whether a row of `found` comes before one of those held."""
        play, rival = found.plays[row], self.rows.found.plays[rival_row]
        if play.score != rival.score:
            return play.score > rival.score
        word, other = found.words[row], self.rows.found.words[rival_row]
        for i in range(len(word)):
            if word[i] == END or other[i] == END:
                if word[i] != other[i]:
                    return word[i] == END
                break
            if self.tile_order[word[i]] != self.tile_order[other[i]]:
                return self.tile_order[word[i]] < self.tile_order[other[i]]
        square = self.square_order[pack(play.down, play.line, play.start)]
        return square < self.square_order[pack(rival.down, rival.line, rival.start)]


def make_top(game: Game, wanted: WordFilter, most: int, rows: Rows) -> Top:
    return Top(
        rows,
        wanted,
        most=min(most, 2**62),
        heap=np.zeros(min(most, len(rows.found.plays)), np.int64),
        newcomer=make_found(game, 1),
        tile_order=_order([game.labels.get(code, "") for code in range(2 * AS_BLANK)]),
        square_order=_square_order(),
    )


@cache
def _square_order() -> Array:
    return _order([Square.from_code(code).name for code in range(SQUARE_CODES)])


def _order(texts: list[str]) -> Array:
    ranks = {text: rank for rank, text in enumerate(sorted(texts))}
    return np.array([ranks[text] for text in texts])
