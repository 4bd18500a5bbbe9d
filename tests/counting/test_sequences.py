"""The three-play count, case by case against the slow rules, and at the limits."""

import random
import re
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import boardspace
from boardspace.counting.replies.replies import read_opening
from boardspace.counting.three_plays import cells, hub_tables, hubs, slots, vocabulary
from boardspace.counting.three_plays.blocks import BOARDS, CASES
from boardspace.counting.three_plays.catalogue import Company
from boardspace.counting.three_plays.hub_tables import HubTables
from boardspace.counting.three_plays.meetings import new_meetings
from boardspace.counting.three_plays.plan_tasks import plan_tasks
from boardspace.counting.two_plays.terms import ALL_TERMS
from boardspace.formats.game_file import read_game
from tests.support.cases import random_game, seeds, written
from tests.support.limits import limit_game
from tests.support.sequences import across_openings, cases_after, crowded_game
from tests.support.slow import EMPTY

pytestmark = pytest.mark.kernels
COLUMNS = ["plays", "sequences", "boards", "new_boards"]


def by_case(index, opening=None):
    tables, found = HubTables(index, opening and read_opening(index, opening)), Counter()
    for task in plan_tasks(tables):
        found.update(hubs.count_task(tables, task))
    del found["boards"]
    return found


def by_search(index):
    return boardspace.count(plays=3, lexicon=index).select(COLUMNS).to_pylist()


def doubled(counts):
    """With the transposes."""
    return counts + counts


def name(rules, opening):
    square, run = rules.name(EMPTY, opening)
    return f"{square} {written(map(dict(opening).get, run))}"


def sequences(table):
    return table["sequences"].to_pylist()


def compare_with_the_slow_rules(games, most_replies, folder):
    """A small game is counted whole, and a larger one under one opening. Gives what was met."""
    met = Counter()
    for seed in games:
        case = crowded_game(seed, folder)
        rules, index = case.rules, boardspace.open_index(**case.source)
        openings = across_openings(rules)
        replies = {opening: len(rules.plays(opening)) for opening in openings}
        if sum(replies.values()) <= most_replies:
            expected, found = cases_after(rules, openings), by_case(index)
        elif few := [opening for opening in openings if replies[opening] <= most_replies]:
            opening = random.Random(seed).choice(few)
            expected, found = cases_after(rules, [opening]), by_case(index, name(rules, opening))
        else:
            continue
        assert found == doubled(expected), seed
        met.update(expected.keys())
    return met


def test_each_case_against_the_slow_rules(tmp_path):
    met = compare_with_the_slow_rules(range(20), 80, tmp_path)
    assert all(met[case] >= 4 for case in CASES), met


@pytest.mark.slow
def test_each_case_in_larger_games(tmp_path):
    met = compare_with_the_slow_rules(range(20, 50), 300, tmp_path)
    assert all(met[case] >= 10 for case in CASES), met


@pytest.mark.parametrize("make", [crowded_game, random_game])
def test_totals_equal_those_of_the_search_that_holds_every_board(make, tmp_path):
    for seed in range(100, 120):
        index = boardspace.open_index(**make(seed, tmp_path).source)
        assert boardspace.count_sequences(lexicon=index).to_pylist() == by_search(index), seed


@pytest.mark.slow
def test_boards_in_many_more_games(tmp_path):
    for seed in range(200, 350):
        index = boardspace.open_index(**crowded_game(seed, tmp_path).source)
        assert boardspace.count_sequences(lexicon=index).to_pylist() == by_search(index), seed


@pytest.mark.parametrize("seed", [0, 1, 10])
def test_boards_against_the_slow_rules(seed, tmp_path):
    case = crowded_game(seed, tmp_path)
    case.rules.side = 3
    case.game.write_text(re.sub(r"^size = \d+", "size = 3", case.game.read_text()))
    expected = [{name: row[name] for name in COLUMNS} for row in case.rules.totals(3)]
    assert boardspace.count_sequences(**case.source).to_pylist() == expected
    assert expected[2]["boards"] > 0


