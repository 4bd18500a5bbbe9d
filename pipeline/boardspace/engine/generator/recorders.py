"""What becomes of each word that the generator finds.

A recorder is a NamedTuple with `rows` and the two helpers of `Recorder`. To add one, write it and
give it to a `Generator`.
"""

from typing import NamedTuple, Protocol

from boardspace.engine.generator.candidate import Candidate
from boardspace.engine.generator.found import EVERY_PLAY, RecordedRows
from boardspace.engine.generator.leave_rows import NO_LEAVE
from boardspace.engine.index.word_filter import ANY_WORD, WordFilter
from boardspace.runtime.kernels.helper import helper


class Recorder(Protocol):
    @property
    def rows(self) -> RecordedRows: ...

    def threshold(self) -> int:
        """The generator may pass over plays of less equity. With no worths, that is the score."""

    def take(self, candidate: Candidate) -> None:
        """It is called once for each word in each place."""


class Unscored(NamedTuple):
    """Every play once, as its squares and letters. No blank is marked, and it has no leave."""

    rows: RecordedRows

    @helper
    def threshold(self) -> int:
        return EVERY_PLAY

    @helper
    def take(self, candidate: Candidate) -> None:
        candidate.at.leave = NO_LEAVE
        candidate.write(self.rows.found, self.rows.claim(), 0, 0, 0)


class Every(NamedTuple):
    """Every play with its score, once for each way to use the blanks."""

    rows: RecordedRows

    @helper
    def threshold(self) -> int:
        return EVERY_PLAY

    @helper
    def take(self, candidate: Candidate) -> None:
        candidate.offer(self)

    @helper
    def keep(self, candidate: Candidate, blanks: int, score: int, equity: int) -> None:
        candidate.write(self.rows.found, self.rows.claim(), blanks, score, equity)


class Best(NamedTuple):
    """The plays with the top equity."""

    rows: RecordedRows
    wanted: WordFilter = ANY_WORD

    @helper
    def threshold(self) -> int:
        return self.rows.tally.threshold

    @helper
    def take(self, candidate: Candidate) -> None:
        candidate.offer_if_wanted(self, self.wanted)

    @helper
    def keep(self, candidate: Candidate, blanks: int, score: int, equity: int) -> None:
        tally = self.rows.tally
        if equity > tally.threshold:
            tally.rows, tally.threshold = tally.first, equity
        candidate.write(self.rows.found, self.rows.claim(), blanks, score, equity)
