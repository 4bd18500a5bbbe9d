"""Judge, from a sample of its lines, where a word list keeps its words."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, zip_longest
from typing import NamedTuple

from boardspace.errors import BoardspaceError, argument
from boardspace.game.alphabet import ACCENTS, JOINERS
from boardspace.lexicon.headers import DEFINITION_HEADER, OTHER_HEADER, is_header, word_header

MAX_TITLES = 5

_NUMBER = r"[-+(\[]?\d[\d.,]*+(?:[eE][-+]?\d+)?[%):\]]?"
NUMBERS_BEFORE = re.compile(rf"^[ \t]*+(?:{_NUMBER}[ \t]+|\d++[.)](?=[^\W\d]))++", re.M)
NUMBERS_AFTER = re.compile(rf"(?<=[^\s\d.,%):\]])(?:[ \t]++{_NUMBER})++[ \t]*$", re.M)
_DIGIT = re.compile(r"\d")
_TEXT = re.compile(rf"(?!{_NUMBER}$).*?[^\W\d_]")
_FIRST_CELL = re.compile(r'(?>"[^"]*"|\d+(?:[.,]\d+)+|[^\s,;|:=]*) *[#$+*]*([\t,;|:=])')
_PIECE = rf"(?:[^\W\d_]|[{ACCENTS}{JOINERS}]|\[[^\s\[\]]{{1,4}}\])++"  # letters, tiles in brackets
_WORD = re.compile(rf"{_PIECE}(?:['’·-]{_PIECE})*[^\w\s.,;:)\]]*")
_SET_OFF = re.compile(r"[-–—(#]|\[(?![^\]]{1,4}\]\w)")  # how a definition may start
_TITLE = re.compile(r".\b(word ?list|words?|list|lexicon|dictionary)\b", re.I)


class Layout(NamedTuple):
    """How to take a word list apart."""

    kind: str  # "lines", "words" or "columns"
    titles: int  # lines above the first entry
    delimiter: str  # a space stands for any run of white space
    numbers_before: bool
    numbers_after: bool
    word: int  # the column of the words
    definition: slice  # the columns of their definitions
    upper_words: bool  # case alone tells an entry from a definition's next line


def judge_layout(sample: list[str], choice: str, keep_capitals: bool) -> Layout:
    """Settle all that the user's `choice` leaves open. `sample` starts with the file's top."""
    chosen = re.fullmatch(r"auto|lines|words|definitions|column=([1-9][0-9]{0,3})", choice)
    if not chosen:
        raise BoardspaceError(
            f"the layout {choice!r} is unknown. "
            f"Give {argument('layout')} auto, lines, words, definitions, anagrams or column=N, "
            "with N from 1."
        )
    titles = _count_titles(sample, keep_capitals)
    lines = sample[titles:]
    before = not chosen[1] and _delimiter(lines) == " " and _most(map(NUMBERS_BEFORE.match, lines))
    if before:
        lines = [NUMBERS_BEFORE.sub("", line) for line in lines]
    delimiter = _delimiter(lines)
    spaced = delimiter == " "
    after = spaced and _most(map(NUMBERS_AFTER.search, lines))
    rows = [cells(line, delimiter) for line in lines]
    header = cells(sample[titles - 1], delimiter) if titles and not before else []

    kind = _kind(rows, header, delimiter) if choice == "auto" else choice
    word = int(chosen[1] or 1) - 1
    if kind != "words" and choice != "lines" and not (spaced and kind == "lines"):
        kind = "columns"
        word = word if spaced or chosen[1] else _word_column(rows, header, doubt=choice == "auto")
    definition = slice(word + 1, None) if spaced else _definition_columns(rows, header, word)
    upper = spaced and choice == "auto" and _upper_words([row for row in rows if len(row) > 1])
    return Layout(kind, titles, delimiter, before, after, word, definition, upper)


def cells(line: str, delimiter: str) -> list[str]:
    """Split one line into cells."""
    if delimiter == " ":
        return line.split()
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in row]


def has_text(cell: str) -> bool:
    """Is there more to this cell than a number or punctuation?"""
    return bool(_TEXT.match(cell))


def case(text: str) -> str:
    """Give "upper", "lower" or "mixed"; ß is at home in all three."""
    upper = text.replace("ß", "").isupper()
    return "lower" if text == text.lower() else "upper" if upper else "mixed"


def excerpt(line: str) -> str:
    """Quote the start of a line for a message."""
    line = unicodedata.normalize("NFC", line[:200].strip())
    return repr(line if len(line) <= 40 else line[:40] + "…")


def _share(facts: Iterable[object]) -> float:
    truths = list(map(bool, facts))
    return sum(truths) / max(len(truths), 1)


def _most(facts: Iterable[object]) -> bool:
    return _share(facts) > 0.5


def _unlike(own: object, others: Iterable[object]) -> bool:
    return _share(other == own for other in others) < 0.05


def _enough(count: int, lines: int) -> bool:
    """Are this many of the lines too many to be strays?"""
    return count > 0 and count >= min(max(lines / 10, 2), lines / 2)


def _key(word: str) -> str:
    return unicodedata.normalize("NFD", word).casefold()


def _in_order(words: list[str]) -> bool:
    """Are the words all but sorted: forwards, by length first, or backwards?"""
    pairs = [(a, b) for a, b in pairwise(map(_key, words)) if a != b]
    rising = _share(a < b for a, b in pairs)
    by_length = _share((len(a), a) < (len(b), b) for a, b in pairs)
    return (len(pairs) > 1 and rising >= 0.9) or (
        len(pairs) > 5 and (by_length >= 0.9 or rising <= 0.1)
    )


def _separator(line: str) -> str:
    """Give what follows the first cell of a line, or "" if nothing does."""
    cell = _FIRST_CELL.match(line if line.count("\t") > 1 else line.strip())
    return cell[1] if cell else " " * (" " in line.strip())


def _delimiter(lines: list[str]) -> str:
    counts = Counter(filter(None, map(_separator, lines)))
    delimiter = max(counts, key=lambda mark: (counts[mark], mark != " "), default=" ")
    return delimiter if _enough(counts[delimiter], len(lines)) else " "


def _tokens(line: str) -> list[str]:
    return list(filter(has_text, re.split(r'[\s,;|:="]+', line)))


def _count_titles(sample: list[str], keep_capitals: bool) -> int:
    """Count the lines down to a table's header, or else the top lines that are unlike the rest."""
    last = sample[-1] if 0 < len(sample) <= MAX_TITLES else ""
    names = cells(last, _separator(last) or " ")
    if is_header(names) and _share(map(OTHER_HEADER.fullmatch, names)) > 0.3:
        return len(sample)  # a header with no rows
    top = sample[: min(MAX_TITLES, len(sample) - 1)]
    for n, line in enumerate(top):
        delimiter = _delimiter(sample[n + 1 : n + 20])
        names, row = cells(line, delimiter), cells(sample[n + 1], delimiter)
        # Among many words to a line, `word` and `index` may be two more.
        tabular = len(names) == 2 or not all(map(_WORD.fullmatch, row)) or len(row) <= 3
        if is_header(names) and len(row) > 1 and tabular and (n == 0 or delimiter != " "):
            return n + 1
    for n, line in enumerate(top):
        if not _is_title(line, sample[n + 1 :], keep_capitals, first=n == 0):
            return n
    return len(top)


