"""Spans: two or more neighbouring squares of a run, or all of it."""

from typing import Any

import numpy as np

from boardspace.engine.index.inner_words import next_word
from boardspace.engine.index.trie import NOWHERE, ROOT, Trie
from boardspace.runtime.kernels.bits import count_bits
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array

BITS = 63  # in each integer of a longer set


@helper
def span_number(start: int, stop: int) -> int:
    """Of the spans of a run, those that stop sooner come first."""
    return span_count(stop - 1) + start


@helper
def span_count(length: int) -> int:
    return length * (length - 1) // 2


@helper
def is_run_of(squares: Any, ends: Any, stage: Any) -> Any:
    """Of a span, and the squares of its run just before and after it. All are bits, or arrays."""
    return (stage & (squares | ends)) == squares


@helper
def is_play_on(squares: int, ends: int, stage: int, near: int, rack_size: int) -> bool:
    """Whether a span is the word of a play on a stage. `near` has the squares next to the stage."""
    new = squares & ~stage
    return (new & near) != 0 and (ends & stage) == 0 and count_bits(new) <= rack_size


def flag_spans(trie: Trie, words: Array) -> Array:
    """For words of one length, `as_bits`: which of their spans are words."""
    is_word = np.zeros((len(words), span_count(words.shape[1])), np.int8)
    _mark_words(trie, words, is_word)
    return as_bits(is_word)


def as_bits(marks: Array) -> Array:
    """With the last axis packed, BITS to an integer, and never empty."""
    *shape, count = marks.shape
    padded = np.zeros((*shape, count // BITS + 1, BITS + 1), np.uint8)
    padded[..., np.arange(count) // BITS, np.arange(count) % BITS] = marks
    return np.packbits(padded, axis=-1, bitorder="little").view("<i8")[..., 0].copy()


@kernel
def _mark_words(trie: Trie, words: Array, is_word: Array) -> int:
    for number in range(len(words)):
        word = words[number]
        for start in range(len(word)):
            node, stop = next_word(trie, word, ROOT, start, len(word))
            while node != NOWHERE:
                is_word[number, span_number(start, stop)] = 1
                node, stop = next_word(trie, word, node, stop, len(word))
    return 0
