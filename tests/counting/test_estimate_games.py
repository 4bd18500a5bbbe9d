"""The estimates of finished boards and of games, against the slow generator."""

import math
import random
from collections import Counter

import numpy as np
import pytest

import boardspace
from boardspace.counting.estimate.endings import can_end, make_ending
from boardspace.counting.estimate.histories.grow_histories import grow_histories
from boardspace.counting.estimate.histories.history_steps import make_odds, step_history
from boardspace.counting.estimate.histories.timeline import NEVER, make_timeline
from boardspace.counting.estimate.histories.walk_histories import walk_histories
from boardspace.counting.estimate.intervals import Interval, doubt
from boardspace.runtime.kernels.kernel import kernel
from tests.support.cases import exact_measures, known, random_game, small_game
from tests.support.limits import limit_game
from tests.support.slow import EMPTY

pytestmark = pytest.mark.kernels
GAMES = [(limit_game, 0), (limit_game, 1), *((random_game, seed) for seed in range(1, 6))]


@kernel
def _step(timeline, odds, steps):
    for _ in range(steps):
        step_history(timeline, odds)
    return 0


def histories_seen(index, long_plays, slope, looks, steps):
    """Each is a tuple of plays, as the slow rules hold them."""
    game, timeline = index.game, make_timeline(index, 1, long_plays)
    odds = make_odds(game, -slope * np.arange(game.most_tiles + 1), long_plays)
    tiles, times = timeline.editor.tiles[0], timeline.times[0, :, 1:-1]
    for _ in range(looks):
        _step(timeline, odds, steps)
        plays = {}
        for square in map(tuple, np.argwhere(times != NEVER).tolist()):
            plays.setdefault(times[square], set()).add((square, game.letters[tiles[square]]))
        assert timeline.counts.plays == len(plays)
        assert timeline.editor.size() == sum(map(len, plays.values()))
        yield tuple(frozenset(plays[time]) for time in sorted(plays))


@pytest.mark.parametrize(("make", "seed"), GAMES)
def test_a_board_is_finished_just_when_the_slow_rules_say_so(make, seed, tmp_path):
    case, rng = make(seed, tmp_path), random.Random(seed)
    index = boardspace.open_index(**case.source)
    editor, ending = make_timeline(index, 0, False).editor, make_ending(index.game)
    board = EMPTY
    for _ in range(4 if make is limit_game else 40):
        board = board | rng.choice(plays) if (plays := choices(case, board)) else EMPTY
        squares = np.full((index.game.side,) * 2, -1, np.int8)
        for square, letter in board:
            squares[square] = index.game.letters.index(letter)
        editor.load(squares)
        before = editor.bag.left.tolist()
        assert not board or bool(can_end(editor, ending)) == case.rules.is_finished(board)
        assert editor.bag.left.tolist() == before


def choices(case, board):
    return sorted(case.rules.plays(board), key=sorted)


@pytest.mark.slow
@pytest.mark.parametrize("long_plays", [False, True])
@pytest.mark.parametrize(("make", "seed"), GAMES)
def test_the_steps_keep_every_play_legal(make, seed, long_plays, tmp_path):
    case = make(seed, tmp_path)
    index = boardspace.open_index(**case.source)
    seen = set(histories_seen(index, long_plays, 1.2, 4 if make is limit_game else 30, 200_000))
    assert any(seen) == bool(case.rules.plays(EMPTY))
    for history in seen:
        board = EMPTY
        for play in history[:12]:
            assert play in case.rules.plays(board)
            board |= play


@pytest.mark.slow
@pytest.mark.parametrize("long_plays", [False, True])
def test_the_steps_make_the_histories_of_one_size_equally_likely(tea, long_plays):
    index, exact = boardspace.open_index(**tea.source), exact_measures("tea")
    seen = Counter(histories_seen(index, long_plays, 1.9, 100_000, 1000))
    counts = np.array([n for history, n in seen.items() if sum(map(len, history)) == 4])
    assert len(counts) == exact["sequences_by_tiles", 4]
    assert counts.var() / counts.mean() == pytest.approx(1, abs=0.25)  # as Poisson's are


@pytest.mark.parametrize(("name", "long_plays"), [("small-rack", False), ("no-short-words", True)])
def test_both_methods_find_the_sequences_and_the_games_of_each_size(name, long_plays):
    case = small_game(name)
    index, rows = boardspace.open_index(**case.source), known(name)["by_tiles"]
    sizes, logs = [row["tiles"] for row in rows], np.log([row["sequences"] for row in rows])
    shares = [row["games"] / row["sequences"] for row in rows]
    grown = grow_histories(index, 0, 3000, 10, long_plays)
    assert grown.logs[sizes] == pytest.approx(logs, abs=0.15)
    assert grown.finished[sizes] == pytest.approx(shares, abs=0.02)
    weights = -np.interp(np.arange(len(grown.logs)), [0, *sizes], [0, *logs])
    visits = walk_histories(index, 0, 5_000_000, weights, long_plays)
    assert visits.reachable[sizes] / visits.reachable[sizes].mean() == pytest.approx(1, abs=0.2)
    assert visits.finished[sizes] / visits.reachable[sizes] == pytest.approx(shares, abs=0.02)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_growth_of_histories_runs_at_the_limits(seed, tmp_path):
    case = limit_game(seed, tmp_path)
    sizes = [len(play) for play in case.rules.plays(EMPTY)]
    logs = grow_histories(boardspace.open_index(**case.source), 0, 6, 5, long_plays=True).logs
    assert logs[min(sizes)] == pytest.approx(math.log(sizes.count(min(sizes))), abs=0.7)


def test_a_doubt_names_its_quantity():
    low, high = Interval(1, 0.9, 1.1), Interval(2, 1.9, 2.1)
    assert doubt([low, low], "games") is None
    assert "for games do not overlap" in doubt([low, high], "games")
    assert "too little to give an interval for games" in doubt([low, None], "games")
