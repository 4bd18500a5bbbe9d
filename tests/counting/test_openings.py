"""The two-play count, against known answers and against the slow generator."""

from collections import Counter
from itertools import combinations
from math import comb
from pathlib import Path

import pytest

import boardspace
from boardspace.counting.two_plays import plan_count
from tests.support.cases import SMALL_GAMES, known, random_game, seeds, small_game, written
from tests.support.slow import EMPTY, runs, spelled
from tests.support.slow_moves import KINDS, opening_score


def rows(query):
    return boardspace.sql(query).to_pylist()


@pytest.mark.parametrize("name", [name for name in SMALL_GAMES if "ladder" in known(name)])
def test_small_games(name):
    count, expected = boardspace.count_openings(**small_game(name).source), known(name)
    assert {row["name"]: row["total"] for row in count.ladder.to_pylist()} == expected["ladder"]
    assert count.totals.to_pylist() == expected["totals"][:2]
    sums = ", ".join(f'sum({kind}_replies) AS "{kind}"' for kind in KINDS)
    assert rows(f"SELECT {sums} FROM placements") == [expected["kinds"]]


@pytest.mark.parametrize("name", ["no-short-words"])
def test_the_slow_generator_gives_the_known_answers(name):
    assert small_game(name).rules.totals(3) == known(name)["totals"][:3]


@pytest.mark.parametrize("seed", seeds(50, quick=12))
@pytest.mark.kernels
def test_random_games_match_the_slow_generator(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(plan_count, "_MOST_PER_TASK", 2 + seed)
    case = random_game(seed, tmp_path)
    rules, count = case.rules, boardspace.count_openings(**case.source, workers=1 + seed % 3)
    expected = {}
    for opening in rules.plays(EMPTY):
        (run,) = runs(opening)
        if run[0][0] == run[1][0]:
            replies = rules.plays(opening)
            kinds = Counter(rules.kind(opening, reply) for reply in replies)
            expected[written(spelled(opening, run)), run[0][1] + 1] = (
                opening_score(case, opening),
                *(kinds[kind] for kind in KINDS),
                len(replies),
                sum(rules.ways(opening | reply) for reply in replies),
            )
    found = [tuple(row.values()) for row in rows("SELECT * EXCLUDE square FROM placements")]
    assert len(found) == len(expected)
    assert {row[:2]: row[2:] for row in found} == expected
    assert count.totals.to_pylist() == rules.totals(2)
    assert count.ladder["total"].to_pylist()[:4] == rules.hand_steps()


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.kernels
def test_the_words_table(seed, tmp_path):
    case = random_game(seed, tmp_path)
    rules = case.rules
    boardspace.count_openings(**case.source)
    bag = [*Counter(rules.counts).elements(), *"?" * rules.blanks]

    def entry(word):
        draws = (Counter(word) - Counter(drawn) for drawn in combinations(bag, len(word)))
        blanks = (drawn.count("?") for drawn in combinations(bag, len(word)))
        return {
            "word": written(word),
            "length": len(word),
            "alphagram": written(sorted(word)),
            "value": sum(case.spec["tiles"][letter]["value"] for letter in word),
            "front_hooks": written(x for x in sorted(rules.counts) if (x, *word) in rules.words),
            "back_hooks": written(x for x in sorted(rules.counts) if (*word, x) in rules.words),
            "draws": sum(short.total() == n for short, n in zip(draws, blanks, strict=True)),
        }

    words = [word for word in sorted(rules.words) if len(word) <= 5]
    assert rows("FROM words WHERE length <= 5") == list(map(entry, words))


def test_huge_draws_are_exact_or_null(caplog):
    Path("g.toml").write_text("rack_size = 2\nsize = 3\n[tiles]\nA = { count = 999, value = 1 }")
    Path("w.txt").write_text("\n".join("A" * n for n in (2, 7, 15, 40)))
    boardspace.count_openings(lexicon="w.txt", game="g.toml")
    draws = [row["draws"] for row in rows("FROM words")]
    assert draws == [comb(999, 2), comb(999, 7), comb(999, 15), None]
    assert "38 digits" in caplog.text


def test_an_opening_that_does_not_fit_the_bag_has_no_placements():
    boardspace.count_openings(**small_game("scarce").source)
    query = "SELECT blanks_needed, placements, replies, bag FROM openings WHERE word = 'KEEK'"
    assert rows(query) == [{"blanks_needed": 1, "placements": 0, "replies": 0, "bag": 0}]
    shares = (
        "SELECT sum(naive) a, sum(alignments) b, sum(edge) c, sum(rack) d, sum(bag) e FROM openings"
    )
    assert list(rows(shares)[0].values()) == list(known("scarce")["ladder"].values())[:5]


@pytest.mark.parametrize(("rack", "size"), [(1, 5), (3, 1), (2, 3)])
def test_a_game_without_openings_counts_none(rack, size):
    Path("g.toml").write_text(f"rack_size={rack}\nsize={size}\n[tiles]\nA={{count=9, value=1}}")
    Path("w.txt").write_text("AAA\n")
    assert boardspace.count_openings(lexicon="w.txt", game="g.toml").boards == 0


def test_the_shipped_list():
    count = boardspace.count_openings()
    assert count.boards == 345_306_312_568
    assert count.totals["boards_with_blanks"][1].as_py() == 28_051_572_646_224
