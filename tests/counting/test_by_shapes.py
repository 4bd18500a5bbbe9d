"""The count by shapes, against the slow rules and the search, and the table that it keeps."""

import random
import string
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import boardspace
from boardspace import BoardspaceError
from boardspace.counting.by_tiles import count_by_shapes, fillings, shape_tasks
from boardspace.counting.by_tiles.polyominoes import Polyomino, polyominoes
from boardspace.counting.by_tiles.run_words import RunFinder
from boardspace.counting.exact_sums import products
from boardspace.counting.exhaustive.board_search import BoardSearch
from boardspace.counting.exhaustive.limits import Limits
from boardspace.counting.exhaustive.search_by_tiles import search_by_tiles
from boardspace.runtime.tables.parquet import read_table
from tests.support.cases import random_game, seeds, small_game
from tests.support.limits import limit_game
from tests.support.stored_tables import store_by_tiles

pytestmark = pytest.mark.kernels


def by_shapes(index, tiles, shapes=None):
    sums = shape_tasks.count_shapes(RunFinder(index), shapes or polyominoes(tiles))
    return sums["boards"], sums["sequences"]


def by_search(index, tiles):
    empty = np.full((index.game.side,) * 2, -1, np.int8)
    return search_by_tiles(BoardSearch(index, empty, Limits(None, tiles)), whole=False).to_pylist()


def stored():
    (path,) = Path("output").glob("*/*/boards_by_tiles.parquet")
    return read_table(path).to_pylist()


def test_each_polyomino_or_its_transpose_is_listed_once():
    counts = [sum(len({s, s.transposed()}) for s in polyominoes(n)) for n in range(1, 9)]
    assert counts == [1, 2, 6, 19, 63, 216, 760, 2725]  # OEIS A001168


@pytest.mark.parametrize("seed", seeds(40, 6))
def test_shapes_agree_with_the_slow_rules(seed, tmp_path):
    case = random_game(seed, tmp_path)
    assert boardspace.count(tiles=5, **case.source).to_pylist() == case.rules.by_tiles(5)


@pytest.mark.parametrize("seed", seeds(60, 4))
def test_shapes_agree_with_the_search_though_their_tallies_keep_filling(
    seed, tmp_path, monkeypatch
):
    monkeypatch.setattr(fillings, "TALLY_ROWS", 4 if seed % 2 else 1 << 10)
    index = boardspace.open_index(**random_game(seed, tmp_path).source)
    assert boardspace.count(tiles=7, lexicon=index).to_pylist() == by_search(index, 7)


@pytest.mark.parametrize("seed", seeds(6, 1))
def test_shapes_at_the_limits_of_a_game(seed, tmp_path):
    index = boardspace.open_index(**limit_game(seed, tmp_path).source)
    assert boardspace.count(tiles=7, lexicon=index).to_pylist() == by_search(index, 7)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["small-rack", "no-short-words"])
def test_the_largest_shapes(name):
    index = boardspace.open_index(**small_game(name).source)
    last = by_search(index, 11)[-1]
    assert by_shapes(index, last["tiles"]) == (last["boards"], last["sequences"])


@pytest.mark.slow
def test_nine_tiles_of_scrabble_s_scarcest_letters():
    words = ["AA", "AM", "AMA", "AX", "KA", "KAKA", "MA", "MAMA", "MAMMA", "MAX", "MM", "ZAX"]
    index = boardspace.open_index(boardspace.Lexicon.from_words(words, name="scarce"), "scrabble")
    last = by_search(index, 9)[-1]
    assert by_shapes(index, 9) == (last["boards"], last["sequences"])


