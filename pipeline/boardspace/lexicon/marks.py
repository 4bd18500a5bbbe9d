"""Take off the marks that a list puts after or around its words, such as `CAT#` and `(cat)`."""

import re
import unicodedata

from boardspace.lexicon.layout import excerpt
from boardspace.notices import counted

_USUAL = "#$+"  # a Scrabble list's, for the words that another list lacks
_IN_SPELLINGS = "-‐–.'’"  # as in -ing, etc. and 'em
_QUOTED = re.compile(r'^" *+([^"\n]*[^"\s]) *"$', re.M)
_BRACKETED = re.compile(r"^\[([^\[\]\n]+)\]$", re.M)  # any other brackets hold tiles


def bare(blocks: list[str], symbols: str) -> tuple[list[str], str]:
    """Give each line without its spaces, quotes and marks, and a remark on any unusual marks.

    The `symbols` spell tiles, and so are never marks.
    """
    blocks = [_plain(block, symbols) for block in blocks]
    others = {
        char
        for char in set().union(*(block for block in blocks if not _is_letters(block)))
        if unicodedata.category(char)[0] not in "LM" and char not in f"\n[]{symbols}"
    }
    if not (marks := _marks(blocks, others)):
        return blocks, ""
    marked, count, example = _marked_word(marks, others), 0, ""
    for n, block in enumerate(blocks):
        if not example and (first := marked.search(block)):
            example = first[0]
        blocks[n], more = marked.subn(r"\1", block)
        count += more
    return blocks, f"Took the marks off {counted(count, 'word')} ({excerpt(example)})"


def _is_letters(block: str) -> bool:
    text = block.replace("\n", "")
    return text.encode().isalpha() or text.isalpha()  # bytes are far quicker, but know only ASCII


def _plain(block: str, symbols: str) -> str:
    if " " in block or "\t" in block:
        block = "\n".join(map(str.strip, block.split("\n")))
    if '"' in block and '"' not in symbols:
        block = _QUOTED.sub(r"\1", block)
    if usual := re.escape("".join(m for m in _USUAL if m in block and m not in symbols)):
        # But not the ++ of C++.
        block = re.sub(rf"(?m)(?<=[^\s{usual}]) ?(?!\+\+)[{usual}]{{1,2}}$", "", block)
    return _BRACKETED.sub(r"\1", block) if "[" in block else block


def _marks(blocks: list[str], others: set[str]) -> set[str]:
    """Which of the `others`, the characters that are not letters, mark this list's words?"""
    signs = {char for char in others if not char.isspace() and not char.isdecimal()}
    if not signs:
        return signs
    other = re.compile(_one_of(others))
    odd = "\n".join(line for block in blocks for line in filter(other.search, block.split("\n")))
    entries = sum(block.count("\n") for block in blocks)

    def count(marks: set[str]) -> int:
        return len(_marked_word(marks, others).findall(odd)) if marks else 0

    marks = signs - set(_IN_SPELLINGS)
    for sign in sorted(signs - marks):
        around = re.search(rf"(?m)^{re.escape(sign)}\w\w+{re.escape(sign)}\W*$", odd)
        if count(marks | {sign}) - count(marks) > entries / (10 if around else 2):
            marks.add(sign)
    # Among phrases, possessives and other such entries, a rare `why?` is just one more.
    marked = count(marks)
    return marks if 2 * marked > odd.count("\n") or 3 * marked > entries else set()


def _marked_word(marks: set[str], others: set[str]) -> re.Pattern[str]:
    """A line of a word with marks, and nothing else. The word is its group."""
    mark, word = _one_of(marks), f"[^\n{_one_of(others)[1:]}++"
    return re.compile(rf"(?m)^(?!{word}(?:\+\+)?$)(?:{mark}++ ?)?({word})(?: ?{mark}++)?$")


def _one_of(chars: set[str]) -> str:
    return f"[{re.escape(''.join(sorted(chars)))}]"
