"""The index on which kernels are rehearsed."""

from boardspace.engine.index.index import Index
from boardspace.engine.index.open_index import open_index
from boardspace.formats.wordlist.lexicon import Lexicon


def toy_index() -> Index:
    return open_index(Lexicon.from_words(["AT", "TA"], name="toy"), "scrabble")
