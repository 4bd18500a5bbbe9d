"""Checking, counting and estimating: the numbers that bound the work, its notices, and Ctrl-C."""

import logging
import math
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import boardspace
from boardspace import BoardspaceError
from boardspace.counting.estimate.intervals import ratio_interval
from boardspace.counting.estimate.pilot import run_pilot
from boardspace.counting.estimate.trial import run_trial
from boardspace.runtime.tasks import progress
from tests.support.cases import GAMES, small_game
from tests.support.ctrl_c import assert_stops

LEGAL = "5/T4/EAT2/A4/SEA2"


@pytest.mark.parametrize(
    "budget",
    [2**63 - 1, 2**63, 10**19, 10**400, 1e6, math.inf, np.uint64(2**63)],
    ids=lambda n: str(n)[:20],
)
def test_a_budget_of_any_size_settles_a_board(tea, budget):
    assert boardspace.check(LEGAL, budget=budget, **tea.source)[0].verdict == "legal"


@pytest.mark.parametrize("bad", [-1, -(10**19), 2.5, math.nan, -math.inf, "3"])
def test_a_number_that_means_nothing_is_refused_by_name(tea, bad):
    with pytest.raises(BoardspaceError, match="`budget` must be a whole number of 0 or more"):
        boardspace.check(LEGAL, budget=bad, **tea.source)
    for name in "plays", "tiles":
        with pytest.raises(BoardspaceError, match=f"`{name}` must be a whole number from 1 to"):
            boardspace.count(**{name: bad}, **tea.source)


def test_a_count_takes_any_kind_of_whole_number(tea, cli):
    assert boardspace.count(plays=np.int8(100), **tea.source) == boardspace.count(
        plays=100.0, **tea.source
    )
    with pytest.raises(BoardspaceError, match="either `plays` or `tiles`"):
        boardspace.count(plays=1, tiles=1)
    assert "--tiles must be" in cli("count", "--tiles", 10**19, status=2).stderr


@pytest.mark.parametrize(
    "effort", [0, -1, math.nan, math.inf, 10**400, "1", None], ids=lambda n: str(n)[:9]
)
def test_an_effort_out_of_range_is_refused(effort):
    with pytest.raises(BoardspaceError, match="`effort` must be a number above 0"):
        boardspace.estimate(effort=effort)


def test_any_seed_and_the_least_effort_give_an_estimate(tea):
    estimate = partial(boardspace.estimate, effort=5e-324, **tea.source)
    assert estimate(seed=np.int64(-3)).estimates == estimate(seed=-3).estimates
    assert estimate(seed=2**64 - 3).estimates != estimate(seed=-3).estimates


def test_an_interval_of_many_runs_is_the_usual_one():
    values = np.random.default_rng(0).uniform(1, 2, 3000)
    centre, _, high = ratio_interval(np.log(values))
    error = values.std(ddof=1) / math.sqrt(len(values)) / values.mean() / math.log(10)
    assert high - centre == pytest.approx(1.96 * error, rel=0.01)


def test_the_pilot_follows_the_effort(tea):
    index = boardspace.open_index(**tea.source)

    def work(effort):
        jobs = []
        run_pilot(index, 0, effort, lambda job: jobs.append(job) or run_trial(index, job))
        return np.array([job.sizes[0] for job in jobs])

    assert work(0.25) / work(1) == pytest.approx([0.5] * 3, rel=0.1)
    assert work(4) / work(1) == pytest.approx([2] * 3, rel=0.1)


@pytest.fixture
def talkative(monkeypatch, caplog):
    """Every wait is worth a line."""
    for name in "_FIRST_LINE", "_WORTH_A_LINE":
        monkeypatch.setattr(progress, name, 0)
    monkeypatch.setattr("boardspace.runtime.tasks.job.WORTH_A_NOTICE", 1e-9)
    caplog.set_level(logging.INFO, "boardspace")
    return caplog


def test_an_estimate_shows_its_pilot_and_predicts_its_time(tea, talkative):
    boardspace.estimate(effort=0.01, **tea.source)
    assert talkative.text.index("Pilot: 33% done") < talkative.text.index("40 runs will take about")
    boardspace.estimate(effort=0.01, **tea.source)
    assert "40 of the 40 tasks are already done." in talkative.text


def test_a_long_count_predicts_its_time_and_shows_progress(talkative):
    boardspace.count(tiles=8, after="4C TEA", **small_game("medium").source)
    assert talkative.text.index("boards of this count will take about") < talkative.text.index(
        "Plays on 5 tiles: "
    )


# The Bs need a play of four tiles, and the As can be taken back in countless orders.
MAZE = "/".join(["15"] * 7 + ["5BBBBB5", "7A7"] + ["A" * 15] * 6)
SMALL = "lexicon=r'{0}.txt', game=r'{0}.toml'".format(GAMES / "medium")


@pytest.mark.parametrize(
    ("call", "short", "long"),
    [
        (f"check({MAZE!r}, lexicon='w.txt', game='g.toml', ", "budget=9)", "budget=10**19)"),
        (
            f"check([{MAZE!r}] * 1001, lexicon='w.txt', game='g.toml', workers=2, ",
            "budget=9)",
            "budget=10**19)",
        ),
        (f"count({SMALL}, ", "tiles=3)", "tiles=11)"),
        (f"estimate({SMALL}, workers=1, ", "effort=1e-4)", "effort=1e4)"),
        (f"estimate({SMALL}, workers=2, ", "effort=1e-4)", "effort=1e4)"),
    ],
    ids=["check", "check on threads", "count", "estimate", "estimate on threads"],
)
@pytest.mark.slow
def test_ctrl_c_stops_the_work(call, short, long):
    words = ["BBBBB", *("A" * n for n in range(2, 16)), *("B" + "A" * n for n in range(1, 8))]
    Path("w.txt").write_text("\n".join(words))
    tiles = "A = { count = 99, value = 1 }\nB = { count = 5, value = 1 }"
    Path("g.toml").write_text(f"rack_size = 3\nsize = 15\n[tiles]\n{tiles}")
    assert_stops(f"boardspace.{call}{long}", f"boardspace.{call}{short}", pause=1)
