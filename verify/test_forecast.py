"""The search's forecast, against counts that are too large for it or for `make test`."""

import json

import numpy as np
import pytest

import boardspace
from boardspace.counting.exhaustive.limits import Limits
from boardspace.counting.exhaustive.search_forecast import forecast

EMPTY_BOARD = np.full((15, 15), -1, np.int8)


@pytest.fixture
def deeper(reference):
    return json.loads((reference / "deeper.json").read_text())


def test_by_tiles(deeper, enable):
    index, held = boardspace.open_index(enable, "scrabble"), 0
    for row in deeper["enable"]:
        held += row["boards"]
        assert held / 3 < forecast(index, EMPTY_BOARD, Limits(None, row["tiles"])).boards < 3 * held


def test_three_plays(deeper, enable):
    words = enable.read_text().split()
    for subset in deeper["three_play_subsets"]:
        letters = set(subset.get("letters", "".join(words)))
        some = [word for word in words[:: subset.get("step", 1)] if letters.issuperset(word)]
        index = boardspace.open_index(boardspace.Lexicon.from_words(some, "some"), "scrabble")
        assert 1 / 3 < forecast(index, EMPTY_BOARD, Limits(3, 21)).boards / subset["boards"] < 3
