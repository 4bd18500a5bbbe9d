"""Exact counts beyond two plays, and the estimators."""

import json
import math
import random
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import boardspace
from boardspace import BoardspaceError
from boardspace.counting.estimate import estimate, walk
from boardspace.counting.estimate.ceiling import ceiling
from boardspace.counting.estimate.editor import make_editor
from boardspace.counting.estimate.intervals import ratio_interval, student_quantile
from boardspace.counting.estimate.pilot import run_pilot
from boardspace.counting.estimate.trial import run_trial
from boardspace.engine.generator.generator import Generator, as_boards
from boardspace.engine.generator.recorders import Unscored
from boardspace.engine.takeback.histories import Histories, bag_left
from boardspace.formats.game_file import read_game
from boardspace.game.position import Position
from tests.support.cases import SMALL_GAMES, cgp, exact_measures, known, random_game, small_game
from tests.support.slow import EMPTY
from verify.intervals import summarise


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_known_counts(name):
    index, expected = boardspace.open_index(**small_game(name).source), known(name)
    most = 7 if name in ("medium", "deep-7", "deep-9") else 25
    found = {
        str(r["tiles"]): r["boards"]
        for r in boardspace.count(tiles=most, lexicon=index).to_pylist()
    }
    assert found == {
        n: boards for n, boards in expected["boards_by_tiles"].items() if int(n) <= most
    }
    if rows := expected.get("totals"):
        assert boardspace.count(plays=len(rows), lexicon=index).to_pylist() == rows


@pytest.mark.parametrize("seed", range(25))
def test_the_general_generator_agrees_with_the_two_play_engine(seed, tmp_path):
    index = boardspace.open_index(**random_game(seed, tmp_path).source)
    subtotals = boardspace.count(plays=2, divide=True, lexicon=index).to_pylist()
    openings = boardspace.count(plays=1, divide=True, lexicon=index).to_pylist()
    assert sorted(map(first_play, subtotals)) == sorted(map(first_play, openings))
    for row in subtotals[::5]:
        (replies,) = boardspace.count(plays=1, after=first_play(row), lexicon=index).to_pylist()
        assert row == row | replies | {"plays": 2}


def first_play(row):
    return f"{row['square']} {row['word']}"


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 5, 6, 7])  # 4 is slow
def test_subtotals_from_a_position_match_the_slow_generator(seed, tmp_path):
    case = random_game(seed, tmp_path)
    rules, index = case.rules, boardspace.open_index(**case.source)
    start = frozenset(max(map(sorted, rules.plays(EMPTY)), default=[]))
    after = {play: rules.plays(start | play) for play in rules.plays(start)}
    rows = boardspace.count(plays=2, board=cgp(case, start), divide=True, lexicon=index).to_pylist()
    assert sorted(
        (row["square"], row["boards"], row["boards_with_blanks"]) for row in rows
    ) == sorted(
        (
            rules.name(start, play)[0],
            len(replies),
            sum(rules.ways(start | play | r) for r in replies),
        )
        for play, replies in after.items()
    )
    rows = boardspace.count(
        tiles=len(start) + 2, board=cgp(case, start), divide=True, lexicon=index
    )
    expected = Counter(len(start | play) for play in after if len(play) <= 2)
    expected.update(len(start) + 2 for p in after if len(p) == 1 for r in after[p] if len(r) == 1)
    found = Counter()
    for row in rows.to_pylist():
        found[row["tiles"]] += row["boards"]
    assert found == expected


@pytest.mark.parametrize("options", [{"plays": 3}, {"tiles": 9, "after": "8H CAT"}])
def test_a_count_that_cannot_finish_is_refused_with_its_size(options):
    with pytest.raises(BoardspaceError, match=r"about \d\.\de\+\d\d boards"):
        boardspace.count(**options)