@pytest.mark.parametrize(
    ("rack", "side"), [(2, 7), (3, 9), pytest.param(4, 9, marks=pytest.mark.slow)]
)
def test_boards_where_the_words_are_as_long_as_a_rack_allows(rack, side):
    """Half of all the rows of As and Bs are words, so that every flag is met both ways."""
    rng = random.Random(rack)
    rows = ("".join(row) for size in range(2, rack + 3) for row in product("AB", repeat=size))
    Path("w.txt").write_text("\n".join(row for row in rows if rng.random() < 0.6))
    tiles = "A = { count = 6, value = 1 }\nB = { count = 5, value = 1 }"
    Path("g.toml").write_text(f"size = {side}\nrack_size = {rack}\nblanks = 1\n[tiles]\n{tiles}")
    index = boardspace.open_index("w.txt", "g.toml")
    assert boardspace.count_sequences(lexicon=index).to_pylist() == by_search(index)


@pytest.mark.slow
def test_boards_with_the_largest_rack_and_side():
    Path("w.txt").write_text("\n".join("A" * size for size in (2, 3, 15, 16, 17, 25)))
    Path("g.toml").write_text("size = 25\nrack_size = 15\n[tiles]\nA = { count = 44, value = 1 }")
    index = boardspace.open_index("w.txt", "g.toml")
    assert boardspace.count_sequences(lexicon=index).to_pylist() == by_search(index)


@pytest.mark.parametrize(("blanks", "batch"), [(0, 4096), (1, 4096), (1, slots.FITTING + 4)])
def test_a_family_whose_bags_differ(blanks, batch, monkeypatch):
    """A hub leaves as many As and Bs as any one play wants, but not as many as two do."""
    monkeypatch.setattr(slots, "MOST_SLOTS", batch)
    Path("w.txt").write_text("AA AB BA BB CA AC AAB ABA BAB BBA CAB ACA ABBA".replace(" ", "\n"))
    tiles = (
        "A = { count = 4, value = 1 }\nB = { count = 4, value = 1 }\nC = { count = 1, value = 1 }"
    )
    Path("g.toml").write_text(f"size = 7\nrack_size = 3\nblanks = {blanks}\n[tiles]\n{tiles}")
    index = boardspace.open_index("w.txt", "g.toml")
    tables = HubTables(index)
    some = plan_tasks(tables)[0]
    bags, (_, families) = tables.letters_left(*some), tables.family_keys(*some)
    assert len(np.unique(bags, axis=0)) > 2 * len(np.unique(families, axis=0))
    assert boardspace.count_sequences(lexicon=index).to_pylist() == by_search(index)


def test_boards_that_the_flags_cannot_settle_are_refused(tea, monkeypatch):
    monkeypatch.setattr(vocabulary, "rests_across", lambda _, lengths, rack: 0 * lengths)
    with pytest.raises(boardspace.BoardspaceError, match="cannot tell apart"):
        boardspace.count_sequences(**tea.source)


@pytest.mark.parametrize("seed", [2, 4, pytest.param(6, marks=pytest.mark.slow)])
def test_every_opening_across_and_down(seed, tmp_path):
    index = boardspace.open_index(**crowded_game(seed, tmp_path).source)
    rows = boardspace.count(plays=3, divide=True, lexicon=index).to_pylist()
    expected = {f"{r['square']} {r['word']}": r["sequences"] for r in rows if r["plays"] == 3}
    assert len(expected) >= 8
    for opening, count in expected.items():
        assert sequences(boardspace.count_sequences(opening=opening, lexicon=index))[2] == count


