"""Spell entries in tiles, and tally those that cannot be spelled.

A block of lines is translated at once into codes: 0 to 62 are tiles, and the codes above them end
an entry or mark why it is unusable.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from operator import ne

from boardspace.errors import argument
from boardspace.lexicon.layout import excerpt

_NO_TILE, _END, _NO_LETTER, _CAPITAL, _FIRST_PART = "?@ABC"
_ACCENT = re.compile("[\u0300-\u036f]")
# Unicode gives these no decomposition.
_BASES = {"ẞ": "SS", "Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H", "Ŧ": "T"}


class Skipped:
    """How many entries were left out for each reason, and the first of each."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, str] = {}

    def add(self, reason: str, count: int, example: str) -> None:
        self.counts[reason] += count
        self.examples.setdefault(reason, excerpt(example))

    def __bool__(self) -> bool:
        return bool(self.counts)

    def __str__(self) -> str:
        keep_capitals = argument("keep_capitals", True)
        parts = (
            f"{count:,} {reason.format(keep_capitals=keep_capitals)} ({self.examples[reason]})"
            for reason, count in self.counts.items()
        )
        return "Skipped " + "; ".join(parts) if self else ""

    def to_json(self) -> bytes:
        return json.dumps([self.counts, self.examples]).encode()

    @classmethod
    def from_json(cls, text: bytes) -> "Skipped":
        skipped = cls()
        counts, skipped.examples = json.loads(text)
        skipped.counts.update(counts)
        return skipped


class _Codes(dict[int, str]):
    """A table for `str.translate`, which works each character out when it first appears."""

    def __init__(self, letters: Sequence[str], skip_capitals: bool) -> None:
        self.skip_capitals = skip_capitals
        # A letter that occurs only inside longer tiles has a code of its own until they are joined.
        parts = sorted(set("".join(letters)))
        self.alphabet = {part: chr(ord(_FIRST_PART) + n) for n, part in enumerate(parts)}
        self.alphabet |= {tile: chr(n) for n, tile in enumerate(letters) if len(tile) == 1}
        self[ord("\n")] = _END

    def __missing__(self, point: int) -> str:
        char = chr(point)
        is_capital = self.skip_capitals and char != char.lower()
        self[point] = code = _CAPITAL if is_capital else self.code(char)
        return code

    def code(self, char: str) -> str:
        upper = unicodedata.normalize("NFC", char.upper())
        # Turkish has a dotted capital, and a game may have a tile for the sharp s.
        for form in {"i": "İ", "ß": "ẞ"}.get(char, char), upper:
            if form in self.alphabet:
                return self.alphabet[form]
        if _ACCENT.match(char):
            return ""
        if unicodedata.category(char) not in ("Lu", "Ll", "Lt", "Lo", "Mn", "Mc") or char in "ªº":
            return _NO_LETTER
        apart = unicodedata.normalize("NFKD", upper)
        for accent in apart[1:]:  # of two accents, one may belong to the tile
            if (form := unicodedata.normalize("NFC", apart[0] + accent)) in self.alphabet:
                return self.alphabet[form]
        base = _BASES.get(apart, apart)
        return _NO_TILE if base == char else "".join(map(self.code, base))


def spell(
    blocks: list[str], letters: Sequence[str], keep_capitals: bool, skipped: Skipped
) -> list[bytes]:
    """Give the tile numbers of each line in `blocks`, or b"" for a line that is skipped."""
    codes = _Codes(letters, skip_capitals=not keep_capitals and _has_names(blocks))
    long_tiles = {
        "".join(codes.alphabet[part] for part in tile): chr(number)
        for number, tile in enumerate(letters)
        if len(tile) > 1
    }
    longest = re.compile("|".join(map(re.escape, sorted(long_tiles, key=len, reverse=True))))
    stray_part = re.compile(f"[^\0-{_CAPITAL}]")
    words: list[bytes] = []
    for block in filter(None, blocks):
        coded = unicodedata.normalize("NFC", block).translate(codes)
        if long_tiles:
            coded = stray_part.sub(_NO_TILE, longest.sub(lambda tile: long_tiles[tile[0]], coded))
        coded = _blank_unusable(_END + coded, block, skipped)
        words += coded[1:-1].encode("ascii").split(_END.encode())
    return words


def _blank_unusable(coded: str, block: str, skipped: Skipped) -> str:
    """Empty each entry that is no word, so that the rest stay level with their definitions."""
    for mark, reason in (
        (_NO_LETTER, "with a character that is not a letter"),
        (_CAPITAL, "with a capital, which {keep_capitals} keeps"),
        (_NO_TILE, "with a letter that is not a tile"),
        ("", "of a single tile"),
    ):
        entry = f"[^{_END}{mark}]*+[{mark}][^{_END}]*" if mark else f"[^{_END}](?={_END})"
        if mark in coded and (first := re.search(_END + entry, coded)):
            line = coded.count(_END, 0, first.start())
            coded, count = re.subn(_END + entry, _END, coded)
            skipped.add(reason, count, block.split("\n", line + 1)[line])
    return coded


def _has_names(blocks: list[str]) -> bool:
    """Do some entries have a capital, though more are in lower case?"""
    if all(block == block.lower() for block in blocks):
        return False
    if all(block == block.upper() for block in blocks):
        return False
    lead = 0
    for block in blocks:
        entries = block.split("\n")
        lead += sum(map(str.islower, entries)) - sum(map(ne, entries, block.lower().split("\n")))
    return lead > 0
