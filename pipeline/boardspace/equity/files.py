"""Files of leave values: KLV2 and KLV, which other engines load, and CSV.

A KLV2 is a count of nodes, a word graph of the leaves, a count of values, and the values. It holds
no alphabet, so the tiles in its leaves are all that shows whether it suits a game.
"""

import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from boardspace.disk.files import as_text, read_bytes
from boardspace.equity.rows import read_rows
from boardspace.equity.table import (
    LeaveGraph,
    Survey,
    damaged,
    graph_of,
    make_table,
    numbered_codes,
)
from boardspace.equity.turns import Leaves
from boardspace.errors import BoardspaceError, argument
from boardspace.game.rules import Game
from boardspace.kernels.arrays import Array
from boardspace.lexicon.graph import Graph
from boardspace.lexicon.kwg import SUFFIXES, is_stray_english
from boardspace.notices import notice

MAX_BYTES = 256 * 2**20
_WHOLE_TABLE = 1000  # leaves; a file with fewer may well leave out some tiles


def read_leaves(game: Game, path: str | os.PathLike[str]) -> Leaves:
    """The values in a file, rounded to 0.001. A leave that it lacks is worth 0."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in str(path):
        raise BoardspaceError(f"{argument('leaves')} is the path of a KLV2 or CSV file.")
    path = Path(os.path.expanduser(path))  # noqa: PTH111
    what, suffix = f"the leave file {path}", path.suffix.lower()
    data = read_bytes(path, "the leave file", MAX_BYTES)
    is_graph = suffix.startswith(".klv") or suffix in SUFFIXES or b"\0\0" in data[:4096]
    text = None if is_graph else as_text(data, what)
    try:
        if text is None:
            table, survey = make_table(game, *_read_klv(data, suffix))
            _require_alphabet(game, survey)
        else:
            leaves, points = read_rows(game, text)
            table, survey = make_table(game, graph_of(leaves), points)
    except BoardspaceError as error:
        raise BoardspaceError(f"Cannot use {what}: {error}") from None
    if doubt := _other_bag(game, survey) or _smaller_rack(game, survey):
        notice(f"The leave file {path} may be for another game: {doubt}.")
    return table


def _read_klv(data: bytes, suffix: str) -> tuple[LeaveGraph, Array]:
    end = 4 + 4 * int.from_bytes(data[:4], "little")
    count, size = int.from_bytes(data[end : end + 4], "little"), len(data) - end - 4
    if size == 4 * count:
        points = np.frombuffer(data, "<f4", count, end + 4)
    elif size == 2 * count and suffix != ".klv2":  # which could be cut short at just this length
        points = np.frombuffer(data, "<i2", count, end + 4) / (8 if suffix == ".klv16" else 256)
    elif suffix in SUFFIXES or _is_word_graph(data):
        raise BoardspaceError(f"it is a lexicon, which goes to {argument('lexicon')}.")
    else:
        raise damaged("its length is not what its counts say")
    graph = Graph(data[4:end])
    return LeaveGraph(graph.tiles, graph.accepts, graph.arcs, graph.lasts), points


def _is_word_graph(data: bytes) -> bool:
    with suppress(BoardspaceError):
        return bool(Graph(data).lasts[:1].tolist() == [0])
    return False


def _require_alphabet(game: Game, survey: Survey) -> None:
    """In another alphabet, every value would go to the wrong leave."""
    highest, kinds = int(np.flatnonzero(survey.copies)[-1]), len(game.letters)
    if highest > kinds or is_stray_english(game.alphabet, highest):
        sign = f"its tile numbers go up to {highest}, and the game has {kinds} tiles"
    elif not (sign := _other_bag(game, survey)):
        return
    raise BoardspaceError(
        f"it does not suit the game {game.name}: {sign}. A KLV numbers its tiles in the order of "
        f"the game's [tiles] lines, so give the {argument('game')} that it was made for."
    )


def _other_bag(game: Game, survey: Survey) -> str:
    """Any sign that the leaves came from another bag."""
    blank, *letters = numbered_codes(game)
    counts = {blank: game.blanks} | {letter: game.counts[letter] for letter in letters}
    for number, (code, count) in enumerate(counts.items()):
        if (copies := survey.copies[number]) > count:
            return f"a leave has {copies} of {game.labels[code]}, and the bag has {count}"
        if count and survey.leaves >= _WHOLE_TABLE and not any(survey.copies[number:]):
            return f"none of its {survey.leaves:,} leaves has {game.labels[code]}"
    return ""


def _smaller_rack(game: Game, survey: Survey) -> str:
    if survey.leaves < _WHOLE_TABLE or survey.longest >= game.rack_size - 1:
        return ""
    return (
        f"its leaves have up to {survey.longest} tiles, and a move can keep {game.rack_size - 1}. "
        "Longer leaves are taken as worth 0"
    )