@pytest.mark.parametrize("blanks", [0, 1, 3])
def test_the_longest_run_and_the_thickest_shape_lose_no_bits(blanks):
    """Every row of As and Zs is a word, so a filling has only to fit the bag."""
    words = ("".join(word) for size in range(2, 12) for word in product("AZ", repeat=size))
    Path("w.txt").write_text("\n".join(words))
    counts = dict.fromkeys(string.ascii_uppercase, 0) | {"A": 2, "Z": 9}
    tiles = "".join(f"{x} = {{ count = {n}, value = 1 }}\n" for x, n in counts.items())
    Path("g.toml").write_text(f"rack_size = 7\nsize = 25\nblanks = {blanks}\n[tiles]\n{tiles}")
    index = boardspace.open_index("w.txt", "g.toml")
    fit = sum(2 - blanks <= f.count("A") <= 2 + blanks for f in product("AZ", repeat=11))
    for cells in [(0, c) for c in range(11)], list(product(range(3), range(4)))[1:]:
        assert by_shapes(index, 11, [Polyomino(tuple(cells))])[0] == fit * 11 * 2


def test_sums_beyond_64_bits_are_exact():
    counts = np.array(random.Random(0).sample(range(-(2**50), 2**60), 9))
    assert products(counts, counts).sum() == sum(n * n for n in counts.tolist())


def test_the_table_keeps_the_furthest_count(tea, caplog):
    five = boardspace.count(tiles=5, **tea.source).to_pylist()
    with caplog.at_level("INFO"):
        assert boardspace.count(tiles=3, **tea.source).to_pylist() == five[:2]
    assert "2 of the 2 tasks are already done" in caplog.text
    assert stored() == five
    whole = boardspace.count(**tea.source).to_pylist()
    assert boardspace.count(tiles=8, **tea.source).to_pylist() != whole
    assert stored() == whole


def test_a_stored_count_that_differs_is_named_and_replaced(tea, caplog):
    wrong = [row | {"boards": 13} for row in tea.rules.by_tiles(3)]
    store_by_tiles(tea.source, "output", wrong, whole=False)
    assert boardspace.count(tiles=2, **tea.source).to_pylist() == stored()
    assert "'boards': 13" in caplog.text


def test_the_rows_of_an_edited_list_replace_the_old(tea):
    Path("w.txt").write_text("AT\nATE\nEAT")
    boardspace.count(tiles=5, lexicon="w.txt", game=tea.game)
    Path("w.txt").write_text("AT\nTEA")
    assert boardspace.count(tiles=2, lexicon="w.txt", game=tea.game).to_pylist() == stored()


def test_a_stopped_count_prints_and_keeps_its_rows_and_resumes(tea, cli, monkeypatch):
    def failing(finder, shapes):
        if len(shapes[0].cells) == 5:
            raise MemoryError
        return count_shapes(finder, shapes)

    count_shapes = shape_tasks.count_shapes
    with monkeypatch.context() as patch:
        patch.setattr(shape_tasks, "count_shapes", failing)
        stopped = cli("count", "--tiles", 6, "--format", "csv", *tea.options, status=2)
    assert stopped.stdout.splitlines()[-1] == "4,224,524,,"
    assert stored() == tea.rules.by_tiles(4)
    resumed = cli("count", "--tiles", 6, *tea.options)
    assert "3 of the 5 tasks are already done" in resumed.stderr
    query = "SELECT max(boards) AS most FROM boards_by_tiles"
    assert cli("sql", query, "--format", "csv", *tea.options).stdout == "most\n1510\n"


def test_a_count_of_years_is_refused_before_it_starts(tea, monkeypatch):
    monkeypatch.setattr(count_by_shapes, "working_seconds", iter(range(0, 10**12, 10**9)).__next__)
    with pytest.raises(BoardspaceError, match=r"up to 6 tiles .* the limit is a week"):
        boardspace.count(tiles=6, **tea.source)
    assert not Path("output").exists()


def test_rows_that_were_done_come_before_the_forecast(tea, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    done = boardspace.count(tiles=4, **tea.source)
    monkeypatch.setattr(count_by_shapes, "count_shapes", stop)
    with pytest.raises(KeyboardInterrupt) as stopped:
        boardspace.count(tiles=7, **tea.source)
    assert stopped.value.rows == done


@pytest.mark.parametrize("options", [{"plays": 2}, {}, {"tiles": 4, "divide": True}])
def test_a_search_takes_no_cluster(tea, options):
    with pytest.raises(BoardspaceError, match="runs on one machine"):
        boardspace.count(scheduler="tcp://127.0.0.1:9", **options, **tea.source)