@pytest.mark.parametrize("seed", seeds(4, quick=2))
def test_games_at_the_limits(seed, tmp_path):
    """They have too many boards to hold, so the openings of the longest and shortest words do."""
    case = limit_game(seed, tmp_path)
    index = boardspace.open_index(**case.source)
    openings = sorted(across_openings(case.rules), key=len)
    for opening in (name(case.rules, openings[i]) for i in (0, len(openings) // 2, -1)):
        expected = sequences(boardspace.count(plays=2, after=[opening], lexicon=index))
        found = sequences(boardspace.count_sequences(opening=opening, lexicon=index))
        assert found == [1, *expected]


def test_small_tasks_batches_and_buffers_change_nothing(tmp_path, monkeypatch):
    for seed in 3, 7, 11, 14:
        index = boardspace.open_index(**crowded_game(seed, tmp_path).source)
        tables, expected = HubTables(index), Counter()
        for task in plan_tasks(tables):
            expected.update(hubs.count_task(tables, task))
        with monkeypatch.context() as patch:
            patch.setattr(slots, "MOST_SLOTS", slots.FITTING + 8)
            patch.setattr(cells, "_MOST_MEMOS", 4)
            patch.setattr(hubs, "_EXTENSIONS_AT_ONCE", 1)
            patch.setattr(hubs, "new_meetings", lambda room=16: new_meetings(room))
            tables, found = HubTables(index), Counter()
            for company, some in plan_tasks(tables):
                for hub in some:
                    found.update(hubs.count_task(tables, hubs.HubTask(company, (hub,))))
        assert found == expected


def test_a_tally_that_could_overflow_stops_the_count(tmp_path, monkeypatch):
    index = boardspace.open_index(**crowded_game(7, tmp_path).source)
    expected, weigh = by_case(index), hub_tables.weigh_sequences

    def scale_weights(times):
        monkeypatch.setattr(hub_tables, "weigh_sequences", lambda *given: weigh(*given) * times)

    scale_weights(2**15)
    assert by_case(index) == {case: count * 2**15 for case, count in expected.items()}
    scale_weights(2**26)
    with pytest.raises(boardspace.BoardspaceError, match="32-bit"):
        by_case(index)
    scale_weights(1)
    monkeypatch.setattr(hubs, "most_times", lambda game: 2**30)
    with pytest.raises(boardspace.BoardspaceError, match="32-bit"):
        by_case(index)


FAMILIES = [
    [[0, 1, 2, 3, 5], [0, 1, 2, 3, 3], [0, 1, 2, 4, 4], [0, 1, 2, 5, 5]],
    [[0, 3, 1, 0, 3], [0, 5, 1, 0, 3]],
    [[3, 3, 3, 3, 3], [4, 5, 4, 5, 4]],
]


@pytest.mark.parametrize(("spare", "family"), [*enumerate([0, 1, 0, 1, 0, 1, 0]), (0, 2), (2, 2)])
def test_slots_pair_just_the_tiles_that_fit(spare, family, tmp_path, monkeypatch):
    monkeypatch.setattr(slots, "MOST_SLOTS", 200)
    tiles = "".join(f"{letter} = {{ count = 5, value = 1 }}\n" for letter in "ABCDE")
    (tmp_path / "game.toml").write_text(f"size = 15\nrack_size = 15\nblanks = 6\n[tiles]\n{tiles}")
    held = np.array(list(product(range(4), repeat=5)), np.int8)
    rng = np.random.default_rng(spare)
    partners, thirds = rng.permutation(held)[:90], rng.permutation(held)[:70]
    family = np.array(FAMILIES[family], np.int8)
    finder, fits = slots.Slots(read_game(tmp_path / "game.toml"), partners, thirds), 0

    def matrix(tickets, classes, width):
        times = np.zeros((classes, width), int)
        for number, ticket in enumerate(tickets[:classes]):
            times[number, slots.FITTING] = ticket["fits"]
            while ticket is not None:
                for i in range(4):
                    times[number, ticket[f"slot{i}"]] += ticket[f"times{i}"]
                ticket = tickets[ticket["more"]] if ticket["more"] else None
        return times

    for are_live in finder.batches(family, spare, ALL_TERMS):
        (ours, theirs), width = finder.tickets, are_live.shape[1]
        fits = fits + matrix(ours, 90, width) * are_live[:, None] @ matrix(theirs, 70, width).T
    excess = np.maximum(partners[:, None] + thirds - family[:, None, None], 0).sum(axis=3)
    assert (fits == (excess <= spare)).all()
    assert 0 < fits.sum() < fits.size and (fits[0] != fits[1]).any()


@pytest.mark.parametrize("rack", [2, 3, 4, pytest.param(7, marks=pytest.mark.slow)])
def test_the_flags_settle_every_pair_of_shapes(rack):
    """With every length of word, and each of its rests a word or not."""
    words = ["AA"]
    for size in range(3, rack + 3):
        words += [
            "A" * size,
            "A" * (size - 1) + "B",
            "B" + "A" * (size - 1),
            "C" * (size - 1) + "D",
        ]
        words += ["A" * (size - 1) + "C", "C" + "A" * (size - 1)]
    Path("w.txt").write_text("\n".join([*words, "AB", "BA"]))
    tiles = "".join(f"{letter} = {{ count = 30, value = 1 }}\n" for letter in "ABCD")
    Path("g.toml").write_text(f"size = 25\nrack_size = {rack}\n[tiles]\n{tiles}")
    tables = HubTables(boardspace.open_index("w.txt", "g.toml"))
    for hub in np.flatnonzero(tables.vocabulary().words.lengths <= rack + 1):
        partners, _ = tables.weights(Company.ALL, hub)
        assert partners.apart[..., BOARDS]["lanes"].any()
