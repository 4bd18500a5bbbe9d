"""Read a word list, however it was saved, into words spelled in a game's tiles.

The text is handled in blocks of whole lines, each line with its newline: string methods and
regular expressions then do the work, and need little memory at a time.
"""

import csv
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, compress, islice, pairwise
from operator import ne
from pathlib import Path

import webencodings

from boardspace.errors import BoardspaceError, argument
from boardspace.game.alphabet import JOINERS, Alphabet
from boardspace.lexicon.anagrams import are_answers, take_answers, words_in_cell
from boardspace.lexicon.exports import (
    quiz_answers,
    refuse_markup,
    refuse_other_formats,
    refuse_spaced_hooks,
    refuse_study_aids,
)
from boardspace.lexicon.jsonlist import is_json, json_entries
from boardspace.lexicon.kwg import SUFFIXES, read_kwg
from boardspace.lexicon.layout import (
    MAX_TITLES,
    NUMBERS_AFTER,
    NUMBERS_BEFORE,
    Layout,
    case,
    cells,
    excerpt,
    has_text,
    judge_layout,
)
from boardspace.lexicon.marks import bare
from boardspace.lexicon.packing import unpack
from boardspace.lexicon.spelling import Skipped, spell

MAX_ENTRIES = 10_000_000

_BLOCK_SIZE = 2**18
_SORT_SIZE, _SORT_SAMPLING = 2**19, 2**9
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 400

_LINE_ENDS = ("\r\n", "\r", "\v", "\f", "\x1a", "\x85", "\u2028", "\u2029")
_SPACES = "\xa0\u2009\u202f\u3000"
_INVISIBLE = "\xad\u200b\ufeff"
_NO_ENTRY = re.compile(r"\n(?=[\s,;#/]|sep=)[\s,;]*(?:(?:#|//|sep=).*)?(?=\n)")
_WRAPPED_CELL = re.compile(
    r'"(?<=[,;\t]")(?![,;\t\n])(?:[^"\t\n]|""){0,9999}+\n(?:[^"\t]|""){0,9999}+"(?![^,;\t\n])'
)
_STAND_IN = 0x20000  # rare letters without case


@dataclass(frozen=True)
class WordList:
    """The usable entries of a word list."""

    words: list[bytes]
    """Each word as tile numbers: sorted, unique and at least two tiles long."""
    definitions: list[str] | None
    """One for each word, "" where it has none; None if the list has none at all."""
    skipped: Skipped
    """What was left out, by reason."""
    remark: str
    """What else the user should know of how it was read, or ""."""


def read_word_list(
    path: Path,
    alphabet: Alphabet,
    *,
    encoding: str = "utf-8",
    keep_capitals: bool = False,
    layout: str = "auto",
    counts: tuple[int, ...] = (),
) -> WordList:
    """Read the file at `path`; a tile's number is its index in the alphabet's letters.

    `layout` is "auto", "lines", "words", "definitions", "anagrams" or "column=N". The tiles'
    `counts` help to tell a KWG of another language. Any fault raises `BoardspaceError`.
    """
    skipped = Skipped()
    said: list[str] = []
    try:
        data, suffix = unpack(path)
        if suffix in SUFFIXES:
            spelled, remark = read_kwg(data, alphabet, counts, MAX_ENTRIES, skipped)
        else:
            refuse_other_formats(data, suffix)
            text, data = _decode(data, encoding), b""  # a large list is held only once
            if layout == "auto" and is_json(text):
                blocks, said = _json_blocks(text)
            else:
                refuse_markup(text)
                hide, show = _disguises(alphabet.symbols)
                blocks, text = _entry_blocks(text.translate(hide) if hide else text), ""
                blocks, said = _laid_out(blocks, layout, keep_capitals, show, skipped)
            blocks, remark = bare(blocks, alphabet.symbols + JOINERS)
            spelled = spell(blocks, alphabet, keep_capitals, skipped)
        if not any(spelled):
            raise BoardspaceError(
                f"no word was found in it. {skipped or 'It is empty'}. "
                f"Give a list with a word on each line, in the letters of the {argument('game')}."
            )
    except BoardspaceError as error:
        raise BoardspaceError(f"Cannot use the word list {path}: {error}") from None
    senses = _senses(spelled, said)
    words = _sorted_once_each(spelled)
    definitions = [" / ".join(sorted(senses.get(word, ()))) for word in words] if senses else None
    return WordList(words, definitions, skipped, remark)


