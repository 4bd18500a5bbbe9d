"""Weights: the sequences that a partner and a third make with a hub, if all is spelt and fits.

They depend on shapes alone. Here are the edges of the board, the rack and the order of play.
A weight is the *histories* of the hub and the partner that leave room for the third, times the
third's *share*: 2 for it and its transpose, 1 if it is met twice, and 0 if it is not the hub's.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.shapes import BESIDE, DOWN, IN_LINE, Shapes
from boardspace.game.game import Game
from boardspace.runtime.kernels.records import Array


class HubKind(NamedTuple):
    """All that the weights ask of a hub."""

    length: int
    opens: bool
    opens_without_first: bool
    opens_without_last: bool


def weigh_sequences(
    game: Game,
    only_start: int | None,
    hub: HubKind,
    partners: Shapes,
    thirds: Shapes,
    shares: Array,
) -> Array:
    """A matrix of partners by thirds."""
    return shares * _histories(game, only_start, hub, partners.as_rows(), thirds)


def _histories(
    game: Game, only_start: int | None, hub: HubKind, partner: Shapes, third: Shapes
) -> Array:
    """The ways that two plays leave the hub and the partner, with the third on the board too."""
    length, rack, centre = hub.length, game.rack_size, game.centre
    rows = _room(game.side, (0, partner.top, third.top), (0, partner.bottom, third.bottom))
    columns = _room(
        game.side, (0, partner.left, third.left), (length - 1, partner.right, third.right)
    )

    def opened(
        lines: _Stretch, line: Array | int, along: _Stretch, start: Array | int, tiles: Array | int
    ) -> Array:
        """The hub's positions that put a word in a centre line, and over the centre."""
        starts = _Stretch(centre + 1 - tiles, centre)
        if only_start is not None:
            starts = _Stretch(only_start, only_start)
        return lines.holds(centre - line) * along.common(starts.less(start))

    def across(row: Array | int, left: Array | int, tiles: Array | int) -> Array:
        return opened(rows, row, columns, left, tiles)

    def down(top: Array, tiles: Array) -> Array:
        return opened(columns, partner.left, rows, top, tiles)

    is_down, is_alone, tiles = partner.kind == DOWN, partner.kind == IN_LINE, partner.tiles
    # The reply is the partner, or it is the hub. Down, one of its tiles was there already.
    partner_replies = ~is_alone & (tiles - is_down <= rack)
    hub_replies = is_alone | (length - is_down <= rack)
    hooks_hub, hooks_partner = is_down & (tiles <= rack), is_down & (length <= rack)
    hooks_front, hooks_back = (hooks_hub & (partner.left == end) for end in (0, length - 1))
    ways = (
        (hub.opens & partner_replies) * across(0, 0, length),
        (partner.opens & hub_replies & ~is_down) * across(partner.top, partner.left, tiles),
        (partner.opens & hub_replies & is_down) * down(partner.top, tiles),
        (hub.opens_without_first & hooks_front) * across(0, 1, length - 1),
        (hub.opens_without_last & hooks_back) * across(0, 0, length - 1),
        (partner.rest_opens & hooks_partner) * down(partner.top + (partner.top == 0), tiles - 1),
    )
    return reduce(np.add, ways).astype(np.int32)


class _Stretch(NamedTuple):
    first: Array | int
    last: Array | int

    def holds(self, number: Array | int) -> Array:
        return np.logical_and(self.first <= number, number <= self.last)

    def less(self, number: Array | int) -> "_Stretch":
        return _Stretch(self.first - number, self.last - number)

    def common(self, other: "_Stretch") -> Array:
        """How many numbers are in both."""
        first, last = np.maximum(self.first, other.first), np.minimum(self.last, other.last)
        return np.maximum(last - first + 1, 0, dtype=np.int8)


def _room(side: int, firsts: tuple[Array | int, ...], lasts: tuple[Array | int, ...]) -> _Stretch:
    """The board's rows (or columns) in which the hub can start, with these words on the board."""
    return _Stretch(-reduce(np.minimum, firsts), side - 1 - reduce(np.maximum, lasts))


