"""The search that holds boards: its rows by tiles, its forecast, and what it keeps when stopped."""

import json
import math
import signal
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

import boardspace
from boardspace import BoardspaceError
from boardspace.counting.exhaustive import limits
from boardspace.counting.exhaustive.board_search import BoardSearch
from boardspace.counting.exhaustive.limits import Limits
from boardspace.counting.exhaustive.search_by_plays import search_by_plays
from boardspace.counting.exhaustive.search_by_tiles import rows_by_tiles
from boardspace.counting.exhaustive.search_forecast import Forecast, forecast
from boardspace.counting.tile_rows import TileRow, tiles_table
from boardspace.engine.generator.generator import as_boards
from tests.support.cases import SMALL_GAMES, cgp, known, random_game, seeds, small_game
from tests.support.commands import COMMAND
from tests.support.ctrl_c import interrupt
from tests.support.slow import EMPTY

WHOLE = [name for name in SMALL_GAMES if "by_tiles" in known(name) and known(name)["total"] < 1e5]


@pytest.mark.parametrize("name", WHOLE)
def test_a_whole_game(name):
    index, expected = boardspace.open_index(**small_game(name).source), known(name)["by_tiles"]
    assert boardspace.count(lexicon=index).to_pylist() == expected
    unjudged = [row | {"finished": None, "games": None} for row in expected]
    assert boardspace.count(tiles=99, lexicon=index).to_pylist() == unjudged


def test_the_command_prints_the_totals(tea, cli):
    totals = "Boards: 8,293\nFinished boards: 4,927\nGames: 61,708\n"
    assert cli("count", *tea.options).stdout.endswith(totals)
    ended = cli("count", *tea.options, "--format", "json")
    assert json.loads(ended.stdout) == known("tea")["by_tiles"] and totals in ended.stderr
    assert cli("count", *tea.options, "--divide").stdout.endswith("\n\nGames: 61,708\n")
    assert "Games" not in cli("count", *tea.options, "--tiles", 8).stdout


def test_a_whole_game_of_scrabble_is_refused_with_advice(cli):
    assert "Only a small game can be counted whole. Give --tiles" in cli("count", status=2).stderr


@pytest.mark.kernels
@pytest.mark.parametrize("seed", seeds(30, quick=6))
def test_the_rest_of_a_game_matches_the_plain_rules(seed, tmp_path):
    case, start = random_game(seed, tmp_path), EMPTY
    rules, index = case.rules, boardspace.open_index(**case.source)

    def count(board, **options):
        return boardspace.count(board=cgp(case, board), lexicon=index, **options).to_pylist()

    while predicted(index, cgp(case, start)) > 60:
        start = start.union(max(map(sorted, rules.plays(start))))
    assert count(start) == rules.by_tiles(start=start)
    assert count(start, tiles=len(start) + 2) == rules.by_tiles(len(start) + 2, start)
    expected = Counter()
    for play in rules.plays(start):
        ends = int(rules.is_finished(start | play))
        own = TileRow(len(start | play), 1, 1, ends, ends)._asdict()
        rows = [own, *rules.by_tiles(start=start | play)]
        expected.update((rules.name(start, play)[0], *row.values()) for row in rows)
    found = [(row.pop("square"), *list(row.values())[1:]) for row in count(start, divide=True)]
    assert Counter(found) == expected


def test_a_full_board_is_finished_if_a_tile_is_left():
    Path("w.txt").write_text("AA\nAAA")
    Path("g.toml").write_text("rack_size = 2\nsize = 3\n[tiles]\nA = { count = 20, value = 1 }")
    *_, before, full = boardspace.count(lexicon="w.txt", game="g.toml").to_pylist()
    assert (before["finished"], full["finished"], full["games"]) == (0, 1, full["sequences"])


def cross_game(arm):
    """Every word has the one A, so a board is a cross. Its arms grow by a tile at a time."""
    longest, side = "BCDEFGHIJKALMNOPQRSTU"[10 - arm : 11 + arm], 2 * arm + 1
    words = (longest[arm - i : arm + 1 + j] for i, j in product(range(arm + 1), repeat=2) if i + j)
    Path("w.txt").write_text("\n".join(words))
    tiles = "".join(f"{x} = {{ count = {2 - (x == 'A')}, value = 1 }}\n" for x in longest)
    Path("g.toml").write_text(f"rack_size = 1\nsize = {side}\n[tiles]\n{tiles}")
    board = "/".join([str(side)] * arm + [f"{arm - 1}KAL{arm - 1}"] + [str(side)] * arm)
    return boardspace.open_index("w.txt", "g.toml"), board


@pytest.mark.kernels
def test_a_board_may_have_more_sequences_than_64_bits_hold(no_forecast):
    (index, board), arms = cross_game(10), [9, 9, 10, 10]
    orders = math.factorial(sum(arms)) // math.prod(map(math.factorial, arms))
    *_, last_but_one, last = boardspace.count(board=board, lexicon=index).to_pylist()
    assert last["sequences"] == last_but_one["games"] == orders > 2**64
    by_plays = boardspace.count(plays=sum(arms), board=board, lexicon=index)
    assert by_plays["sequences"][-1].as_py() == orders


def test_a_table_of_counts_beyond_64_bits():
    table = tiles_table([TileRow(2, 3, 10**30)])
    assert table.to_pylist() == [TileRow(2, 3, 10**30)._asdict()]
    assert table["games"].type == table["boards"].type == pa.int64()


def set_out(index, board=None, after=(), plays=None, tiles=None, divide=False):
    position = boardspace.make_board(board, after=after, lexicon=index).position.unmarked()
    (start,), game = as_boards(index.game.side, [position.tiles]), index.game
    down = np.count_nonzero(start >= 0)
    most = min(down + plays * game.rack_size if plays else tiles or 999, game.most_tiles)
    return index, start, Limits(plays, int(most - down), divide)