def _disguises(symbols: str) -> tuple[dict[int, int], dict[int, int]]:
    """Tables to and from letters, for the tiles that would pass for separators or numbers."""
    taken = [ord(symbol) for symbol in symbols if symbol in "#:=|" or symbol.isdecimal()]
    show = dict(enumerate(taken, _STAND_IN))
    return {symbol: letter for letter, symbol in show.items()}, show


def _laid_out(
    blocks: list[str], choice: str, keep_capitals: bool, show: dict[int, int], skipped: Skipped
) -> tuple[list[str], list[str]]:
    """As `_entries`, with the layout judged, and any disguises taken off by `show`."""
    quiz = quiz_answers(blocks)
    sample, auto = _sample(blocks := quiz or blocks), choice == "auto"
    said: list[str] = []
    try:
        if choice == "anagrams" or (auto and not quiz and are_answers(sample)):
            blocks = [take_answers(_lines([block]), skipped) for block in blocks]
        else:
            if auto:
                refuse_spaced_hooks(sample)
            layout = judge_layout(sample, choice, keep_capitals)
            if auto:
                refuse_study_aids(sample, layout)
            blocks, said = _entries(blocks, layout, skipped)
        _check_size(sum(block.count("\n") for block in blocks))
    except BoardspaceError as error:
        raise BoardspaceError(str(error).translate(show)) from None
    if show:
        skipped.examples = {why: line.translate(show) for why, line in skipped.examples.items()}
        blocks, said = ([text.translate(show) for text in texts] for texts in (blocks, said))
    return blocks, said


def _sorted_once_each(spelled: list[bytes]) -> list[bytes]:
    """Sort in pieces, since Ctrl-C must wait for a `sort`. Empty entries are dropped."""
    runs = [sorted(spelled[i : i + _SORT_SIZE]) for i in range(0, len(spelled), _SORT_SIZE)]
    sample = sorted(chain.from_iterable(run[::_SORT_SAMPLING] for run in runs))
    step = _SORT_SIZE // _SORT_SAMPLING
    words: list[bytes] = []
    for low, high in pairwise([b"", *sample[step::step], b"\xff"]):
        piece: list[bytes] = []
        for run in runs:
            piece += run[bisect_right(run, low) : bisect_right(run, high)]
        piece.sort()
        words += compress(piece, map(ne, piece, chain([b""], piece)))
    return words


def _senses(spelled: list[bytes], definitions: list[str]) -> dict[bytes, set[str]]:
    """Gather each word's definitions, for a word may be listed more than once."""
    senses: dict[bytes, set[str]] = {}
    for word, definition in zip(spelled, definitions, strict=False):
        if word and definition:
            senses.setdefault(word, set()).add(definition)
    return senses


def _decode(data: bytes, encoding: str) -> str:
    """Give the text, with one kind of line end, one kind of space, and a CSV row on one line."""
    not_text = (
        "If it is not a text file, export it to one; "
        "a gzipped list, a zip and a KWG must be named *.gz, *.zip and *.kwg."
    )
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except (LookupError, UnicodeEncodeError):
        raise BoardspaceError(
            f"the encoding {encoding!r} is unknown. "
            f"Give {argument('encoding')} a name such as utf-8, latin1, windows-1250 or utf-16le."
        ) from None
    except UnicodeDecodeError as error:
        name = encoding if error.encoding == "charmap" else error.encoding
        line = data.count(b"\n", 0, error.start) + 1
        raise BoardspaceError(
            f"it is not {name.upper()} text (line {line}). "
            f"Name its encoding, as in {argument('encoding', 'latin1')}. {not_text}"
        ) from None
    if any(chr(control) in text for control in range(9)):
        raise BoardspaceError(
            f"it holds binary data. {not_text} "
            f"For UTF-16 without a byte-order mark, give {argument('encoding', 'utf-16le')}."
        )
    for marks, plain in (_LINE_ENDS, "\n"), (_SPACES, " "), (_INVISIBLE, ""):
        for mark in marks:
            if mark[0] in text:
                text = text.replace(mark, plain)
    return _WRAPPED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)