def _is_title(line: str, rest: list[str], keep_capitals: bool, first: bool) -> bool:
    head, *tail = _tokens(line) or [""]
    if tail and len(rest) > 6:
        rest = rest[2:]  # these may be titles too
    rows = list(filter(None, map(_tokens, rest)))
    if not head or not rows:
        return bool(OTHER_HEADER.fullmatch(head))
    heads = [row[0] for row in rows]
    named = word_header([head])
    new_case = _unlike(case(head), map(case, heads))
    if not named and not _most(case(word) == "upper" for word in heads):
        # A name among words, or a word among names, is an entry.
        new_case &= not keep_capitals and case(head) != "lower"
    new_shape = _unlike(_separator(line), map(_separator, rest))
    lacks_number = not _DIGIT.search(line) and _share(map(_DIGIT.search, rest)) > 0.95
    if not tail and named:
        return new_case or new_shape or lacks_number
    if not tail:
        return new_case and first and len(rest) > 1
    if new_case or (_in_order(heads) and _key(head) <= _key(heads[0]) and not _TITLE.search(line)):
        return new_case  # a line in its place among sorted entries is one of them
    shouts = case(line) == "upper" and _upper_words(rows)
    announces = _in_order(heads) and _key(head) > _key(heads[0]) and bool(_TITLE.search(line))
    return lacks_number or shouts or announces or (new_shape and len(rest) > 1)