@pytest.mark.parametrize("seed", range(10))
def test_a_sampled_search_finds_each_play_under_one_skip(seed, tmp_path):
    case, stride, board = random_game(seed, tmp_path), 2 + seed, EMPTY
    index, side = boardspace.open_index(**case.source), case.rules.side
    for _ in range(3):
        plays = sorted(map(sorted, case.rules.plays(board)))
        squares = boardspace.make_board(cgp(case, board), lexicon=index).position.tiles
        boards = as_boards(side, [squares] * stride)
        batches = Generator(index, Unscored).plays(
            boards, bag_left(index, boards), stride=stride, skips=np.arange(stride)
        )
        assert sum(len(found.plays) for found in batches) == len(plays)
        (choices,), (children,) = Histories(index, seed).sample(boards[:1], 5)
        assert choices == len(plays)
        legal = {cgp(case, board.union(play)) for play in plays or [[]]}
        assert {Position(index.game, child.tobytes()).cgp for child in children} <= legal
        board = board.union(*plays[:1])


def test_the_ceiling():
    Path("g.toml").write_text(
        "rack_size=2\nsize=3\nblanks=1\n[tiles]\nA={count=2, value=1}\nB={count=0, value=1}"
    )
    boards = (Counter(squares) for squares in product("AB.", repeat=9))
    assert ceiling(read_game(Path("g.toml"))) == sum(
        max(b["A"] - 2, 0) + b["B"] <= 1 for b in boards
    )


def test_intervals_average_before_taking_logarithms():
    assert student_quantile(7) == pytest.approx(2.365, abs=0.002)
    found = ratio_interval(np.log([1.0, 199.0] * 4))
    assert found.low < found.log10 == pytest.approx(2)
    assert ratio_interval(np.array([0, *[-np.inf] * 9])) == (-1, None, None)


@pytest.mark.slow
def test_intervals_hold_the_exact_totals():
    """The quick form of `make verify-full`."""
    held = Counter()
    for seed, name in enumerate([*SMALL_GAMES, "tea", "small-rack", "no-short-words"]):
        index, exact = (
            boardspace.open_index(**small_game(name).source),
            math.log10(known(name)["total"]),
        )
        summary = summarise(index, seed, effort=0.03)
        for method in "walk", "growth":
            centre, low, high = summary.total(method)
            held[method] += low <= exact <= high
            assert abs(centre - exact) < 2.5 * (high - centre) < 2.5
    assert min(held["walk"], held["growth"]) >= 10


@pytest.mark.parametrize(
    ("words", "counts", "exact", "widest"),
    [
        ("RETAINS STAINER NASTIER", dict.fromkeys("RETAINS", 4), 43, 0.4),
        ("AT STREETS SETTEES TESTERS RETESTS", {"A": 2, "T": 6, "S": 6, "E": 6, "R": 3}, 1787, 0.4),
        # Few at first, at every size.
        ("AB BB AACBCBA BBABABB", {"A": 7, "B": 7, "C": 3}, 5089, 0.6),
    ],
)
@pytest.mark.slow
def test_a_game_whose_boards_need_long_plays(words, counts, exact, widest):
    """Steps that mostly try one tile come out several times too low here."""
    Path("w.txt").write_text(words.replace(" ", "\n"))
    tiles = "".join(f"{letter} = {{ count = {n}, value = 1 }}\n" for letter, n in counts.items())
    Path("g.toml").write_text(f"rack_size = 7\nsize = 7\n[tiles]\n{tiles}")
    index = boardspace.open_index("w.txt", "g.toml")
    assert sum(boardspace.count(tiles=49, lexicon=index)["boards"].to_pylist()) == exact
    summary = summarise(index, seed=5, effort=0.5)
    for method in "walk", "growth":
        centre, low, high = summary.total(method)
        assert abs(centre - math.log10(exact)) < high - low < widest


