"""The verdict on each board."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from boardspace.boards.boardfile import Entry
from boardspace.boards.numbering import Numbering
from boardspace.errors import BoardspaceError, advice, argument
from boardspace.game.boardtext import PositionReader
from boardspace.game.moves import Move
from boardspace.game.position import Position
from boardspace.game.rules import EMPTY
from boardspace.game.squares import Square, pack
from boardspace.kernels.arrays import Array, Record, halted
from boardspace.kernels.bits import count_bits, lowest_bit
from boardspace.kernels.calling import kernel
from boardspace.lexicon.index import Index
from boardspace.lexicon.trie import Trie, load_trie
from boardspace.moves.generator import as_boards
from boardspace.moves.reach import UNDECIDED, UNREACHABLE, Reach, find_plays, make_reach

BUDGET = 20_000_000
_INVALID = min(UNDECIDED, UNREACHABLE) - 1
_MEMORY = 1 << 15  # dead ends
_square = cache(Square.from_code)


class Verdict(NamedTuple):
    """What `check` says of a board. A legal one has `plays` that build it, and maybe an `id`."""

    line: int
    verdict: str
    detail: str | None = None
    plays: list[str] | None = None
    id: int | None = None


class _Word(Record):
    """The whole word of a play."""

    square: np.int16  # its code
    length: np.int16


class _Cases(NamedTuple):
    """A row for each board."""

    boards: Array  # (boards, side, side)
    budgets: Array
    outcomes: Array  # the number of plays; or _INVALID, UNREACHABLE or UNDECIDED
    words: Array  # (boards, squares) of _Word: those plays, the first one first


class Judge:
    """The buffers for one thread."""

    def __init__(self, index: Index, budget: int = BUDGET) -> None:
        index.game.require_board("have boards to check")
        self._index, self._budget = index, budget
        self._trie, self._reach = load_trie(index), make_reach(index.game, _MEMORY)
        self._is_word = cache(index.__contains__)  # boards share most of their words
        self.notices: list[tuple[int, str]] = []  # on how boards were read, each with its line

    def verdicts(self, entries: Sequence[Entry]) -> list[Verdict]:
        reader, verdicts = PositionReader(self._index.game, self._index.game_name), {}
        positions, shortages = {}, []
        for i, (line, text) in enumerate(entries):
            try:
                marked, _, _, notices = reader.read(text)
            except BoardspaceError as error:
                verdicts[i] = Verdict(line, "malformed", str(error))
            else:
                self.notices += [(line, message) for message in notices]
                positions[i] = marked.unmarked()
                shortages.append(marked.bag.shortage())
        budgets = [0 if shortage else self._budget for shortage in shortages]
        searches = self._search(list(positions.values()), budgets)
        for (i, position), shortage, found in zip(
            positions.items(), shortages, searches, strict=True
        ):
            verdicts[i] = self._verdict(entries[i][0], position, shortage, *found)
        return [verdicts[i] for i in range(len(entries))]

    def proof(self, position: Position) -> list[Move]:
        """Plays that build a board without blanks; none if the search finds no way."""
        ((_, moves),) = self._search([position], [self._budget])
        return moves

    def _search(
        self, positions: list[Position], budgets: list[int]
    ) -> Iterator[tuple[int, list[Move]]]:
        """Each board's outcome, and any plays."""
        side, count = self._index.game.side, len(positions)
        boards = as_boards(side, [position.tiles for position in positions])
        words = _Word.array(count, side**2)
        cases = _Cases(boards, np.array(budgets, np.int64), np.zeros(count, np.int64), words)
        _judge(self._reach, self._trie, cases)
        for position, outcome, row in zip(positions, cases.outcomes.tolist(), words, strict=True):
            plays = row[: max(outcome, 0)].tolist()
            yield outcome, [position.word_at(_square(code), length) for code, length in plays]

    def _verdict(
        self, line: int, position: Position, shortage: str | None, outcome: int, moves: list[Move]
    ) -> Verdict:
        game = position.game
        if outcome == _INVALID:
            return self._fault(line, position)
        if shortage:
            return Verdict(line, "too_many_tiles", shortage)
        if outcome == UNREACHABLE:
            return Verdict(line, "unreachable", "no order of legal plays builds it")
        if outcome == UNDECIDED:
            more = f"a larger {argument('budget')}"
            way = advice(more, on_a_page=f"`boardspace check`, with {more},")
            return Verdict(line, "undecided", f"the search ran out; {way} may settle it")
        number = (
            self._numbering.number_of(position) if position.size <= 2 * game.rack_size else None
        )
        return Verdict(line, "legal", None, [move.text(game) for move in moves], number)

    def _fault(self, line: int, position: Position) -> Verdict:
        """Why a board is not valid."""
        game, centre = position.game, position.centre
        if position[centre] == EMPTY:
            return Verdict(line, "centre_empty", f"{centre.name} is empty")
        if apart := position.detached():
            where = f"{apart.word(game)} at {apart.square.name}"
            return Verdict(line, "disconnected", f"{where} is not joined to the centre")
        alone = position.size == 1
        run = position.word_at(centre, 1) if alone else position.non_words(self._is_word)[0]
        return Verdict(line, "not_a_word", f"{run.word(game)} at {run.square.name} is not a word")

    @cached_property
    def _numbering(self) -> Numbering:
        return Numbering(self._index)


@kernel
def _judge(reach: Reach, trie: Trie, cases: _Cases) -> int:
    for i in range(len(cases.boards)):
        if halted(reach.shape.halt):
            break
        reach.shape.read(cases.boards[i], trie)
        plays = find_plays(reach, cases.budgets[i]) if reach.shape.is_valid() else _INVALID
        cases.outcomes[i] = plays
        for number in range(plays):
            play, word = reach.cursors[plays - 1 - number], cases.words[i, number]
            word.square = pack(play.down, play.line, lowest_bit(play.run))
            word.length = count_bits(play.run)
    return 0
