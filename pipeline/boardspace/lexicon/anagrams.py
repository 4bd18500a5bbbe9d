"""Lists with an alphagram on each line, and then its answers: `ACT CAT ACT`."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import NamedTuple

from boardspace.errors import BoardspaceError, argument
from boardspace.lexicon.headers import word_header
from boardspace.lexicon.layout import MAX_TITLES, excerpt
from boardspace.lexicon.spelling import Skipped

_FIELD = re.compile(r'[^\s,;|:="/]+')


class _Row(NamedTuple):
    line: str
    first: str  # the letters of its first field, in capitals
    answers: list[str]  # the later fields that are anagrams of that one, with their marks
    others: list[str]


def letters_in(field: str) -> str:
    return field if field.isalpha() else "".join(filter(str.isalpha, field))


def in_order(letters: str) -> bool:
    return all(a <= b for a, b in pairwise(letters))


def are_answers(sample: list[str]) -> bool:
    """Is each line an alphagram and its answers alone? Lines that come close are refused."""
    rows = list(map(_row, sample))
    top = list(takewhile(lambda row: not row.answers, rows[:MAX_TITLES]))
    rows, names = rows[len(top) :], [top[-1].first, *top[-1].others] if top else []
    solved = [row for row in rows if row.answers]
    shuffled = [row for row in solved if any(_key(word) != row.first for word in row.answers)]
    named = word_header(names)
    if not shuffled or len(solved) < 0.9 * len(rows) or (named and named == names[0]):
        return False
    if not named and len(solved) < max(2, len(top)):
        return False
    alphagrams = sum(in_order(row.first) for row in solved) >= 0.9 * len(solved)
    alone = sum(not row.others for row in solved) >= 0.9 * len(solved)
    if alphagrams and alone:
        return True
    if named:
        return False
    line, anagrams = excerpt(shuffled[0].line), argument("layout", "anagrams")
    if alphagrams:
        column = (
            f", or {argument('layout', 'column=N')} for one column and the definitions after it"
        )
        raise BoardspaceError(
            f"a line such as {line} starts with an alphagram, and holds more than its answers. "
            f"Give {anagrams} for the answers{column * all(len(r.answers) == 1 for r in solved)}."
        )
    # The first field may be an alphagram in another order, such as vowels first.
    word_first = all(in_order(_key(row.answers[0])) for row in shuffled)
    if alone and not word_first and len(shuffled) > len(solved) / 2:
        raise BoardspaceError(
            f"each line, such as {line}, holds anagrams. Give {argument('layout', 'words')} if "
            f"all are words, or {anagrams} if the first is an alphagram."
        )
    return False


def take_answers(lines: Iterable[str], skipped: Skipped) -> str:
    """Give each answer on a line of its own."""
    words: list[str] = []
    for row in map(_row, lines):
        words += row.answers
        if not row.answers:
            skipped.add("as a header, or a line with no answer", 1, row.line)
        elif row.others:
            skipped.add("beside the answers to an alphagram", len(row.others), row.others[0])
    return "".join(word + "\n" for word in words)


def words_in_cell(cell: str, row: list[str]) -> list[str]:
    """A cell is one entry, unless it holds several answers to an alphagram in its row."""
    if cell.isalpha() or len(fields := _FIELD.findall(cell)) < 2:
        return [cell]
    alphagrams = (sorted(_key(other)) for other in row if other != cell)
    solves = any(all(sorted(_key(field)) == key for field in fields) for key in alphagrams)
    return fields if solves else [cell]


def _key(field: str) -> str:
    return letters_in(field).upper()


def _row(line: str) -> _Row:
    """Numbers are passed over. A `?` in the first field is a blank."""
    head, *fields = [field for field in _FIELD.findall(line) if letters_in(field)] or [""]
    row = _Row(line, _key(head), [], [])
    tiles, blanks = sorted(row.first), head.count("?")
    for field in fields:
        word = _key(field)
        fits = len(word) == len(tiles) + blanks > 1 and (
            Counter(tiles) <= Counter(word) if blanks else sorted(word) == tiles
        )
        (row.answers if fits else row.others).append(field)
    return row
