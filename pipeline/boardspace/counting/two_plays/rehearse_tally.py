"""The count's rehearsal. The tally's kernel takes as long to compile as all its others together."""

import numpy as np

from boardspace.counting.two_plays.short_words import ShortWords
from boardspace.counting.two_plays.tally_replies import ReplyWords, tally_replies
from boardspace.counting.two_plays.terms import NO_CORRECTIONS
from boardspace.formats.game_file import game_path, read_game


def rehearse_tally() -> None:
    """Tally no words, which needs no index and no other kernel."""
    game = read_game(game_path("scrabble"))
    kinds, numbers = len(game.letters), np.zeros(0, np.int64)
    tiles, hooks = np.zeros((0, kinds), np.int8), np.zeros((kinds, 2), np.int64)
    words = ShortWords(numbers, tiles, numbers, tiles, numbers, hooks[:0])
    tally_replies(game, ReplyWords(words, 1, hooks), words, NO_CORRECTIONS)
