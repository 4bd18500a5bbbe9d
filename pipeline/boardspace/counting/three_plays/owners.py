"""The boards' weights: the centres for which a hub, a partner and a third own their board.

A history's *needs* are the spans that it takes for words, and that are not whole runs. A board's
histories are ranked by fewest needs, then longest, and then by where their plays lie. For each
centre, the first whose needs are words is the *owner*. That order is what lets a few flags decide.

A board that two runs can cover weighs nothing here: see `two_runs`.
"""

from typing import NamedTuple

import numpy as np

from boardspace.counting.spans_of_runs import is_run_of
from boardspace.counting.three_plays.shapes import DOWN, IN_LINE, Shapes, told_of_rest
from boardspace.counting.three_plays.sketch import Box, Sketch, SketchSpan, is_needed, make_sketch
from boardspace.engine.index.hooks import BACK, FRONT
from boardspace.game.game import Game
from boardspace.runtime.errors import BoardspaceError
from boardspace.runtime.kernels.bits import count_bits, only_if
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Halt, Record, halted

_NO, _YES, _UNTOLD = 0, 1, -1


class _PlacedWord(Record):
    """Of `Shapes`."""

    top: int
    bottom: int
    left: int
    right: int
    kind: int
    rests: int
    is_plain: int
    hooks_rest: int


class _Claim(Record):
    """A history's claim to the board. Needs are bits, which are numbered afresh for each sketch.

    There are under 63: two for each column of a stack, and a few at the ends of the words.
    """

    needs: int
    tiles: int  # in all its needs
    is_real: int  # _YES, _NO or _UNTOLD
    is_ours: int  # whether its first two plays leave the hub and the partner
    centres: int
    rank: int


class _Trio(NamedTuple):
    """The hub, the partner and the third; and the squares of each."""

    hub: _PlacedWord
    partner: _PlacedWord
    third: _PlacedWord
    in_hub: int
    in_partner: int
    in_third: int


def weigh_boards(
    game: Game, length: int, rests: int, partners: Shapes, thirds: Shapes, shares: Array
) -> Array:
    """A matrix of partners by thirds, for a hub of this `length` and these `rests`."""
    hub = _PlacedWord.new(right=length - 1, rests=rests)
    weights = np.array(shares, np.int8)  # a sketch has under 64 centres, as has its transpose
    sketch = make_sketch(game)
    claims = _Claim.mapped(len(sketch.histories))
    if _weigh_boards(sketch, claims, hub, _placed(partners), _placed(thirds), weights, Halt.new()):
        raise BoardspaceError(
            f"With a rack of {game.rack_size}, a board around a word of {length} tiles has "
            "histories that this method cannot tell apart, so its boards cannot be counted. "
            "Use `estimate`."
        )
    return weights


def _placed(shapes: Shapes) -> Array:
    fields = {name: getattr(shapes, name) for name in _PlacedWord.__annotations__}
    return _PlacedWord.array(len(shapes.kind), **fields)


@kernel
def _weigh_boards(
    sketch: Sketch,
    claims: Array,
    hub: _PlacedWord,
    partners: Array,
    thirds: Array,
    weights: Array,
    halt: Halt,
) -> int:
    """Turn each share into a weight. Returns 1, and stops, if the flags do not settle one.

    A share of 2 is for the board as it is drawn and for its transpose, which may rank otherwise.
    """
    for row, partner in enumerate(partners):
        for column, third in enumerate(thirds):
            share, weights[row, column] = weights[row, column], 0
            if not share or partner.kind == IN_LINE or third.kind == IN_LINE or halted(halt):
                continue
            sketch.clear()
            drawn = sketch.draw(_box(hub)), sketch.draw(_box(partner)), sketch.draw(_box(third))
            sketch.survey()
            if sketch.in_two_runs(sketch.whole()):
                continue
            sketch.find_histories()
            some = claims[: sketch.drawn.histories]
            _make_claims(sketch, some, _Trio(hub, partner, third, drawn[0], drawn[1], drawn[2]))
            for transposed in range(share):
                _rank(sketch, some, transposed)
                owned = _owned(some)
                if owned == _UNTOLD:
                    return 1
                weights[row, column] += owned
    return 0


