"""What a generated table says of itself, and each kind of `Selection`, against a stored copy."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import boardspace
from boardspace.counting.replies.scorer import KINDS
from boardspace.game.squares import Square
from boardspace.query.scan import dataset, pruning
from boardspace.query.scan.generated_table import TABLES, GeneratedTable
from boardspace.query.scan.selection import NEVER, Selection
from boardspace.runtime.tables.views import open_database
from tests.support.cases import random_game, seeds, small_game
from tests.support.limits import limit_game

pytestmark = pytest.mark.kernels
GAMES = [
    *(pytest.param(lambda _, n=n: small_game(n), id=n) for n in ("tea", "scarce", "small-rack")),
    *(
        pytest.param(lambda at, n=n: random_game(n, at), id=f"random-{n}", marks=marks)
        for (n,), marks, _ in seeds(12, quick=5)
    ),
    *(pytest.param(lambda at, n=n: limit_game(n, at), id=f"limit-{n}") for n in range(3)),
]


class Stored:
    """A table with all its rows, which the tests of `all_boards` hold to the slow rules."""

    def __init__(self, database, name, index):
        self.database, self.table = database, GeneratedTable(name, lambda: index, [])
        self.rows = self.scan(Selection(), self.table.columns)
        self.openings = self.table.openings().to_pylist()
        self.words = {word: n for n, word in enumerate(self.table.words().to_pylist())}
        self._owners = {
            (o["first_square"], o["first_word"]): n for n, o in enumerate(self.openings)
        }

    def scan(self, selection, columns, where="true"):
        relation = self.table.relation(self.database, selection)
        return relation.filter(where).project(", ".join(columns)).to_arrow_table().to_pylist()

    def owner(self, row):
        return self._owners[row["first_square"], row["first_word"]]

    def is_selected(self, number, selection):
        row, s = self.rows[number], selection
        if s.numbers is not None and s.numbers.ravel().searchsorted(number, "right") % 2 == 0:
            return False
        if s.openings is not None and not s.openings[self.owner(row)]:
            return False
        if row["kind"] is None:
            return s.unreplied
        return (
            (s.words is None or s.words[self.words[row["second_word"]]])
            and (s.kinds is None or row["kind"] in s.kinds)
            and (s.least_scores is None or row["second_score"] >= s.least_scores[self.owner(row)])
        )

    def random_selections(self, dice):
        """One for each condition alone, and then some of several."""
        size, openings = len(self.rows), len(self.openings)
        scores = [0, NEVER, *(row["second_score"] or 0 for row in self.rows[:: size // 9 + 1])]

        def conditions():
            edges = np.sort(dice.integers(0, size + 1, 2 * dice.integers(0, 6))).reshape(-1, 2)
            singles = np.flatnonzero(dice.random(size) < 0.1)[:, None] + np.array([0, 1])
            return {
                "numbers": singles if dice.random() < 0.4 else edges,
                "openings": dice.random(openings) < dice.random(),
                "words": dice.random(len(self.words)) < dice.random(),
                "kinds": frozenset(kind for kind in KINDS if dice.random() < 0.4),
                "least_scores": dice.choice(scores, openings) + dice.integers(0, 2),
                "unreplied": False,
            }

        yield from (Selection(**{name: value}) for name, value in conditions().items())
        for _ in range(6):
            yield Selection(**{n: v for n, v in conditions().items() if dice.random() < 0.4})


@pytest.fixture(params=GAMES)
def index(request, tmp_path):
    return boardspace.open_index(**request.param(tmp_path).source)


@pytest.fixture(params=TABLES)
def stored(request, index):
    with open_database() as database:
        yield Stored(database, request.param, index)


def test_the_openings_account_for_every_row(stored):
    counts = Counter((stored.owner(row), row["kind"]) for row in stored.rows)
    for number, opening in enumerate(stored.openings):
        assert [opening[kind] for kind in KINDS] == [counts[number, kind] for kind in KINDS]
        assert counts[number, None] == stored.table.has_one_play_rows
        square = Square.parse(opening["first_square"])
        assert (opening["down"], opening["start"]) == (square.down, square.start + 1)
    firsts = stored.table.firsts
    owners = [*range(firsts[0]), *np.repeat(range(len(stored.openings)), np.diff(firsts))]
    assert list(map(stored.owner, stored.rows)) == owners
    scores = [stored.openings[owner]["first_score"] for owner in owners]
    assert [row["first_score"] for row in stored.rows] == scores


@pytest.mark.parametrize("seed", seeds(4, quick=1))
def test_a_selection_gives_its_rows(stored, seed, monkeypatch):
    monkeypatch.setattr(pruning, "_FIRST_BATCH", 64)
    monkeypatch.setattr(dataset, "_BATCH_ROWS", max(len(stored.rows) // 3, 8))
    dice, names = np.random.default_rng(seed), stored.table.columns
    for selection in stored.random_selections(dice):
        columns = names if dice.random() < 0.6 else dice.choice(names, 2, replace=False).tolist()
        got = Counter(tuple(row.values()) for row in stored.scan(selection, columns))
        least, most = (
            Counter(
                tuple(row[name] for name in columns)
                for number, row in enumerate(stored.rows)
                if stored.is_selected(number, wanted)
            )
            for wanted in (selection, replace(selection, words=None, kinds=None, least_scores=None))
        )
        assert least <= got <= most, selection
        if selection.numbers is None:  # with few numbers, it is quicker to make them all
            assert got == least, selection


def test_duckdbs_filters_apply_on_top_and_kinds_keep_the_order(stored):
    kinds, middle = frozenset({"cross", "parallel"}), len(stored.rows) // 3
    where = "second_score > 3" + f" AND id > {middle}" * stored.table.has_one_play_rows
    got = stored.scan(Selection(kinds=kinds), stored.table.columns, where)
    passing = stored.scan(Selection(), stored.table.columns, where)
    assert [row for row in got if row["kind"] in kinds] == [
        row for row in passing if row["kind"] in kinds
    ]
    assert all(row["second_score"] > 3 for row in got)


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_on_a_real_list_the_search_agrees_with_the_plain_scan(name):
    """Its slots span many blocks, and openings of scarce letters rule out some words."""
    index, dice = boardspace.open_index(), np.random.default_rng(0)
    table = GeneratedTable(name, lambda: index, [])
    words, openings = table.words().to_pylist(), table.openings()["first_word"].to_pylist()
    chosen = np.isin(openings, ["ZZZ", "JAZZY", "RETAINS", "AA"]) & (
        dice.random(len(openings)) < 0.3
    )
    some = dice.random(len(words)) < 0.02
    narrowings = {
        "second_word IN (SELECT unnest($1))": {"words": some},
        "second_score >= 70": {"least_scores": np.full(len(openings), 70)},
        "kind IN ('extend', 'hook')": {"kinds": frozenset({"extend", "hook"})},
    }
    plain = Selection(openings=chosen, unreplied=False)
    with open_database() as database:
        table.relation(database, plain).create("stored")
        for where, narrowing in narrowings.items():
            given = [[words[n] for n in np.flatnonzero(some)]] * ("$1" in where)
            expected = database.execute(f"FROM stored WHERE {where} ORDER BY ALL", given).fetchall()
            got = table.relation(database, replace(plain, **narrowing)).order("ALL").fetchall()
            assert got == expected != []
