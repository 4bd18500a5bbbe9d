"""The rule for a finished board."""

import numpy as np

from boardspace.game.finished import is_finished


def test_a_game_of_scrabble_ends_on_93_to_99_tiles_or_where_no_play_is_left():
    tiles = np.arange(2, 101)
    assert tiles[is_finished(tiles, 100, 7, False)].tolist() == list(range(93, 100))
    assert tiles[is_finished(tiles, 100, 7, True)].tolist() == list(range(2, 100))
    assert is_finished(93, 100, 7, False) is True
