"""Files from spelling checkers and study tools, which only look like word lists."""

import re
from itertools import pairwise
from typing import NamedTuple

from boardspace.errors import BoardspaceError, argument
from boardspace.lexicon.anagrams import in_order, letters_in
from boardspace.lexicon.layout import Layout, case, cells, excerpt

_COUNT_LINE = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\d++[ \t]*+(?:[#/\t][^\r\n]*+)?[\r\n]")
_NUMBERED = re.compile(rb"[^\t\r\n]*+\t[^\r\n]*+\s++\d++\t")  # 1, a tab and a word; then 2
_AFFIX_FLAGS = re.compile(rb"[\r\n][^\s/#<]++/[^\s/]")
_MARKUP = re.compile(r"\s*+(<\?xml|<!doctype|<html|<zyzzyva|\{\\rtf)", re.I)
_QUESTION = re.compile(r"^Q: .*\n|^A: +", re.M)
_SAVE_WORDS = "Save the list again as plain text, with only the word on each line"


class _Pair(NamedTuple):
    """The cell that a line would give as its word, and the one that may be its word instead."""

    line: str
    first: str
    word: str


def refuse_other_formats(data: bytes, suffix: str) -> None:
    """Hunspell is known from the bytes, since its encoding is named in another file."""
    if suffix in (".klv", ".klv2"):
        raise BoardspaceError("it holds the values of leaves. Give the lexicon's .kwg file.")
    if (counted := _COUNT_LINE.match(data)) or suffix == ".dic":
        declared = counted and suffix == ".dic" and not _NUMBERED.match(data)
        if declared or sum(1 for _ in _AFFIX_FLAGS.finditer(data)) > data.count(b"\n") / 5:
            raise BoardspaceError(
                "it is a Hunspell dictionary, which holds stems such as `cat/SM` and so lacks most "
                "words. Expand it with Hunspell's `unmunch NAME.dic NAME.aff > words.txt`, and "
                "give that file. If it holds every word already, remove its count and any flags."
            )


def refuse_markup(text: str) -> None:
    if _MARKUP.match(text):
        raise BoardspaceError(
            f"it is XML, HTML or RTF, such as a saved quiz, search or web page. {_SAVE_WORDS}."
        )


def quiz_answers(blocks: list[str]) -> list[str]:
    """Zyzzyva's quiz has a line `Q: ACT`, then one such as `A: CAT` for each word.

    Any other file has no answers.
    """
    if blocks and re.search(r"(?m)^Q: .*\nA: ", "".join(blocks[:3])[:1000]):
        return [answers for block in blocks if (answers := _QUESTION.sub("", block))]
    return []


def refuse_spaced_hooks(sample: list[str]) -> None:
    """Between spaces, a word with no front hooks moves left, so no column holds the words."""
    rows = {line: list(map(letters_in, line.split())) for line in sample if "\t" not in line}
    rows = {line: list(filter(None, row)) for line, row in rows.items() if "," not in line}
    several = [row for row in rows.values() if len(row) > 1]
    threes = {
        line: row
        for line, row in rows.items()
        if len(row) > 2 and case(row[0]) == case(row[2]) and (len(row) == 3 or row[1].isupper())
    }
    hooked = [line for line, row in threes.items() if _has_hooks(*row[:3])]
    phrases = not any(threes[line][1].isupper() for line in hooked)
    if len(hooked) < max(1 + (len(several) > 9), 0.9 * len(threes), phrases * len(sample) / 4):
        return
    if sum(any(map(_are_hooks, row[:2])) for row in several) < max(2, 0.9 * len(several)):
        return
    every = [word for row in several for word in row]
    if every not in (sorted(every), sorted(every, key=lambda word: (len(word), word))):
        raise BoardspaceError(
            f"a line such as {excerpt(hooked[0])} has hooks on both sides of its word. "
            f"{_SAVE_WORDS}, or with tabs for {argument('layout', 'column=N')}. "
            f"If all are words, give {argument('layout', 'words')}."
        )


def _has_hooks(front: str, word: str, back: str) -> bool:
    return len(word) > 1 and _are_hooks(front) and _are_hooks(back)


def _are_hooks(letters: str) -> bool:
    return all(a < b for a, b in pairwise(letters))


def refuse_study_aids(sample: list[str], layout: Layout) -> None:
    """Hooks and alphagrams have their letters in order, which words seldom do."""
    lines = sample[layout.titles :]
    rows = [[_letters(cell) for cell in cells(line, layout.delimiter)] for line in lines]
    rows = [row[layout.word + layout.numbers_before :] or [""] for row in rows]
    heads = [row[0] for row in rows]
    pairs = [
        _Pair(line, row[0], next((c for c in row[1:3] if _are_anagrams(row[0], c)), row[1]))
        for line, row in zip(lines, rows, strict=True)
        if len(row) > 1 and row[0]
    ]
    pairs = [pair for pair in pairs if pair.word]
    # Zyzzyva's hooks are in lower case. A row without any may start with its word.
    hooked = [p for p in pairs if p.first.islower() and p.word.isupper() and len(p.word) > 1]
    hooked = [p for p in hooked if p.first.upper() != p.word]
    alike = [p for p in pairs if case(p.first) == case(p.word) and layout.kind == "columns"]
    if layout.delimiter == " ":  # prose follows a word in lower case
        alike = [p for p in alike if p.first.isupper() and len(p.word) > 1]
    anagrams = [pair for pair in pairs if _are_anagrams(pair.first, pair.word)]
    lone = [p for p in pairs if len(p.first) == 1 < len(p.word) and (p.first + p.word).isupper()]
    quarter = len(pairs) / 4
    signs = (hooked, 0.0), (lone, len(rows) / 20), (alike, quarter), (anagrams, quarter)
    for suspects, least in signs:
        # A column of tags, such as NOUN, repeats itself, and a column of words does not.
        aids = {pair.word: pair.line for pair in suspects if in_order(pair.first)}
        if len(aids) <= max(0.8 * len(suspects), least, 1):
            continue
        column = f", or give {argument('layout', 'column=N')} if the words keep to one column"
        raise BoardspaceError(
            f"a line such as {excerpt(next(iter(aids.values())))} starts with hooks or an "
            f"alphagram, and not with a word. {_SAVE_WORDS}{column}."
        )
    backs = [
        line
        for line, row in zip(lines, rows, strict=True)
        if len(row) == 2 and row[0].isupper() and row[1] and _are_hooks(row[1])
    ]
    if layout.kind == "lines" and len(backs) >= max(2, len(rows) / 10, 0.6 * len(pairs)):
        raise BoardspaceError(
            f"a line such as {excerpt(backs[0])} looks like a word and its hooks. {_SAVE_WORDS}, "
            f"or give {argument('layout', 'definitions')} if each line starts with its word."
        )
    long = {head for head in heads if len(head) > 3}
    if len(long) > 4 and len(set("".join(long))) > 7 and all(map(in_order, heads)):
        raise BoardspaceError(
            f"each line, such as {excerpt(lines[0])}, has its letters in order, so these are "
            f"alphagrams. {_SAVE_WORDS}, or give {argument('layout', 'lines')} if they are words."
        )


def _are_anagrams(first: str, second: str) -> bool:
    return len(first) > 1 and sorted(first) == sorted(second)


def _letters(cell: str) -> str:
    """The letters of a cell, without marks; nothing for a phrase."""
    return "" if " " in cell else letters_in(cell)
