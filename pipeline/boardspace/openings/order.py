"""The order of placements. It decides which sequence owns a board, so it can never change."""

from typing import TypeVar

from boardspace.kernels.arrays import Array
from boardspace.kernels.helpers import helper

Numbers = TypeVar("Numbers", int, Array)
LAST = 1 << 62  # after every placement


@helper
def rank_of(length: Numbers, word: Numbers, start: Numbers) -> Numbers:
    """A key that sorts longer words first, then by the lexicon, then from left to right."""
    return (32 - length) << 48 | word << 8 | start


@helper
def word_and_start(rank: Numbers) -> tuple[Numbers, Numbers]:
    return rank >> 8 & 0xFFFFFFFF, rank & 0xFF
