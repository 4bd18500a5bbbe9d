"""Find the entries in the text of a word list.

The layout is judged once, on a sample of lines, and then applied to the whole text.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from boardspace.errors import BoardspaceError

MAX_ENTRIES = 10_000_000
BLOCK_SIZE = 2**18
_SAMPLE_LINES = 400
_SAMPLE_WIDTH = 400
_MAX_TITLES = 5

_NUMBER = r"[-+(\[]?\d[\d.,]*+(?:[eE][-+]?\d+)?[%):\]]?"
_NUMBERS_BEFORE = re.compile(rf"^(?:{_NUMBER}[ \t]+|\d+[.)](?=[^\W\d]))++", re.M)
_NUMBERS_AFTER = re.compile(rf"(?<=\S)(?:[ \t]++{_NUMBER})++(?:$|(?P<more>))", re.M)
_NO_ENTRY = re.compile(r"\n[\s,;]*(?:(?:#|//).*)?(?=\n)")
_FIRST_CELL = re.compile(r'(?:"[^"]*"|\d+(?:[.,]\d+)++|[^\s,;|:=]*+) *([\t,;|:=])')
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]+(?:['’·-][^\W\d_]+)*[#$+]*")
_WORD_HEADER = re.compile(
    r"(head|key)?words?( ?list)?|entry|entries|terms?|lemma|spelling"
    r"|w[oö]rt(er|liste)?|mots?|palabras?",
    re.I,
)
_DEFINITION_HEADER = re.compile(r"d[eé]f(s|ini\w+)?|meanings?|gloss|description|bedeutung", re.I)
_OTHER_HEADER = re.compile(
    r"id|no\.?|index|rank|count|freq(uency)?|points|score|value|length|pos|notes?|alphagram", re.I
)
_TITLE_WORD = re.compile(r".\b(word ?list|words?|list|lexicon|dictionary)\b", re.I)


class Entries(NamedTuple):
    text: str  # one entry on each line
    definitions: list[str]  # one for each line, or none at all
    titles: list[str]  # the lines above the first entry


def find_entries(text: str, layout: str, keep_capitals: bool) -> Entries:
    """Split `text` as `layout` says, or as the text itself suggests if that is "auto"."""
    if not re.fullmatch(r"auto|lines|words|definitions|column=[1-9][0-9]{0,3}", layout):
        raise BoardspaceError(
            f"the layout {layout!r} is unknown. "
            "Give --layout auto, lines, words, definitions or column=N, with N from 1."
        )
    text = text.strip("\n ")
    if not text:
        raise BoardspaceError("it is empty, so no word was found. Put a word on each line.")
    if text[0] + text[-1] in ("[]", "{}"):  # JSON
        text = text[1:-1]
    titles, text = _split_titles(_entry_lines(text), keep_capitals)
    lines = _sample(text)
    delimiter = _delimiter(lines)
    definitions: list[str] = []
    if delimiter == " ":
        if _most(map(_NUMBERS_BEFORE.match, map(str.strip, lines))):
            text = _sub(_NUMBERS_BEFORE, "", _strip(text))
        lines = _sample(text)
        bare = [_NUMBERS_AFTER.sub(_keep_inner, line.strip()) for line in lines]
        numbered = _most(a != b.strip() for a, b in zip(bare, lines, strict=True))
        if layout == "auto":
            layout = _judge([line.split() for line in bare], delimiter, titles)
        if layout == "lines" and numbered:
            text = "".join(_NUMBERS_AFTER.sub(_keep_inner, b) for b in blocks(_strip(text)))
    if layout == "auto":
        rows = list(_rows(lines, delimiter, strict=False))
        if _judge([list(filter(_has_text, row)) for row in rows], delimiter, titles) == "words":
            layout = "words"
    if layout == "words":
        for separator in f' \t,;"{delimiter}':
            text = text.replace(separator, "\n")
        text = _entry_lines(text)
    elif layout != "lines":
        text, definitions = _split_columns(text, delimiter, layout, titles)
    return Entries(_unmark(_strip(text)), definitions, titles)


def blocks(text: str) -> Iterator[str]:
    """Cut `text` between lines, so that work on it needs little memory at a time."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK_SIZE) + 1 or len(text)
        yield text[start:end]
        start = end