@pytest.mark.parametrize("seed", range(10))
def test_a_board_slides_unless_it_would_leave_the_edge_or_the_centre(seed, tmp_path):
    case, board, rng = random_game(seed, tmp_path), EMPTY, random.Random(seed)
    index, side = boardspace.open_index(**case.source), case.rules.side
    for _ in range(1 + seed % 2):
        board = board.union(rng.choice(sorted(map(sorted, case.rules.plays(board))) or [[]]))
    editor = editor_with(index, cgp(case, board))
    for _ in range(20):
        down, by = rng.randrange(2), rng.choice((-1, 1))
        moved = {(r + by * down, c + by * (1 - down)): letter for (r, c), letter in board}
        if case.rules.centre in moved and all(0 <= i < side for square in moved for i in square):
            board = frozenset(moved.items())
        editor.slide(down, by)
        expected = editor_with(index, cgp(case, board))
        assert editor.tiles.tolist() == expected.tiles.tolist()
        assert editor.outline.lines.tolist() == expected.outline.lines.tolist()


def editor_with(index, board, seed=0):
    editor, squares = make_editor(index, seed, False), boardspace.make_board(board, lexicon=index)
    editor.load(as_boards(index.game.side, [squares.position.tiles])[0])
    return editor


def test_a_walk_gets_out_of_a_long_word_on_the_centre(monkeypatch):
    """Where it lies, only TE..ER can be taken back, which takes about a million steps."""
    index = boardspace.open_index(**small_game("medium").source)
    weights = run_pilot(index, 0, 1, partial(run_trial, index)).log_weights
    editors = [editor_with(index, "7/7/7/TEASER1/7/7/7", seed) for seed in range(20)]
    monkeypatch.setattr(walk, "make_editor", lambda index, seed, long_plays: editors[seed])
    for seed in range(20):
        walk.walk(index, seed, 100_000, weights, long_plays=False)
    assert sum(editor.size() == 0 for editor in editors) >= 18


def test_a_position_that_no_game_reaches_gets_a_notice(tea, caplog):
    boardspace.count(plays=1, board="5/5/1EAT1/5/5", **tea.source)
    assert not caplog.records
    boardspace.count(plays=1, board="5/5/1EAT1/5/AT3", **tea.source)
    assert "5A is not joined" in caplog.text
    assert not boardspace.count(tiles=2, board="AT3/5/5/5/5", **tea.source)
    assert "1A is not joined" in caplog.text
    assert "already has 2 tiles" in caplog.text


def test_every_estimate_is_near_its_exact_count(tea, cli):
    result, exact = boardspace.estimate(effort=0.3, **tea.source), exact_measures("tea")
    rows = boardspace.sql("FROM estimates").to_pylist()
    assert rows == result.estimates.to_pylist()
    assert {row["measure"] for row in rows} == {measure for measure, _ in exact}
    for row in rows:
        error = abs(row["log10"] - math.log10(exact[row["measure"], row["n"]]))
        assert row["log10_low"] is None or error <= row["log10_high"] - row["log10_low"] + 1e-9, row
    assert result.ceiling > exact["total", None]
    assert len(result.samples) == 3
    for board, plays in result.samples:
        assert boardspace.make_board(after=plays, **tea.source) == board
    printed = cli("estimate", "--effort", 0.3, *tea.options).stdout
    for line in "Finished boards, estimated by walk", "Games, estimated by growth", "A typical":
        assert line in printed
    assert (
        json.loads(cli("estimate", "--effort", 0.3, *tea.options, "--format", "json").stdout)
        == rows
    )


@pytest.mark.slow
def test_runs_survive_an_interruption_and_workers_change_nothing(tea, monkeypatch):
    made, run_trial = [], estimate.run_trial

    def failing(index, job):
        if len(made) == 10:
            made.append(None)
            raise InterruptedError
        made.append(job)
        return run_trial(index, job)

    failing.__module__ = run_trial.__module__
    options = {"effort": 0.02, "seed": 5, **tea.source}
    whole = boardspace.estimate(workers=3, output="elsewhere", **options)
    monkeypatch.setattr(estimate, "run_trial", failing)
    with pytest.raises(InterruptedError):
        boardspace.estimate(workers=1, **options)
    assert boardspace.estimate(workers=1, **options).estimates == whole.estimates
    assert all(made.count(job) == 1 for job in made[:10])
    assert boardspace.estimate(**options | {"seed": 6}).estimates != whole.estimates
