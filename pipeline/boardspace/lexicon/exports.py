"""Files from spelling checkers and study tools, which only look like word lists."""

import re
from itertools import pairwise

from boardspace.errors import BoardspaceError, argument
from boardspace.lexicon.layout import Layout, case, cells, excerpt

_COUNT_LINE = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\d++[ \t]*+(?:[#/\t][^\r\n]*+)?[\r\n]")
_AFFIX_FLAGS = re.compile(rb"[\r\n][^\s/#<]++/[^\s/]")
_MARKUP = re.compile(r"\s*+(<\?xml|<!doctype|<html|<zyzzyva|\{\\rtf)", re.I)
_QUESTION = re.compile(r"^Q: .*\n|^A: +", re.M)
_SAVE_WORDS = "Save the list again as plain text, with only the word on each line"


def refuse_other_formats(data: bytes, suffix: str) -> None:
    """Hunspell is known from the bytes, since its encoding is named in another file."""
    if suffix in (".klv", ".klv2"):
        raise BoardspaceError("it holds the values of leaves. Give the lexicon's .kwg file.")
    if (counted := _COUNT_LINE.match(data)) or suffix == ".dic":
        flagged = sum(1 for _ in _AFFIX_FLAGS.finditer(data))
        if flagged > (0 if counted and suffix == ".dic" else data.count(b"\n") / 5):
            raise BoardspaceError(
                "it is a Hunspell dictionary, which holds stems such as `cat/SM` and so lacks most "
                "words. Expand it with Hunspell's `unmunch NAME.dic NAME.aff > words.txt`, and "
                "give that file."
            )


def refuse_markup(text: str) -> None:
    if _MARKUP.match(text):
        raise BoardspaceError(
            f"it is XML, HTML or RTF, such as a saved quiz, search or web page. {_SAVE_WORDS}."
        )


def quiz_answers(blocks: list[str]) -> list[str]:
    """Zyzzyva's quiz has a line `Q: ACT`, then one such as `A: CAT` for each word."""
    if blocks and re.search(r"(?m)^Q: .*\nA: ", "".join(blocks[:3])[:1000]):
        return [answers for block in blocks if (answers := _QUESTION.sub("", block))]
    return blocks


def refuse_study_aids(sample: list[str], layout: Layout) -> None:
    """Hooks and alphagrams have their letters in order, which words seldom do."""
    lines = sample[layout.titles :]
    rows = [[_letters(cell) for cell in cells(line, layout.delimiter)] for line in lines]
    rows = [row[layout.word + layout.numbers_before :] or [""] for row in rows]
    heads = [row[0] for row in rows]
    pairs = [(line, *row[:2]) for line, row in zip(lines, rows, strict=True) if all([*row, ""][:2])]
    aids = [line for line, first, second in pairs if _is_aid(first, second)]
    if layout.delimiter == " ":  # a row without hooks starts with its word
        found = len(aids) > len(pairs) / 4 and len(aids) > len(rows) / 20
    else:
        all_in_order = layout.kind == "columns" and len(rows) > 2 and all(map(_in_order, heads))
        aids = aids or [line for line, a, b in pairs if all_in_order and case(a) == case(b)]
        found = len(aids) > len(pairs) / 2
    if found:
        column = f", or give {argument('layout', 'column=N')} if the words keep to one column"
        raise BoardspaceError(
            f"a line such as {excerpt(aids[0])} starts with hooks or an alphagram, and not with "
            f"a word. {_SAVE_WORDS}{column}."
        )
    long = {head for head in heads if len(head) > 3}
    if len(long) > 4 and len(set("".join(long))) > 7 and all(map(_in_order, heads)):
        raise BoardspaceError(
            f"each line, such as {excerpt(lines[0])}, has its letters in order, so these are "
            f"alphagrams. {_SAVE_WORDS}, or give {argument('layout', 'lines')} if they are words."
        )


def _is_aid(first: str, word: str) -> bool:
    """Is `first` the alphagram of the word, or its hooks in Zyzzyva's lower case?"""
    is_alphagram = len(word) > 2 and case(first) == case(word) and sorted(first) == sorted(word)
    are_hooks = first.islower() and word.isupper() and len(word) > 1
    return _in_order(first) and (is_alphagram or are_hooks)


def _letters(cell: str) -> str:
    """The letters of a cell, without marks; nothing for a phrase."""
    return "" if " " in cell else "".join(filter(str.isalpha, cell))


def _in_order(letters: str) -> bool:
    return all(a <= b for a, b in pairwise(letters))