def excerpt(line: str) -> str:
    """Quote the start of a line for a message."""
    line = unicodedata.normalize("NFC", line[:200].strip())
    return repr(line if len(line) <= 40 else line[:40] + "…")


# Whole-text steps. Every line of the text ends in a newline.


def _entry_lines(text: str) -> str:
    """Drop blank lines, comments and a spreadsheet's empty rows."""
    kept, count = [], 0
    for block in blocks(text):
        kept.append(_NO_ENTRY.sub("", f"\n{block}\n")[1:])
        count += kept[-1].count("\n")
        if count > MAX_ENTRIES:
            raise BoardspaceError(
                f"it is past the limit of {MAX_ENTRIES:,} entries. Use a shorter list."
            )
    return "".join(kept)


def _lines(text: str) -> Iterator[str]:
    for block in blocks(text):
        yield from block[:-1].split("\n")


def _sub(pattern: re.Pattern[str], replacement: str, text: str) -> str:
    return "".join(pattern.sub(replacement, block) for block in blocks(text))


def _keep_inner(numbers: re.Match[str]) -> str:
    return "" if numbers["more"] is None else numbers[0]


def _strip(text: str) -> str:
    if " " not in text and "\t" not in text:
        return text
    return "".join("\n".join(map(str.strip, block.split("\n"))) for block in blocks(text))


def _unmark(text: str) -> str:
    """Take off the quotes around an entry, and the markers after it."""
    if '"' in text:
        text = _sub(re.compile(r'^" *([^"\n]*[^"\s]) *"$', re.M), r"\1", text)
    if any(marker in text for marker in "#$+"):  # C++ is no marked word
        text = _sub(re.compile(r"(?<=[^\s#$+]) ?(?:[#$]\+?|\+[#$]?)$", re.M), "", text)
    return text


def _split_columns(
    text: str, delimiter: str, layout: str, titles: list[str]
) -> tuple[str, list[str]]:
    """Give the column of words, and what each row says after its word."""
    rows = list(_rows(_sample(text), delimiter, strict=False))
    header = _cells(titles[-1], delimiter) if titles else []
    if layout.startswith("column="):
        column = int(layout.removeprefix("column=")) - 1
    else:
        column = 0 if delimiter == " " else _word_column(rows, header, layout == "auto")
    named = [n for n, name in enumerate(header) if _DEFINITION_HEADER.fullmatch(name)]
    described = slice(column + 1, None)
    if named and delimiter != " " and _is_header(header) and len(header) >= _width(rows):
        described = slice(named[0], named[0] + 1 if named[0] + 1 < len(header) else None)
    elif delimiter != " " and len(header) == _width(rows) and _is_header(header):
        described = slice(0)
    joint = {",": ", ", ";": "; ", ":": ": "}.get(delimiter, " ")
    words, definitions = [], []
    for row in _rows(_lines(text), delimiter, strict=True, loose_quotes=_loose(text, delimiter)):
        words.append(row[column].replace("\n", " ") if column < len(row) else "")
        cells = row[described]
        said = joint.join(cells if delimiter == " " else filter(_has_text, cells))
        definitions.append(said.lstrip("-–—#$+ ").replace("\n", " ") if _has_text(said) else "")
    return "\n".join(words) + "\n", definitions


def _loose(text: str, delimiter: str) -> bool:
    """Are the quotes just punctuation? Only comma and semicolon files always follow CSV's rules."""
    edge = f"[{delimiter}\n]"
    bad_cell = rf'{edge} *"(?!(?:[^"{delimiter}]++|"")*+" *{edge})'
    return delimiter not in ",;" and '"' in text and bool(re.search(bad_cell, "\n" + text))