class _PairRule(NamedTuple):
    """On the pairs in which the partner is of one kind and the third is of one kind."""

    barred: Array | bool = False  # it is illegal, or it is counted with the partner as the hub
    linked: Array | bool = False  # the letters of the one limit those of the other
    crosses: Array | bool = False  # the third goes through a tile of the partner
    halved: Array | bool = False  # it is counted again with the partner as the hub


def find_shares(rack: int, length: int, partners: Shapes, third: Shapes) -> tuple[Array, Array]:
    """Each pair's share, and whether it is linked."""
    partner = partners.as_rows()
    verdicts = {
        (DOWN, DOWN): _down_and_down,
        (DOWN, BESIDE): _down_and_beside,
        (BESIDE, DOWN): _beside_and_down,
        (BESIDE, BESIDE): _beside_and_beside,
        (BESIDE, IN_LINE): _beside_and_longer,
    }
    barred, linked, crosses, halved = np.zeros((4, len(partner.kind), len(third.kind)), bool)
    for (partner_kind, third_kind), judge in verdicts.items():
        these = (partner.kind == partner_kind) & (third.kind == third_kind)
        verdict = judge(length, partner, third)
        for fact, value in zip((barred, linked, crosses, halved), verdict, strict=True):
            fact |= these & value
    hub = _Stretch(0, length - 1)
    for word in partner, third:
        barred |= (word.kind == BESIDE) & (hub.common(_columns(word)) == 0)
    barred |= (partner.kind == DOWN) & ~hub.holds(partner.left)
    is_stack = linked & (partner.kind == BESIDE) & (third.kind == BESIDE)
    barred |= (third.is_plain == 0) & ~is_stack
    barred |= (third.hooks_rest > 0) & linked
    new_tiles = third.tiles - third.covers_row(0) * hub.common(_columns(third)) - crosses
    barred |= (new_tiles < 1) | (new_tiles > rack)
    return np.where(barred, 0, 2 - halved).astype(np.int8), linked


def _columns(word: Shapes) -> _Stretch:
    return _Stretch(word.left, word.right)


def _touch(word: Shapes, other: Shapes) -> Array:
    """Whether their columns overlap or abut."""
    return (word.left <= other.right + 1) & (other.left <= word.right + 1)


def _down_and_down(length: int, partner: Shapes, third: Shapes) -> _PairRule:
    return _PairRule(barred=_touch(partner, third))


def _down_and_beside(length: int, partner: Shapes, third: Shapes) -> _PairRule:
    """A corner. One tile in the angle makes a word beside each of the two, so both meet it."""
    covers, in_row = third.covers_column(partner.left), partner.covers_row(third.top)
    in_the_angle = (third.tiles == 2) & (third.left >= 0) & (third.right < length)
    return _PairRule(
        barred=in_row & _touch(partner, third) & ~covers,
        linked=covers,
        crosses=in_row & covers,
        halved=in_row & covers & in_the_angle,
    )


def _beside_and_down(length: int, partner: Shapes, third: Shapes) -> _PairRule:
    """A rung. It is the hub's if it hooks the hub and crosses the partner.

    If it does the same to both words, it is the upper one's.
    """
    on_hub, on_partner = (
        _Stretch(0, length - 1).holds(third.left),
        partner.covers_column(third.left),
    )
    in_row = third.covers_row(partner.top)
    linked = in_row & _touch(partner, third)
    is_hubs = (on_partner & ~on_hub) | ((on_partner == on_hub) & (partner.top > 0))
    is_an_extension = on_partner & (third.tiles == 2)  # one tile, which lengthens the hub
    return _PairRule(
        barred=(on_partner & ~in_row) | (linked & ~is_hubs) | is_an_extension,
        linked=linked,
        crosses=in_row & on_partner,
    )


def _beside_and_beside(length: int, partner: Shapes, third: Shapes) -> _PairRule:
    """A stack."""
    same_row = partner.top == third.top
    overlap = _columns(partner).common(_columns(third)) > 0
    return _PairRule(barred=same_row & _touch(partner, third), linked=~same_row & overlap)


def _beside_and_longer(length: int, partner: Shapes, third: Shapes) -> _PairRule:
    """An extension."""
    at_front = (partner.left < 0) & (third.left < 0)
    at_back = (partner.right >= length) & (third.right >= length)
    return _PairRule(linked=at_front | at_back)
