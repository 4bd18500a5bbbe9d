"""`score_counts` and `square_letters`, against the slow generator and against listing."""

import random
import re
from collections import Counter

import pytest

import boardspace
from boardspace.counting.replies import sweep_contacts
from tests.support.cases import label, random_game, seeds, written
from tests.support.limits import limit_game
from tests.support.replies import cheapest, rows
from tests.support.slow import EMPTY

pytestmark = pytest.mark.kernels


def kind(case, *plays):
    if len({row for (row, _), _ in plays[0]}) > 1:  # the slow rules take an opening across
        plays = ({((column, row), x) for (row, column), x in play} for play in plays)
    return case.rules.kind(*plays)


def check(case):
    scores, letters, totals = Counter(), Counter(), Counter()
    for opening in case.rules.plays(EMPTY):
        first, _, _, blanks = cheapest(case, EMPTY, (), opening)
        for reply in case.rules.plays(opening):
            second = cheapest(case, opening, blanks, reply)[0]
            scores[kind(case, opening, reply), -first, -second] += 1
            totals[-first - second] += 1
            for (row, column), letter in opening | reply:
                letters[f"{chr(ord('A') + column)}{row + 1}", label(letter)] += 1
    count = boardspace.count_replies(**case.source, scores=True)
    assert rows("FROM score_counts") == sorted((*key, n) for key, n in scores.items())
    assert sorted(rows("FROM square_letters")) == sorted((*key, n) for key, n in letters.items())
    assert [tuple(row.values()) for row in count.totals.to_pylist()] == sorted(totals.items())
    return scores


@pytest.mark.parametrize("seed", seeds(60, quick=8))
def test_random_games_match_the_slow_generator(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(sweep_contacts, "_ROOM", [2, 64][seed % 2])  # so that tallies overflow
    check(random_game(seed, tmp_path))


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (0, 2))])
def test_games_at_the_limits(seed, tmp_path):
    case = limit_game(seed, tmp_path)
    case.game.write_text(case.game.read_text("utf-8").replace("count = 2,", "count = 14,"), "utf-8")
    case.rules.counts.update({letter: 14 for letter, n in case.rules.counts.items() if n == 2})
    assert check(case)


@pytest.mark.parametrize("seed", seeds(8, quick=1))
def test_lists_of_many_blocks_match_listing(seed, tmp_path):
    case, rng = random_game(seed, tmp_path), random.Random(seed)
    case.game.write_text(
        re.sub(r"rack_size = \d", "rack_size = 5", case.game.read_text("utf-8"))
        + '\n"X" = { count = 4, value = 1 }\n"Y" = { count = 3, value = 2 }',
        "utf-8",
    )
    alphabet = [*case.rules.counts, "X", "Y"]
    words = (written(rng.choices(alphabet, k=rng.randint(2, 6))) for _ in range(400))
    case.lexicon.write_text("\n".join(words), "utf-8")
    index, scores, tiles = boardspace.open_index(**case.source), Counter(), 0
    boardspace.count_replies(lexicon=index, scores=True)
    openings = "SELECT square, word, score FROM best_replies"
    for square, word, first in rows(f"{openings} UNION ALL {openings}_down"):
        for reply in boardspace.replies(f"{square} {word}", lexicon=index).to_pylist():
            scores[reply["kind"], first, reply["score"]] += 1
            shared = {"cross": "X", "extend": word}.get(reply["kind"], "")
            tiles += size(word) + size(reply["word"]) - size(shared)
    assert rows("FROM score_counts") == sorted((*key, n) for key, n in scores.items())
    assert rows("SELECT sum(sequences) FROM square_letters") == [(tiles,)]


def size(word):
    return len(re.findall(r"\[.*?\]|.", word))


def test_they_are_written_on_request_and_once(tea):
    assert boardspace.count_replies(**tea.source).totals is None
    with pytest.raises(boardspace.BoardspaceError, match="`count-replies` with `scores=True`"):
        boardspace.sql("FROM score_counts")
    written = boardspace.count_replies(**tea.source, scores=True).written
    assert written == ("score_counts", "square_letters")
    assert len(boardspace.count_replies(**tea.source, force=True).written) == 2
    assert boardspace.count_replies(**tea.source, scores=True).written == ()
