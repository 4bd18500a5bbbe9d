"""Read a word list, however it was saved, into words spelled in a game's tiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress
from operator import ne
from pathlib import Path

import pyarrow
import webencodings

from boardspace.errors import BoardspaceError
from boardspace.lexicon.layout import find_entries
from boardspace.lexicon.spelling import Skipped, spell

MAX_BYTES = 256 * 2**20

_LINE_ENDS = ("\r\n", "\r", "\v", "\f", "\x1a", "\x85", "\u2028", "\u2029")
_SPACES = "\xa0\u2009\u202f\u3000"
_INVISIBLE = "\xad\u200b\ufeff"


@dataclass(frozen=True)
class WordList:
    """The usable entries of a word list."""

    words: list[bytes]
    """Each word as tile numbers: sorted, unique and at least two tiles long."""
    definitions: list[str] | None
    """One for each word, "" where it has none; None if the list has none at all."""
    skipped: str
    """One line that counts what was left out, by reason; "" if nothing was."""


def read_word_list(
    path: Path,
    letters: Sequence[str],
    *,
    encoding: str = "utf-8",
    keep_capitals: bool = False,
    layout: str = "auto",
) -> WordList:
    """Read the file at `path`; a tile's number is its index in `letters`.

    `layout` is "auto", "lines", "words", "definitions" or "column=N".
    Any fault in the file or the options raises `BoardspaceError`.
    """
    skipped = Skipped()
    try:
        entries = find_entries(_decode(_unpack(path), encoding), layout, keep_capitals)
        for title in entries.titles:
            skipped.add("as a title or header", 1, title)
        spelled = spell(entries.text, letters, keep_capitals, skipped)
        if not any(spelled):
            raise BoardspaceError(
                f"no word was found in it. {skipped or 'It has no entries'}. "
                "Give a list with a word on each line, in the letters of the --game."
            )
    except BoardspaceError as error:
        raise BoardspaceError(f"Cannot use the word list {path}: {error}") from None
    senses = _senses(spelled, entries.definitions)
    spelled.sort()
    words = list(compress(spelled, map(ne, spelled, chain([b""], spelled))))
    definitions = [" / ".join(sorted(senses.get(word, ()))) for word in words] if senses else None
    return WordList(words, definitions, str(skipped))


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
    """Give the text, with one kind of line end and one kind of space."""
    not_text = (
        "If it is not a text file, export or unpack it to one; a gzipped list must be named *.gz."
    )
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except (LookupError, UnicodeEncodeError):
        raise BoardspaceError(
            f"the encoding {encoding!r} is unknown. "
            "Give --encoding a name such as utf-8, latin1, windows-1250 or utf-16le."
        ) from None
    except UnicodeDecodeError as error:
        name = encoding if error.encoding == "charmap" else error.encoding
        line = data.count(b"\n", 0, error.start) + 1
        raise BoardspaceError(
            f"it is not {name.upper()} text (line {line}). "
            f"Name its encoding, as in --encoding latin1. {not_text}"
        ) from None
    if any(chr(control) in text for control in range(9)):
        raise BoardspaceError(
            f"it holds binary data. {not_text} "
            "For UTF-16 without a byte-order mark, give --encoding utf-16le."
        )
    for marks, plain in (_LINE_ENDS, "\n"), (_SPACES, " "), (_INVISIBLE, ""):
        for mark in marks:
            if mark[0] in text:
                text = text.replace(mark, plain)
    return text
