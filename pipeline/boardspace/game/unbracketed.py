"""The ways to read a record's text, in which a tile of several letters may lack its brackets."""

import re
from collections.abc import Mapping
from itertools import islice, product

from boardspace.game.rules import AS_BLANK, BLANK, Game

_MOST_READINGS = 32


class Unbracketed:
    """`declared` has a record's own tiles, each with its form as a blank."""

    def __init__(self, game: Game, declared: Mapping[str, str], join: bool) -> None:
        self._join, self._longest = join, max(game.side, game.rack_size)
        self._tiles = {
            spelling[1:-1]: spelling
            for spelling, code in game.codes.items()
            if spelling.startswith("[") and len(spelling) > 3 and len(game.labels[code]) > 3
        }
        for tile, blank in declared.items():
            code = game.codes.get(f"[{tile.strip('[]')}]", BLANK)
            if code < BLANK and blank and blank not in game.codes:
                self._tiles[blank] = game.labels[code + AS_BLANK]
        longest_first = map(re.escape, sorted(self._tiles, key=len, reverse=True))
        self._pieces = re.compile("|".join([r"\[[^\[\]]*\]", *longest_first, "."]))

    def readings(self, text: str) -> list[str]:
        """With brackets put in. The first joins all the letters that it can, or else none."""
        if not self._tiles or len(pieces := self._pieces.findall(text)) > self._longest:
            return [text]
        order = 1 if self._join else -1
        choices = [
            [self._tiles[piece], piece][::order] if piece in self._tiles else [piece]
            for piece in pieces
        ]
        return list(map("".join, islice(product(*choices), _MOST_READINGS)))