def _rows(
    lines: Iterable[str], delimiter: str, *, strict: bool, loose_quotes: bool = False
) -> Iterator[list[str]]:
    if delimiter == " ":
        yield from map(str.split, lines)
    elif not strict:
        yield from (_cells(line, delimiter) for line in lines)
    else:
        quoting = csv.QUOTE_NONE if loose_quotes else csv.QUOTE_MINIMAL
        ended = (line.rstrip(" ") + "\n" for line in lines)
        reader = csv.reader(
            ended, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True
        )
        row: list[str] = []
        try:
            for row in reader:
                yield [cell.strip() for cell in row]
        except csv.Error as error:
            where = f"the row after {excerpt(delimiter.join(row))}" if row else "its first row"
            raise BoardspaceError(
                f"{where} is not valid CSV ({error}). Mend its quotes, or save it again."
            ) from None


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line[:_SAMPLE_WIDTH]], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


# Judgements, made on a sample.


def _sample(text: str) -> list[str]:
    """Give the starts of lines taken evenly from the whole text."""
    gap = text.count("\n") // _SAMPLE_LINES
    lines = re.findall(rf"(.{{0,{_SAMPLE_WIDTH}}}+).*+\n(?:.*+\n){{0,{gap}}}+", text)
    return [unicodedata.normalize("NFC", line) for line in lines]


def _share(facts: Iterable[object]) -> float:
    truths = list(map(bool, facts))
    return sum(truths) / max(len(truths), 1)


def _most(facts: Iterable[object]) -> bool:
    return _share(facts) > 0.5


def _has_text(cell: str) -> bool:
    return bool(_LETTER.search(cell)) and not re.fullmatch(_NUMBER, cell)


def _width(rows: list[list[str]]) -> int:
    return min(map(len, rows), default=0)


def _case(text: str) -> str:
    text = text.replace("ß", "")
    return "upper" if text.isupper() else "lower" if text == text.lower() else "mixed"


def _in_order(words: list[str]) -> bool:
    """Are the words sorted, perhaps by length first, perhaps backwards?"""
    keys = [unicodedata.normalize("NFD", word).casefold() for word in words]
    pairs = [(a, b) for a, b in pairwise(keys) if a != b]
    rising = _share(a < b for a, b in pairs), _share((len(a), a) < (len(b), b) for a, b in pairs)
    return len(pairs) > 1 and (max(rising) >= 0.9 or (len(pairs) > 5 and rising[0] <= 0.1))


def _separator(line: str) -> str:
    """Give what follows the first cell of a line, or "" if nothing does."""
    line = line.strip()
    if cell := _FIRST_CELL.match(line):
        return cell[1]
    return " " if " " in line else ""


def _delimiter(lines: list[str]) -> str:
    """Give the character between cells; a space stands for any run of white space."""
    counts = Counter(filter(None, map(_separator, lines)))
    delimiter, count = counts.most_common(1)[0] if counts else (" ", 0)
    return delimiter if _enough(count, len(lines)) else " "


def _enough(count: int, lines: int) -> bool:
    """Are this many lines too many to be strays?"""
    return count >= min(max(lines / 10, 2), lines / 2)


def _is_header(cells: list[str]) -> bool:
    """Does one cell name the words, and another some other column?"""
    others = _DEFINITION_HEADER, _OTHER_HEADER
    return any(map(_WORD_HEADER.fullmatch, cells)) and any(
        name.fullmatch(cell) for name in others for cell in cells
    )


def _split_titles(text: str, keep_capitals: bool) -> tuple[list[str], str]:
    """Take off the lines at the top that are unlike the rest."""
    top = [line[0][:_SAMPLE_WIDTH] for line, _ in zip(re.finditer(".+", text), range(_MAX_TITLES))]
    titles: list[str] = []
    sample = _sample(text)
    for line in top:
        rest = [other for other in sample[1:] if other not in (*titles, line)]
        if not rest or not _is_title(line.strip(), rest, keep_capitals, first=not titles):
            break
        titles.append(line)
    return titles, text.split("\n", len(titles))[-1]


