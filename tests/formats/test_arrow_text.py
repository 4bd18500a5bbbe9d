"""Tiles as Arrow text."""

import random

import numpy as np
import pytest

from boardspace.formats.arrow_text import spell
from boardspace.formats.game_file import game_path, read_game
from boardspace.game.game import END

pytestmark = pytest.mark.kernels


@pytest.mark.parametrize("width", [1, 7, 8, 9, 16, 25])
def test_a_row_is_spelled_up_to_its_first_end(width):
    game, rng = read_game(game_path("scrabble")), random.Random(width)
    codes = sorted(game.labels)
    for count in 0, 1, 2, 60:
        words = [rng.choices(codes, k=rng.randint(0, width)) for _ in range(count)]
        rows = [[*word, END, *rng.choices([END, *codes], k=width)][:width] for word in words]
        texts = spell(game, np.array(rows, np.int8).reshape(count, width))
        assert texts.to_pylist() == ["".join(map(game.labels.get, word)) for word in words]
