"""The names that a table's header, or a JSON record, gives to its columns."""

import re
from collections.abc import Iterable

_WORD_HEADER = re.compile(
    r"(head|key)?words?([ _]?list)?|entry|entries|terms?|lemma|spelling"
    r"|w[oö]rt(er|liste)?|mots?|palabras?",
    re.I,
)
DEFINITION_HEADER = re.compile(r"d[eé]f(s|ini\w+)?|meanings?|gloss|description|bedeutung", re.I)
OTHER_HEADER = re.compile(
    r"id|no\.?|index|rank|count|freq(uency)?|points|score|value|length|pos|notes?|alphagram"
    rf"|(front|back)?[ _]?hooks|probability|{DEFINITION_HEADER.pattern}",
    re.I,
)


def word_header(names: Iterable[str]) -> str | None:
    """Pick the name that stands over the words: `word` itself, or else the first like it."""
    named = filter(_WORD_HEADER.fullmatch, names)
    return min(named, key=lambda name: name.lower() != "word", default=None)


def is_header(names: list[str]) -> bool:
    """Does one cell name the words, and another some other column?"""
    return bool(word_header(names)) and any(map(OTHER_HEADER.fullmatch, names))
