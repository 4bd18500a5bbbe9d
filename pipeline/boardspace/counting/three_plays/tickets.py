"""Tickets: the slots that each class is in, laid out for the kernels that sum them."""

from typing import Any, NamedTuple

import numpy as np

from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array, Record

PADDING_SLOTS = 64  # the first ones, which no partner is in
FITTING = PADDING_SLOTS  # the slot of all the plays that fit by themselves
_TICKETS_PER_CLASS = 8


class Ticket(Record):
    """Four slots of a class. Summing all four, used or not, is quicker than asking how many are.

    One that is not used is a padding slot, with a `times` of 0.
    """

    slot0: np.uint16
    slot1: np.uint16
    slot2: np.uint16
    slot3: np.uint16
    times0: np.int32
    times1: np.int32
    times2: np.int32
    times3: np.int32
    fits: np.int32  # the times that the class is in FITTING
    more: np.int32  # its next ticket, or 0


class _TicketsUsed(Record):
    used: int


class Members(NamedTuple):
    """The classes of the partners, or of the thirds."""

    tickets: Array  # the first ticket of each class; then the further ones
    filled: _TicketsUsed
    excess: Array  # (classes,): each one's own

    @helper
    def empty(self, spare: int) -> None:
        """Take each class out of every slot. It is FITTING if its excess is at most `spare`."""
        for number in range(len(self.excess)):
            _blank(self.tickets[number], number, self.excess[number] <= spare, 0)
        self.filled.used = len(self.excess)

    @helper
    def enter(self, number: int, slot: int, times: int) -> None:
        ticket = self.tickets[number]
        if ticket.times3:
            self.tickets[self.filled.used] = ticket
            _blank(ticket, number, ticket.fits, self.filled.used)
            self.filled.used += 1
        ticket.slot3, ticket.slot2, ticket.slot1 = ticket.slot2, ticket.slot1, ticket.slot0
        ticket.times3, ticket.times2, ticket.times1 = ticket.times2, ticket.times1, ticket.times0
        ticket.slot0, ticket.times0 = slot, times

    @helper
    def has_room(self) -> bool:
        """For any term: it puts a class in at most 7 slots, which fill at most two tickets."""
        return self.filled.used + 2 * len(self.excess) <= len(self.tickets)


@helper
def _blank(ticket: Any, number: int, fits: int, more: int) -> None:
    """Unused slots differ from class to class, so that no addition waits for the one before."""
    padding = 4 * number % PADDING_SLOTS
    ticket.slot0, ticket.slot1 = padding, padding + 1
    ticket.slot2, ticket.slot3 = padding + 2, padding + 3
    ticket.times0 = ticket.times1 = ticket.times2 = ticket.times3 = 0
    ticket.fits, ticket.more = fits, more


def new_members(classes: int) -> Members:
    tickets = Ticket.mapped(_TICKETS_PER_CLASS * classes)
    return Members(tickets, _TicketsUsed.new(), np.zeros(classes, np.int8))