def _is_title(line: str, rest: list[str], keep_capitals: bool, first: bool) -> bool:
    def tokens(line: str) -> list[str]:
        return list(filter(_has_text, re.split(r'[\s,;|:="]+', line))) or [""]

    def unlike(own: object, others: Iterable[object]) -> bool:
        return _share(other == own for other in others) < 0.05

    head, *tail = tokens(line)
    others = list(map(tokens, rest))
    heads = [other[0] for other in others]
    delimiter = _delimiter(rest)
    cells = _cells(line, delimiter)
    named = bool(_WORD_HEADER.fullmatch(head))
    new_case = unlike(_case(head), map(_case, heads))
    new_shape = unlike(_separator(line), map(_separator, rest))
    numbers = [any(map(str.isdigit, text)) for text in (line, *rest)]
    lacks_number = not numbers[0] and unlike(False, numbers[1:])
    if not head:
        return False
    if not tail:
        if named:
            return new_case or new_shape or lacks_number
        may_be_noun = keep_capitals and _case(head) == "mixed"
        among_names = _case(head) == "lower" and "mixed" in map(_case, heads)
        return first and new_case and len(rest) > 1 and not (may_be_noun or among_names)
    if _is_header(cells) and len(cells) <= max(len(_cells(r, delimiter)) for r in rest):
        return delimiter != " " or len(cells) == 2 or not _in_order([head, *tail])
    if lacks_number or (
        new_case
        and not (
            keep_capitals
            and numbers[0] == all(numbers[1:])
            and not new_shape
            and _in_order([head, *heads])
        )
    ):
        return True
    if len(rest) == 1:
        return False
    tails = [" ".join(other[1:]) for other in others]
    shouts = (
        _case(line) == "upper" and unlike("upper", map(_case, filter(None, tails))) and any(tails)
    )
    announces = (
        bool(_TITLE_WORD.search(line)) and _in_order(heads) and head.lower() > heads[0].lower()
    )
    return new_shape or shouts or announces


def _word_column(rows: list[list[str]], header: list[str], doubt: bool) -> int:
    """Pick the column that the header names, or else the first with text in it."""
    columns = {
        n: [row[n] if n < len(row) else "" for row in rows]
        for n in range(max(map(len, rows), default=0))
    }
    texts = [n for n, cells in columns.items() if _share(map(_has_text, cells)) > 0.2]
    for n, name in enumerate(header):
        if n in texts and _WORD_HEADER.fullmatch(name):
            return n
    if len(texts) > 1 and doubt:
        cells = columns[texts[0]]
        words = {cell for cell in cells if _WORD.fullmatch(cell)}
        if len(words) <= len(cells) / 3 or not _share(map(_has_text, cells)) > 0.8:
            raise BoardspaceError(
                f"it is not clear which column holds the words, in {excerpt(' | '.join(rows[0]))}. "
                "Give --layout column=N, counting from 1."
            )
    return texts[0] if texts else 0


def _judge(rows: list[list[str]], delimiter: str, titles: list[str]) -> str:
    """Tell "lines", "words" and "definitions" apart, from the cells of some rows."""
    long = [row for row in rows if len(row) > 1 and _has_text(" ".join(row[1:]))]
    if not long or not _enough(len(long), len(rows)):
        return "lines"
    header = _cells(titles[-1], delimiter) if titles else []
    heads = [row[0] for row in long]
    tails = [" ".join(row[1:]) for row in long]
    if _is_header(header) or (
        _most(_case(head) == "upper" for head in heads)
        and _most(_case(t) != "upper" for t in tails)
    ):
        return "definitions"
    if delimiter == " " and _most(re.match(r"[-–—(\[#]", tail) for tail in tails):
        return "definitions"
    if delimiter == " " and len(long) < len(rows) / 2:
        return "lines"
    cells = [cell for row in rows for cell in row]
    later = [cell for row in long for cell in row[1:]]
    commonest = Counter(later).most_common(1)[0][1]
    repeats = commonest > max(2, len(long) / 5)
    if _share(map(_WORD.fullmatch, filter(_has_text, later))) >= 0.8 and not repeats:
        wide = (
            len(cells) >= 4 * len(rows) and len(cells) >= 30 and len(set(cells)) > 0.9 * len(cells)
        )
        one_line = len(rows) == 1 and (delimiter in ",;" or len(cells) > 2)
        if _in_order(cells) or wide or one_line:
            return "words"
    elif delimiter != " " or _in_order(heads):
        return "definitions"
    raise BoardspaceError(
        f"a line such as {excerpt(delimiter.join(long[0]))} can be read in more than one way. "
        "Give --layout words if each word on it is an entry, --layout definitions if only the "
        "first is, --layout lines if the whole line is, or --layout column=N to pick a column."
    )
