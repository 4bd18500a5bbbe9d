"""Sets of up to 63 small numbers, such as letters or the places along a line, as bits."""

from boardspace.runtime.kernels.helper import helper

EVERYTHING = -1


def count_bits(bits: int) -> int:
    """The number of ones in a 64-bit integer. In a kernel, one instruction."""
    return (int(bits) % 2**64).bit_count()


def lowest_bit(bits: int) -> int:
    """The position of the lowest one in an integer that is not 0. In a kernel, one instruction."""
    return (int(bits) & -int(bits)).bit_length() - 1


@helper
def has(bits: int, member: int) -> bool:
    return bits >> member & 1 != 0


@helper
def only_if(condition: bool, bits: int) -> int:
    """The set, or else the empty one, without a branch."""
    return bits & -int(condition)


@helper
def only_lowest(bits: int) -> int:
    return bits & -bits


@helper
def without_lowest(bits: int) -> int:
    return bits & (bits - 1)


@helper
def several(bits: int) -> bool:
    """Whether there are two members or more."""
    return without_lowest(bits) != 0


@helper
def span(start: int, stop: int) -> int:
    """The numbers from `start` up to, and not including, `stop`."""
    return (1 << stop) - (1 << start)


@helper
def below(bits: int, member: int) -> int:
    return bits & ((1 << member) - 1)


@helper
def at_or_above(bits: int, member: int) -> int:
    return bits & (-1 << member)


@helper
def above(bits: int, member: int) -> int:
    return bits & (-2 << member)


@helper
def beside(bits: int) -> int:
    """The numbers that are next to a member."""
    return bits << 1 | bits >> 1


@helper
def first_run(bits: int) -> int:
    """The lowest run of ones."""
    return bits & ~(bits + only_lowest(bits))


@helper
def run_at(bits: int, member: int) -> int:
    """The run of ones that includes a member."""
    while member and has(bits, member - 1):
        member -= 1
    return first_run(at_or_above(bits, member))


@helper
def count_runs(bits: int) -> int:
    return count_bits(bits & ~(bits << 1))