@helper
def _make_claims(sketch: Sketch, claims: Array, trio: _Trio) -> None:
    for number, claim in enumerate(claims):
        history = sketch.histories[number]
        opens_either = _within(history.first, trio.in_hub) or _within(
            history.first, trio.in_partner
        )
        claim.is_ours = opens_either and history.second == (trio.in_hub | trio.in_partner)
        claim.centres, claim.needs, claim.tiles = history.first & sketch.drawn.centres, 0, 0
    need, no_words, untold, pairs = 1, 0, 0, 0
    for span in sketch.spans[: sketch.drawn.spans]:
        if not span.ends:
            continue
        is_used = is_pair = _is_stacked_pair(trio, span)
        for number, claim in enumerate(claims):
            history = sketch.histories[number]
            if is_needed(span.squares, span.ends, history.first, history.second):
                claim.needs, claim.tiles = claim.needs | need, claim.tiles + span.stop - span.start
                is_used = True
        if is_used:
            is_word = _is_word(trio, span)
            no_words |= only_if(is_word == _NO, need)
            untold |= only_if(is_word == _UNTOLD, need)
            pairs |= only_if(is_pair, need)
            need <<= 1
    for claim in claims:
        lacks_a_pair = pairs != 0 and _within(pairs, claim.needs) and not trio.third.is_plain
        if claim.needs & no_words or lacks_a_pair:
            claim.is_real = _NO
        else:
            claim.is_real = _UNTOLD if claim.needs & untold else _YES


@helper
def _rank(sketch: Sketch, claims: Array, transposed: int) -> None:
    """In the same order whichever word is the hub, since only the digits' differences matter."""
    for number, claim in enumerate(claims):
        history, rank = sketch.histories[number], count_bits(claim.needs) * 256 - claim.tiles
        for span in sketch.spans[history.opening], sketch.spans[history.reply]:
            for digit in span.down ^ transposed, span.line, span.start, span.stop:
                rank = rank * 50 + digit  # a sketch is under 50 squares wide
        claim.rank = rank


@helper
def _owned(claims: Array) -> int:
    """How many centres our histories own; or _UNTOLD."""
    owned = 0
    for claim in claims:
        if claim.is_ours and claim.is_real != _NO:
            centres, in_doubt = claim.centres, claim.centres if claim.is_real == _UNTOLD else 0
            for other in claims:
                if other.rank < claim.rank and other.is_real == _YES:
                    centres &= ~other.centres
                elif other.rank < claim.rank and other.is_real == _UNTOLD:
                    in_doubt |= other.centres
            if centres & in_doubt:
                return _UNTOLD
            owned += count_bits(centres)
    return owned


@helper
def _is_word(trio: _Trio, span: SketchSpan) -> int:
    """_YES, _NO or _UNTOLD, of a span that is not a whole run."""
    if is_run_of(span.squares, span.ends, trio.in_hub | trio.in_partner):
        return _YES
    if _is_stacked_pair(trio, span) and trio.third.is_plain:
        return _YES
    if _within(span.squares, trio.in_hub):
        return _is_rest_a_word(trio.hub, span)
    if _within(span.squares, trio.in_partner):
        return _is_rest_a_word(trio.partner, span)
    if _within(span.squares, trio.in_third):
        return _is_rest_a_word(trio.third, span)
    is_hooked_rest = span.line == 0 and span.start == -1 and span.stop == trio.hub.right
    if is_hooked_rest and not span.down and trio.partner.kind == DOWN:
        return trio.third.hooks_rest
    return _UNTOLD


@helper
def _is_stacked_pair(trio: _Trio, span: SketchSpan) -> bool:
    """Whether it is a tile of the hub and the third's beside it."""
    is_pair = span.down and span.stop - span.start == 2 and trio.third.kind != DOWN
    on_both = (span.squares & trio.in_hub) != 0 and (span.squares & trio.in_third) != 0
    return bool(is_pair and on_both and trio.partner.kind != DOWN)


@helper
def _is_rest_a_word(word: _PlacedWord, span: SketchSpan) -> int:
    first, last = (word.top, word.bottom) if span.down else (word.left, word.right)
    if span.stop - span.start != last - first:
        return _UNTOLD
    is_told, is_word = told_of_rest(word.rests, FRONT if span.start > first else BACK)
    return is_word if is_told else _UNTOLD


@helper
def _within(some: int, others: int) -> bool:
    return (some & others) == some


@helper
def _box(word: _PlacedWord) -> Box:
    return Box(word.top, word.bottom, word.left, word.right)