def predicted(index, board=None, **options):
    return forecast(*set_out(index, board, **options)).boards


def assert_foreseen(index, **options):
    search = BoardSearch(*set_out(index, **options))
    search_by_plays(search, options["plays"]) if "plays" in options else [*rows_by_tiles(search)]
    held = len(search.boards) - 1
    assert held / 2 <= predicted(index, **options) <= 2 * held, options


@pytest.mark.kernels
@pytest.mark.parametrize("name", SMALL_GAMES)
def test_the_forecast_of_a_small_game(name):
    index, by_tiles = (
        boardspace.open_index(**small_game(name).source),
        known(name)["boards_by_tiles"],
    )
    exact = sum(boards for tiles, boards in by_tiles.items() if int(tiles) <= 12)
    assert exact / 2 < predicted(index, tiles=12) < 2 * exact
    first = boardspace.count(plays=1, divide=True, lexicon=index).to_pylist()[-1]
    after, down = "{square} {word}".format(**first), len(first["word"])
    for divide in False, True:
        assert_foreseen(index, tiles=6, divide=divide)
        assert_foreseen(index, plays=2, divide=divide)
        assert_foreseen(index, after=after, tiles=down + 4, divide=divide)
        assert_foreseen(index, after=after, plays=2, divide=divide)


def test_the_forecast_with_a_full_list_heeds_the_short_plays():
    index = boardspace.open_index()
    assert_foreseen(index, tiles=4)
    assert_foreseen(index, after="8H QUIZ", tiles=7)


def test_the_forecast_from_a_crowded_board():
    """Most of its last plays are the position's own, which the search never makes."""
    index = boardspace.open_index(**small_game("deep-7").source)
    board = "AAAAAAA/A1A1A1A/A1A1A1A/AAAAAAA/A1A1A1A/A1A1A1A/AAAAAAA"
    assert_foreseen(index, board=board, tiles=41)
    assert_foreseen(index, board=board, plays=2)


@pytest.mark.slow
def test_the_forecast_where_plays_are_slow_to_take_back():
    index, board = cross_game(7)
    assert_foreseen(index, board=board)


@pytest.mark.slow
def test_the_forecast_of_larger_searches_with_a_full_list():
    index, after = boardspace.open_index(), "8H QUIZ"
    assert_foreseen(index, after=after, tiles=7, divide=True)
    assert 0.5 < predicted(index, plays=2) / 345_306_312_568 < 2


@pytest.fixture
def no_forecast(monkeypatch):
    monkeypatch.setattr("boardspace.counting.count.forecast", lambda *_: Forecast(1, 0, False))


@pytest.fixture
def cramped(monkeypatch, no_forecast):
    monkeypatch.setattr(limits, "MAX_BOARDS", 3000)


@pytest.mark.parametrize(
    ("options", "answers"), [({}, "by_tiles"), ({"plays": 7}, "totals")], ids=["tiles", "plays"]
)
def test_a_search_that_meets_its_limit_gives_its_finished_rows(tea, cramped, options, answers):
    with pytest.raises(BoardspaceError, match="more than") as caught:
        boardspace.count(**options, **tea.source)
    rows, expected = caught.value.rows.to_pylist(), known("tea")[answers]
    assert 2 <= len(rows) < len(expected) and rows == expected[: len(rows)]


def test_the_command_prints_them_and_leaves_a_saved_file_alone(tea, cramped, cli):
    Path("rows.csv").write_text("earlier")
    ended = cli("count", *tea.options, "--save", "rows.csv", status=2)
    assert ended.stdout.startswith("tiles,boards,sequences,finished,games\n2,12,12,0,0\n")
    assert "Games:" not in ended.stderr and Path("rows.csv").read_text() == "earlier"


@pytest.mark.parametrize(
    ("fault", "raised", "status"),
    [(KeyboardInterrupt, KeyboardInterrupt, 130), (MemoryError, BoardspaceError, 2)],
)
def test_a_stopped_search_gives_its_finished_rows(tea, cli, monkeypatch, fault, raised, status):
    expand = BoardSearch.expand

    def failing(search, rows, label):
        if label == "plays on 4 tiles":
            raise fault
        return expand(search, rows, label)

    monkeypatch.setattr(BoardSearch, "expand", failing)
    with pytest.raises(raised) as caught:
        boardspace.count(**tea.source)
    assert caught.value.rows.to_pylist() == known("tea")["by_tiles"][:2]
    ended = cli("count", *tea.options, "--format", "json", status=status)
    assert json.loads(ended.stdout) == known("tea")["by_tiles"][:2] and "Error: " in ended.stderr


@pytest.mark.slow
def test_ctrl_c_prints_the_finished_rows(tea):
    boardspace.count(**tea.source)  # compiles
    command = [*COMMAND, "count", *small_game("deep-9").options, "--tiles", "13", "--format", "csv"]
    status, output = interrupt([*command, "--after", "5D AA"], "Finding", pause=1)
    assert status == -signal.SIGINT
    assert output.index("tiles,boards") < output.index("\n4,") < output.index("Error: ")


@pytest.mark.parametrize("most", [3, pytest.param(None, marks=pytest.mark.slow)])
def test_the_plain_rules_run_with_no_install(tea, cli, most):
    options = ["--tiles", str(most)] if most else []
    command = [sys.executable, "-S", "-E", "-m", "tests.support.slow_count", "tea", *options]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert printed == cli("count", *tea.options, *options, "--format", "csv").stdout
