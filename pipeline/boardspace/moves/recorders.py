"""What becomes of each word that the generator finds.

A recorder is a NamedTuple with `rows` and the two helpers of `Recorder`. To add one, write it and
give it to a `Generator`.
"""

from typing import NamedTuple, Protocol

from boardspace.kernels.helpers import helper
from boardspace.lexicon.matching import ANY_WORD, WordFilter
from boardspace.moves.candidate import Candidate
from boardspace.moves.found import Rows


class Recorder(Protocol):
    @property
    def rows(self) -> Rows: ...

    def threshold(self) -> int:
        """The generator may pass over plays that score less."""

    def take(self, candidate: Candidate) -> None:
        """It is called once for each word in each place."""


class Unscored(NamedTuple):
    """Every play once, as its squares and letters. No blank is marked, or taken from its leave."""

    rows: Rows

    @helper
    def threshold(self) -> int:
        return 0

    @helper
    def take(self, candidate: Candidate) -> None:
        candidate.write(self.rows.found, self.rows.claim(), 0, 0)


class Every(NamedTuple):
    """Every play with its score, once for each way to use the blanks."""

    rows: Rows
    wanted: WordFilter = ANY_WORD

    @helper
    def threshold(self) -> int:
        return 0

    @helper
    def take(self, candidate: Candidate) -> None:
        if candidate.passes(self.wanted):
            candidate.offer(self, candidate.face_score())

    @helper
    def keep(self, candidate: Candidate, blanks: int, score: int) -> None:
        candidate.write(self.rows.found, self.rows.claim(), blanks, score)


class Best(NamedTuple):
    """The plays with the top score."""

    rows: Rows
    wanted: WordFilter = ANY_WORD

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
        tally = self.rows.tally
        if score > tally.threshold:
            tally.rows, tally.threshold = tally.first, score
        candidate.write(self.rows.found, self.rows.claim(), blanks, score)