def _upper_words(rows: list[list[str]]) -> bool:
    """Do rows start with a word in capitals, and go on in ordinary text?"""
    tails = (" ".join(row[1:]) for row in rows)
    upper = _share(case(row[0]) == "upper" for row in rows)
    return upper >= 0.5 and _most(tail != tail.upper() for tail in tails)


def _kind(rows: list[list[str]], header: list[str], delimiter: str) -> str:
    """Tell "lines", "words" and "columns" apart, or refuse to guess."""
    spaced = delimiter == " "
    rows = [row if spaced else list(filter(has_text, row)) for row in rows]
    long = [row for row in rows if any(map(has_text, row[1:]))]
    if not _enough(len(long), len(rows)):
        return "lines"
    set_off = _most(_SET_OFF.match(row[1]) for row in long)
    if is_header(header) or _upper_words(long) or set_off:
        return "columns"
    if spaced and len(long) < len(rows) / 2:
        return "lines"

    heads = [row[0] for row in long]
    later = [cell for row in long for cell in row[1:] if has_text(cell)]
    every = [cell for row in rows for cell in row if has_text(cell)]
    repeats = max(Counter(later).values()) > max(2, len(long) / 5)
    wordlike = _share(map(_WORD.fullmatch, later))
    many = len(every) >= max(30, 4 * len(rows)) and len(set(every)) > 0.9 * len(every)
    one_line = len(rows) == 1 and (delimiter in ",;" or len(every) > 2)
    if wordlike >= 0.8 and (_in_order(every) or one_line or (many and not repeats)):
        return "words"
    prose = repeats or wordlike < (0.8 if spaced else 0.5)
    headwords = _in_order(heads) and len(set(heads)) >= 0.9 * len(rows)
    if prose and (headwords or not spaced):
        return "columns"
    raise BoardspaceError(
        f"a line such as {excerpt(delimiter.join(long[0]))} can be read in more than one way. "
        f"Give {argument('layout', 'words')} if each word on it is an entry, "
        f"{argument('layout', 'definitions')} if only the first is, "
        f"{argument('layout', 'lines')} if the whole line is, "
        f"or {argument('layout', 'column=N')} to pick a column."
    )


def _word_column(rows: list[list[str]], header: list[str], doubt: bool) -> int:
    """Pick the column that the header names, or else the first with text in it."""
    columns = list(zip_longest(*rows, fillvalue=""))
    texts = [n for n, column in enumerate(columns) if _share(map(has_text, column)) > 0.2]
    names = [name if n in texts else "" for n, name in enumerate(header)]
    if named := word_header(names):
        return names.index(named)
    if doubt and any(_most(map(_WORD.fullmatch, columns[n])) for n in texts[1:]):
        first = columns[texts[0]]
        words = set(filter(_WORD.fullmatch, first))
        if len(words) <= len(first) / 3 or _share(map(has_text, first)) <= 0.8:
            raise BoardspaceError(
                f"it is not clear which column holds the words, in {excerpt(' | '.join(rows[0]))}. "
                f"Give {argument('layout', 'column=N')}, counting from 1."
            )
    return texts[0] if texts else 0


def _definition_columns(rows: list[list[str]], header: list[str], word: int) -> slice:
    """Pick the column that the header names; with no header to go by, all after the word."""
    if not is_header(header) or len(header) < min(map(len, rows)):
        return slice(word + 1, None)
    for n, name in enumerate(header):
        if DEFINITION_HEADER.fullmatch(name):  # the last column may hold unquoted commas
            return slice(n, n + 1 if n + 1 < len(header) else None)
    return slice(0)
