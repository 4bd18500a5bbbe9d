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

import pyarrow
import webencodings

from boardspace.errors import BoardspaceError, argument
from boardspace.game.alphabet import Alphabet
from boardspace.lexicon.jsonlist import is_json, json_entries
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
from boardspace.lexicon.source import MAX_BYTES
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
_QUOTED = re.compile(r'^" *+([^"\n]*[^"\s]) *"$', re.M)
_MARKER = re.compile(r"(?<=[^\s#$+]) ?(?:[#$]\+?|\+[#$]?)$", re.M)  # but not the ++ of C++


@dataclass(frozen=True)
class WordList:
    """The usable entries of a word list."""

    words: list[bytes]
    """Each word as tile numbers: sorted, unique and at least two tiles long."""
    definitions: list[str] | None
    """One for each word, "" where it has none; None if the list has none at all."""
    skipped: Skipped
    """What was left out, by reason."""


def read_word_list(
    path: Path,
    alphabet: Alphabet,
    *,
    encoding: str = "utf-8",
    keep_capitals: bool = False,
    layout: str = "auto",
) -> WordList:
    """Read the file at `path`; a tile's number is its index in `alphabet.letters`.

    `layout` is "auto", "lines", "words", "definitions" or "column=N".
    Any fault in the file or the options raises `BoardspaceError`.
    """
    skipped = Skipped()
    try:
        text = _decode(_unpack(path), encoding)
        if layout == "auto" and is_json(text):
            blocks, said = _json_blocks(text)
        else:
            blocks, text = _entry_blocks(text), ""  # a large list is held only once
            found = judge_layout(_sample(blocks), layout, keep_capitals)
            blocks, said = _entries(blocks, found, skipped)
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
    return WordList(words, definitions, skipped)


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


def _unpack(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise BoardspaceError("it is a folder. Give the path of a file in it.")
        with pyarrow.input_stream(path) as stream:
            data: bytes = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise BoardspaceError("there is no such file. Check the path.") from None
    except PermissionError:
        raise BoardspaceError("permission to read it is denied. Change its permissions.") from None
    except (OSError, ValueError) as error:
        raise BoardspaceError(
            f"it cannot be read or unpacked ({str(error).strip()}). Check that it is an ordinary, "
            "complete file, and that its name ends in .gz only if it is gzipped."
        ) from None
    if len(data) > MAX_BYTES:
        raise BoardspaceError(
            f"it is past the limit of {MAX_BYTES // 2**20} MB unpacked. Use a shorter list."
        )
    return data


def _decode(data: bytes, encoding: str) -> str:
    """Give the text, with one kind of line end, one kind of space, and a CSV row on one line."""
    not_text = (
        "If it is not a text file, export or unpack it to one; a gzipped list must be named *.gz."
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
        blocks.append(_bare("".join(_one_line(word) + "\n" for word, _ in batch)))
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
    """Give blocks with one bare entry on each line, and a definition for each line or for none."""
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
    return list(map(_bare, blocks)), definitions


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
            words.append(word + "\n")
            definitions.append(definition.lstrip("-–—#$+ ") if has_text(definition) else "")
        elif any(row):
            skipped.add("without a word where the other lines have one", 1, line)
    return "".join(words)


def _bare(block: str) -> str:
    """Take off the spaces and quotes around each entry, and the markers after it."""
    if " " in block or "\t" in block:
        block = "\n".join(map(str.strip, block.split("\n")))
    if '"' in block:
        block = _QUOTED.sub(r"\1", block)
    if any(marker in block for marker in "#$+"):
        block = _MARKER.sub("", block)
    return block
