"""The words that a count of sequences uses: which of them open, and which lie inside which."""

from typing import NamedTuple

import numpy as np

from boardspace.counting.three_plays.shapes import rests_across
from boardspace.counting.three_plays.strip import letters_beside
from boardspace.counting.two_plays.short_words import ShortWords, playable_words
from boardspace.engine.index.hooks import BACK, load_hooks
from boardspace.engine.index.index import Index
from boardspace.engine.index.inner_words import next_word
from boardspace.engine.index.trie import NOWHERE, ROOT, Trie, load_trie
from boardspace.game.move import Move
from boardspace.runtime.kernels.kernel import kernel
from boardspace.runtime.kernels.records import Array, Record


class _Extension(Record):
    """One word inside another, with from one tile to a rack of them around it."""

    inner: np.int32  # a row of the words, as is `outer`
    outer: np.int32
    front: np.int32  # the tiles before the inner word
    back: np.int32


class Vocabulary(NamedTuple):
    words: ShortWords  # all that fit the bag and the board
    extensions: Array  # of _Extension, in the order of their inner words
    allowed: Array  # from `letters_beside`
    opens: Array  # (words,): whether it may be the first play
    rest_opens: Array  # (words, 2): whether it may be, less its tile at the FRONT or the BACK
    rest_is_word: Array  # (words, 2): likewise
    told_across: Array  # (words,): from `rests_across`
    hooks_of_rest: Array  # (words,): its front hooks that also hook it less its back tile
    only_start: int | None  # in an audit, the one place along its line where that play may start


def read_vocabulary(index: Index, opening: Move | None) -> Vocabulary:
    """With an `opening`, which is legal, no other word opens."""
    game = index.game
    words = playable_words(index, min(game.side, int(index.lengths.max())))
    extensions = _find_extensions(index, words)
    opens, only_start = words.lengths <= game.rack_size, None
    if opening is not None:
        opens, only_start = words.numbers == index.find(opening.letters), opening.square.start
    hooked = extensions[extensions["front"] + extensions["back"] == 1]
    rest_opens, rest_is_word = np.zeros((2, len(opens), 2), bool)
    rest_opens[hooked["outer"], hooked["back"]] = opens[hooked["inner"]]
    rest_is_word[hooked["outer"], hooked["back"]] = True
    twice = hooked[(hooked["front"] == 1) & rest_is_word[hooked["outer"], BACK]]
    hooks_of_rest = np.zeros(len(opens), np.int64)
    np.add.at(hooks_of_rest, twice["inner"], 1 << words.tiles[twice["outer"], 0].astype(np.int64))
    told_across = rests_across(rest_is_word, words.lengths, game.rack_size)
    allowed = letters_beside(words, load_hooks(index).of_letters)
    return Vocabulary(
        words,
        extensions,
        allowed,
        opens,
        rest_opens,
        rest_is_word,
        told_across,
        hooks_of_rest,
        only_start,
    )


def _find_extensions(index: Index, words: ShortWords) -> Array:
    trie, rack = load_trie(index), index.game.rack_size
    found = _Extension.array(_list_extensions(words, trie, rack, _Extension.array(0)))
    _list_extensions(words, trie, rack, found)
    found["inner"] = words.numbers.searchsorted(found["inner"])
    return found[np.argsort(found["inner"], kind="stable")]


@kernel
def _list_extensions(words: ShortWords, trie: Trie, rack: int, found: Array) -> int:
    """Count them, and write those for which there is room. `inner` is the lexicon's number."""
    count = 0
    for outer in range(len(words.lengths)):
        tiles, length = words.tiles[outer], words.lengths[outer]
        for front in range(min(length, rack + 1)):
            node, stop = next_word(trie, tiles, ROOT, front, length)
            while node != NOWHERE:
                back = length - stop
                if 1 <= front + back <= rack:
                    if count < len(found):
                        one = found[count]
                        one.inner, one.outer = trie.word_numbers[node], outer
                        one.front, one.back = front, back
                    count += 1
                node, stop = next_word(trie, tiles, node, stop, length)
    return count