def _entry_blocks(text: str) -> list[str]:
    """Cut the text into blocks, without blank lines, comments or a spreadsheet's empty rows."""
    blocks, lines, start = [], 0, 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK_SIZE) + 1 or len(text)
        if block := _NO_ENTRY.sub("", f"\n{text[start:end]}\n\n")[1:]:
            blocks.append(block)
        lines += block.count("\n")
        _check_size(lines)
        start = end
    return blocks


def _json_blocks(text: str) -> tuple[list[str], list[str]]:
    """As `_entries`. Every value counts towards the limit, since all are parsed at once."""
    _check_size(sum(map(text.count, ",{[")))
    entries = (entry for entry in json_entries(text) if entry[0].strip())
    blocks, definitions = [], []
    while batch := list(islice(entries, _BLOCK_SIZE // 8)):
        blocks.append("".join(_one_line(word) + "\n" for word, _ in batch))
        definitions += [said and _one_line(said) for _, said in batch]
    return blocks, definitions


def _one_line(text: str) -> str:
    """JSON's escapes can stand for anything, such as half of a character."""
    return " ".join(text.split()).encode(errors="replace").decode()


def _check_size(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise BoardspaceError(
            f"it is past the limit of {MAX_ENTRIES:,} entries. Use a shorter list."
        )


def _sample(blocks: list[str]) -> list[str]:
    """Give the starts of the top lines, and of others taken evenly from the whole text."""
    gap = sum(block.count("\n") for block in blocks) // _SAMPLE_LINES
    top = list(islice(_lines(blocks), MAX_TITLES + 1))
    lines = (
        line[:_SAMPLE_WIDTH] for line in chain(top, islice(_lines(blocks), len(top), None, gap + 1))
    )
    return [unicodedata.normalize("NFC", line) for line in lines]


def _lines(blocks: list[str]) -> Iterator[str]:
    return chain.from_iterable(block.split("\n")[:-1] for block in blocks)


def _entries(blocks: list[str], layout: Layout, skipped: Skipped) -> tuple[list[str], list[str]]:
    """Give blocks with one entry on each line, and a definition for each line or for none."""
    for _ in range(layout.titles):
        title, rest = blocks[0].split("\n", 1)
        blocks = [rest, *blocks[1:]] if rest else blocks[1:]
        skipped.add("as a title or header", 1, title)
    if layout.numbers_before:
        blocks = [NUMBERS_BEFORE.sub("", block) for block in blocks]
    definitions: list[str] = []
    if layout.kind == "words":
        breaks = str.maketrans(dict.fromkeys(f' \t,;"{layout.delimiter}', "\n"))
        blocks = _entry_blocks("".join(blocks).translate(breaks))
    elif layout.kind == "columns":
        blocks = [_take_column(block, layout, definitions, skipped) for block in blocks]
    elif layout.numbers_after:
        blocks = [NUMBERS_AFTER.sub("", block) for block in blocks]
    return blocks, definitions


def _take_column(block: str, layout: Layout, definitions: list[str], skipped: Skipped) -> str:
    """Give the word of each row on a line of its own, and add its definition to `definitions`."""
    joint = f"{layout.delimiter} " if layout.delimiter in ",;:" else " "
    words = []
    for line in _lines([block]):
        try:
            row = cells(line, layout.delimiter)
        except csv.Error as error:
            raise BoardspaceError(
                f"the row {excerpt(line)} is not valid CSV ({error}). Mend or remove it."
            ) from None
        word = row[layout.word] if layout.word < len(row) else ""
        if word and not (layout.upper_words and case(word) != "upper"):
            said = row[layout.definition]
            definition = joint.join(said if layout.delimiter == " " else filter(has_text, said))
            for entry in words_in_cell(word, row):
                words.append(entry + "\n")
                definitions.append(definition.lstrip("-–—#$+ ") if has_text(definition) else "")
        elif any(row):
            skipped.add("without a word where the other lines have one", 1, line)
    return "".join(words)
