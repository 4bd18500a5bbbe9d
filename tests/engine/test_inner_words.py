"""The words inside a word, against looking up every slice."""

import random
from itertools import combinations

import numpy as np
import pytest

import boardspace
from boardspace.engine.index.inner_words import next_opening, next_word
from boardspace.engine.index.trie import _FURTHEST_ENDING, _REPEATS, NOWHERE, ROOT, load_trie
from boardspace.formats.game_file import MAX_SIDE


def every_slice(size, step):
    for start in range(size):
        node, stop = step(start, ROOT, start)
        while node != NOWHERE:
            yield start, stop
            node, stop = step(start, node, stop)


@pytest.mark.parametrize("seed", range(8))
def test_the_words_and_the_openings_inside_are_those_of_the_list(seed, tmp_path):
    rng = random.Random(seed)
    words = {"".join(rng.choices("AB", k=rng.randint(2, 6))) for _ in range(50)}
    (tmp_path / "words.txt").write_text("\n".join(sorted(words)))
    trie = load_trie(boardspace.open_index(lexicon=tmp_path / "words.txt", game="scrabble"))
    text, rack = "".join(rng.choices("AB", k=seed + 2)), rng.randint(3, 5)
    tiles, size = np.array([ord(letter) - ord("A") for letter in text]), len(text)

    inside = [(a, b) for a, b in combinations(range(size + 1), 2) if text[a:b] in words]
    assert list(every_slice(size, lambda _, *at: next_word(trie, tiles, *at, size))) == inside
    openings = [(a, b) for a, b in inside if b - a <= rack and 1 <= size - (b - a) <= rack]
    assert list(every_slice(size, lambda *at: next_opening(trie, tiles, rack, *at))) == openings


def test_a_node_has_room_for_the_longest_line():
    assert MAX_SIDE <= _FURTHEST_ENDING < 31 - _REPEATS
