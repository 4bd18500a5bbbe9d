"""An estimate says how it was made, and how sure it is of the shares that it leaves out."""

import html
import json
import re
import shlex
import shutil
from collections import defaultdict
from decimal import Decimal
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import boardspace
from boardspace.counting.estimate.intervals import share_interval
from boardspace.counting.estimate.pilot import Pilot
from boardspace.counting.estimate.summary import Anchor, Summary
from boardspace.counting.estimate.trial import Trial
from boardspace.runtime.tables.parquet import read_stamp
from boardspace.ui.cli.main import boardspace as group
from tests.support.cases import known, small_game
from tests.support.slow import EMPTY, runs
from verify.intervals import summarise

STORED = Path(__file__).parents[1] / "contracts/stored" / "format-1"
NEIGHBOURS = (0, 1), (1, 0), (0, -1), (-1, 0)
quick_estimate = partial(boardspace.estimate, effort=1e-4, workers=1)


def invoke(*arguments):
    result = CliRunner().invoke(group, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def report(**source):
    return " ".join(boardspace.write_report(**source).read_text("utf-8").split())


def commands(page):
    return [html.unescape(text) for text in re.findall(r"<code>(boardspace estimate.*?)<", page)]


@pytest.mark.parametrize(
    ("seed", "recorded"),
    [
        *((seed, int(seed)) for seed in (np.int8(-3), -(2**63), 2**63 - 1)),
        *((seed, str(seed)) for seed in (2**63, -(10**50))),
    ],
)
def test_the_recorded_seed_and_effort_give_the_same_estimate(tea, seed, recorded):
    made = quick_estimate(seed=seed, effort=1e-4 / 3, **tea.source).estimates
    for table in "estimates", "left_out":
        (row,) = boardspace.sql(f"SELECT DISTINCT seed, effort FROM {table}").to_pylist()
        assert row == {"seed": recorded, "effort": 1e-4 / 3}
    row["seed"] = int(row["seed"])
    assert quick_estimate(**row, output="again", **tea.source).estimates == made


@pytest.mark.parametrize("seed", [Decimal(1), 0.5, None, "7"])
def test_a_seed_that_is_no_integer_is_refused_before_the_work(seed, tea):
    with pytest.raises(boardspace.BoardspaceError, match="`seed` must be an integer"):
        quick_estimate(seed=seed, **tea.source)
    assert not Path("output").exists()


def test_runs_with_and_without_a_seed_stack():
    shutil.copytree(STORED, "output")
    old = boardspace.sql("FROM estimates")
    assert "seed" not in old.column_names
    with boardspace.connect() as database:
        assert len(database.sql("FROM estimates")) == len(old)
    page = report()
    assert 'id="estimate"' in page
    assert "was made with seed" not in page
    with pytest.raises(boardspace.BoardspaceError, match=r"`left_out` yet\. `estimate` writes"):
        boardspace.sql("FROM left_out")

    def stacked():
        query = "SELECT DISTINCT game, seed, effort FROM estimates ORDER BY game"
        return [tuple(row.values()) for row in boardspace.sql(query, all_runs=True).to_pylist()]

    quick_estimate(seed=-3, **small_game("scarce").source)
    assert stacked() == [("scarce", -3, 1e-4), ("tea", None, None)]
    quick_estimate(seed=2**70, **small_game("small-rack").source)
    assert [seed for _, seed, _ in stacked()] == ["-3", str(2**70), None]


def test_the_reports_command_makes_the_estimate_again(tea):
    Path("my <b>'s.txt").write_text(tea.lexicon.read_text(), "utf-16")
    lexicon = boardspace.Lexicon("my <b>'s.txt", encoding="utf-16", keep_capitals=True)
    made = quick_estimate(seed=-(2**70), lexicon=lexicon, game=shutil.copy(tea.game, "."))
    page = report()
    assert f"seed {-(2**70)} and effort 0.0001, by boardspace {boardspace.__version__}." in page
    assert "<b>'" not in page
    assert str(Path.cwd()) not in page
    (command,) = commands(page)
    assert "--encoding utf-16 --keep-capitals --effort" in command
    printed = invoke(*shlex.split(command)[1:], "--output=again", "--format=json", "--workers=1")
    assert json.loads(printed) == made.estimates.to_pylist()


def test_the_report_gives_no_command_for_what_only_python_can_say(tea):
    words = boardspace.Lexicon.from_words(tea.lexicon.read_text().split())
    quick_estimate(lexicon=words, game=tea.game)
    page = report(lexicon=words, game=tea.game)
    assert "made with seed 0 and" in page
    assert not commands(page)


def test_every_table_names_its_release_and_a_new_number_makes_nothing_stale(tea, monkeypatch):
    def write_everything():
        boardspace.count_openings(**tea.source)
        boardspace.enumerate_boards(0, 50, **tea.source)
        boardspace.submit("board.txt", **tea.source)

    def versions():
        return {path: read_stamp(path)["version"] for path in Path().rglob("*.parquet")}

    Path("board.txt").write_text("5/5/1TEA1/5/5")
    write_everything()
    quick_estimate(**tea.source)
    invoke("sql", "FROM words", "--save", "saved.parquet")
    before = versions()
    assert {"saved", "totals", "left_out", "00000001"} <= {path.stem for path in before}
    assert set(before.values()) == {boardspace.__version__}

    monkeypatch.setattr(boardspace, "__version__", "99.0")
    write_everything()
    assert versions() == before
    assert boardspace.enumerate_boards(0, 80, **tea.source).already_stored == 50
    assert [version for path, version in versions().items() if path not in before] == ["99.0"]
    assert boardspace.submit("output", output="elsewhere", **tea.source) == {"legal": 80}


def test_a_share_needs_two_sightings_for_an_interval_and_stays_below_one():
    wholes = np.full(8, 10.0)
    assert share_interval(np.zeros(8), wholes) == (0, None, None, 0)
    assert share_interval(np.zeros(8), np.zeros(8)) == (0, None, None, 0)
    assert share_interval(np.array([4.0, *[0] * 7]), wholes) == (0.05, None, None, 1)
    share, low, high, seen_by = share_interval(np.array([9, 1e-200, *[0] * 6]), wholes)
    assert (low < share == 9 / 80, high, seen_by) == (True, 1, 2)


def test_rounding_is_not_a_sighting():
    each = 1000 / 7
    visits = {"valid": [0, 7 * each], "reachable": [0, 6 * each], "undecided": [0, each]}
    assert 7 * each - 6 * each - each > 0
    walks = [(Trial("walk", 0, (9,)), visits | {"steps": 9})] * 8
    shares = Summary(Anchor(1, 1), Pilot(np.zeros(2), 1, False, {}), walks).left_out()
    assert shares["unreachable"] == (0, None, None, 0)
    assert shares["undecided"] == pytest.approx((1 / 7, 1 / 7, 1 / 7, 8))


def test_the_result_the_table_and_the_command_give_the_same_shares():
    case = small_game("small-rack")
    result = quick_estimate(effort=0.02, seed=4, **case.source)
    unreachable, undecided = boardspace.sql("FROM left_out ORDER BY verdict DESC").to_pylist()
    low, high = result.unreachable_interval
    assert list(unreachable.values()) == ["unreachable", result.unreachable, low, high, 8, 4, 0.02]
    assert list(undecided.values()) == ["undecided", 0, None, None, 0, 4, 0.02]
    assert (result.undecided, result.undecided_interval) == (0, None)
    printed = invoke("estimate", "--effort", 0.02, "--seed", 4, *case.options)
    shown = re.search(r"unreachable: (.*)% \(95%: (.*)% to (.*)%\)", printed).groups()
    assert [float(n) / 100 for n in shown] == pytest.approx([result.unreachable, low, high], 0.01)
    assert "undecided: none seen" in printed
    assert f"boardspace {boardspace.__version__}, with --effort 0.02 --seed 4." in printed


def valid_boards(rules):
    """Every connected shape on the centre, with its runs filled with words in every way."""

    def fillings(letters, empty_runs):
        if not empty_runs:
            yield frozenset(letters.items())
            return
        for word in (word for word in rules.words if len(word) == len(empty_runs[0])):
            more = dict(zip(empty_runs[0], word, strict=True)) | letters
            if tuple(map(more.get, empty_runs[0])) == word and rules.fits(more.items()):
                yield from fillings(more, empty_runs[1:])

    shapes, span = {frozenset([rules.centre])}, range(rules.side)
    for _ in range(sum(rules.counts.values()) + rules.blanks - 1):
        shapes = {
            shape | {(r + i, c + j)}
            for shape in shapes
            for r, c in shape
            for i, j in NEIGHBOURS
            if r + i in span and c + j in span and (r + i, c + j) not in shape
        }
        for shape in shapes:
            yield from fillings({}, sorted(runs({(square, "") for square in shape})))


def walkable(rules, valid):
    """Those joined to the empty board by slides, and by changes to a rack's worth of one run."""
    links = defaultdict(set)
    for board in valid:
        others = [frozenset(((r + i, c + j), x) for (r, c), x in board) for i, j in NEIGHBOURS]
        others = [other for other in others if other in valid]
        for run in runs(board):
            for size in range(1, rules.rack_size + 1):
                for squares in combinations(run, size):
                    rest = frozenset(tile for tile in board if tile[0] not in squares)
                    others += [(rest, squares), *[rest] * (rest in valid or not rest)]
        for other in others:
            links[board].add(other)
            links[other].add(board)
    seen, edge = set(), {EMPTY}
    while edge:
        seen |= edge
        edge = set().union(*(links[node] for node in edge)) - seen
    return seen & valid


@pytest.mark.slow
def test_the_interval_holds_the_share_that_brute_force_finds():
    case, reachable = small_game("small-rack"), known("small-rack")["total"]
    valid = set(valid_boards(case.rules))
    visited = len(walkable(case.rules, valid))
    assert (len(valid), visited, reachable) == (14_195, 14_125, 13_479)  # as the manual says
    index, exact = boardspace.open_index(**case.source), 1 - reachable / visited
    summaries = (summarise(index, seed, 0.05, ["walk"]) for seed in range(100))
    shares = [summary.left_out()["unreachable"] for summary in summaries]
    assert sum(share.low < exact < share.high for share in shares) >= 90
    assert np.median([share.high / share.low for share in shares]) < 2.5
    assert np.mean([share.share for share in shares]) == pytest.approx(exact, rel=0.06)


def test_a_walk_that_runs_out_of_time_is_counted_and_said(tea, caplog, monkeypatch):
    walks = [(Trial("walk", 0, (10,)), {"steps": steps}) for steps in (10, 39, 40)]
    assert Summary(Anchor(1, 1), Pilot(np.zeros(2), 1, False, {}), walks).cut_short == 1
    quick_estimate(effort=0.05, **tea.source)
    assert "did not get back" not in caplog.text
    monkeypatch.setattr("boardspace.counting.estimate.summary.OVERTIME", 1)
    quick_estimate(effort=0.05, **tea.source)
    assert "16 of the walks did not get back to the empty board" in caplog.text
