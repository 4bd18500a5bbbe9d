import csv
import json
import random
from collections import Counter

import pytest

import boardspace

KINDS = ("cross", "extend", "hook", "parallel")


@pytest.fixture(scope="module", params=["enable", "letterpress"])
def name(request):
    return request.param


@pytest.fixture(scope="module")
def index(name, enable):
    return boardspace.open_index(enable if name == "enable" else name)


def test_numbers_go_to_boards_and_back(name, index, reference):
    expected = json.loads((reference / f"{name}.json").read_text())
    size, openings = expected["within_two_plays"], expected["totals"][0]["boards"]
    ends = [*range(20), *range(openings - 20, openings + 20), *range(size - 20, size)]
    shown = boardspace.show(ends, random=1000, seed=0, lexicon=index)
    verdicts = boardspace.check([found.board for found in shown], lexicon=index)
    assert [verdict.id for verdict in verdicts] == [found.id for found in shown]
    for found in shown:
        assert len(found.plays) == 1 + (found.id >= openings)
        assert boardspace.make_board(after=found.plays, lexicon=index).cgp == found.board.cgp
    with pytest.raises(boardspace.BoardspaceError, match="out of range"):
        boardspace.show(size, lexicon=index)


def check_replies(index, square, row):
    replies = boardspace.replies(f"{square} {row['word']}", lexicon=index)
    distinct = replies.group_by(["kind", "square", "word"]).aggregate([])
    assert len(distinct) == len(replies) == int(row["replies"])
    found = Counter(replies["kind"].to_pylist())
    assert found == Counter({kind: int(row[f"{kind}_replies"]) for kind in KINDS}), row


def test_replies_are_as_many_as_placements_counts(name, index, enable, output):
    boardspace.count_openings(lexicon=index, output=output)
    lexicon = enable if name == "enable" else name
    table = boardspace.sql(
        "FROM placements ORDER BY replies, word, square", lexicon=lexicon, output=output
    )
    rows = [0, len(table) - 1, *random.Random(0).sample(range(len(table)), 15)]
    for row in table.take(rows).to_pylist():
        check_replies(index, row["square"], row)


def test_replies_are_as_many_as_the_reference_counts(reference, enable):
    index = boardspace.open_index(enable)
    rows = list(csv.DictReader((reference / "enable_placements.csv").read_text().splitlines()))
    for row in random.Random(0).sample([row for row in rows if int(row["replies"])], 15):
        check_replies(index, f"H{row['start_column']}", row)


def test_real_boards_are_legal_and_their_plays_replay(positions, enable):
    index = boardspace.open_index(enable)
    boards = [p["cgp"] for p in positions if any(map(str.isalpha, p["cgp"].split()[0]))]
    assert boards
    for board, found in zip(boards, boardspace.check(boards, lexicon=index), strict=True):
        assert found.verdict == "legal", board
        replayed = boardspace.make_board(after=found.plays, lexicon=index)
        assert replayed.cgp.upper() == board.split()[0].upper()


def test_aardvark_is_unreachable_with_its_d_on_the_centre(enable):
    board = "/".join(["15"] * 7 + ["4AARDVARK3"] + ["15"] * 7)
    assert boardspace.check(board, lexicon=enable)[0].verdict == "unreachable"
