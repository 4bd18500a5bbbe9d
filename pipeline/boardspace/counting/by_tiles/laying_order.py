"""The quickest order in which to fill a shape's runs. Every order gives the same count."""

from typing import NamedTuple

from boardspace.counting.by_tiles.polyominoes import ShapeRun
from boardspace.counting.by_tiles.run_words import RunFinder

_USUAL_LETTERS = 0.6  # of the alphabet: words agree on a square as if they had only these
_STILL_WATCHED = 0.1  # of part-fillings, for each real tile by which they are nearly sure to fit


class _Outlook(NamedTuple):
    """A guess at how things stand after some runs."""

    work: float
    order: tuple[int, ...]
    laid: int  # squares, as bits
    fillings: float
    kinds_of_flags: float
    rows: float  # of the tally


def laying_order(runs: list[ShapeRun], finder: RunFinder) -> list[ShapeRun]:
    """Of the orders that lay the same runs first, only the one of least work goes on."""
    game = finder.index.game
    letters = max(_USUAL_LETTERS * len(game.letters), 1)
    squares = [sum(1 << square for square in run.squares) for run in runs]
    tiles = max(squares).bit_length()

    def after(before: _Outlook, run: int) -> _Outlook:
        order, laid, wanted = (*before.order, run), before.laid | squares[run], 0
        for other in set(range(len(runs))).difference(order):
            wanted |= laid & squares[other]
        words, kinds = finder.sizes(len(runs[run].squares))
        matches = words / letters ** (before.laid & squares[run]).bit_count()
        fillings, kinds_of_flags = before.fillings * matches, before.kinds_of_flags * kinds
        plenty = tiles - laid.bit_count() - game.blanks
        unwatched = min(fillings, kinds_of_flags * letters ** wanted.bit_count())
        watched = fillings * _STILL_WATCHED ** max(2 - plenty, 0)
        work = before.work + before.rows * (1 + matches)
        return _Outlook(work, order, laid, fillings, kinds_of_flags, unwatched + watched)

    outlooks = [_Outlook(0, (), 0, 1, 1, 1)]
    for _ in runs:
        longer = [
            after(before, run)
            for before in outlooks
            for run in range(len(runs))
            if run not in before.order and (squares[run] & before.laid or not before.laid)
        ]
        outlooks = list({frozenset(o.order): o for o in sorted(longer, reverse=True)}.values())
    return [runs[run] for run in outlooks[0].order]
