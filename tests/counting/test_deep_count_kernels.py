"""The judge, the histories and the estimators against the slow generator, up to the limits."""

import math
import random
from itertools import combinations

import numpy as np
import pytest

import boardspace
from boardspace.counting.estimate.dice import Dice, random_bits
from boardspace.counting.estimate.growth import grow
from boardspace.counting.estimate.walk import walk
from boardspace.counting.exhaustive.parents import count_parents
from boardspace.engine.takeback.histories import Histories, bag_left, make_past
from boardspace.game.game import BLANK
from boardspace.runtime.kernels.kernel import kernel
from tests.support.cases import cgp, random_game
from tests.support.limits import limit_game
from tests.support.slow import EMPTY, runs, spelled

pytestmark = pytest.mark.kernels


@pytest.fixture(
    params=[(limit_game, seed) for seed in range(4)] + [(random_game, seed) for seed in (1, 2, 3)],
    ids=lambda param: f"{param[0].__name__}-{param[1]}",
)
def game(request, tmp_path):
    make, seed = request.param
    case = make(seed, tmp_path)
    return case, boardspace.open_index(**case.source), random.Random(seed)


def random_boards(rules, rng, plays):
    """The board after each play of a random game."""
    board = EMPTY
    for _ in range(plays):
        board = board.union(rng.choice(sorted(map(sorted, rules.plays(board))) or [[]]))
        if board:
            yield board


def as_array(index, board):
    array = np.full((index.game.side,) * 2, -1, np.int8)
    for square, letter in board:
        array[square] = index.game.letters.index(letter)
    return array


def fault(rules, board):
    apart = set(dict(board))
    if rules.centre not in apart:
        return "centre_empty"
    edge = {rules.centre}
    while edge:
        apart -= edge
        edge = {(r, c) for r, c in apart if any(abs(r - i) + abs(c - j) == 1 for i, j in edge)}
    if apart:
        return "disconnected"
    if len(board) == 1 or any(spelled(board, run) not in rules.words for run in runs(board)):
        return "not_a_word"
    return None if rules.fits(board) else "too_many_tiles"


def test_the_judge_proves_played_boards_and_names_each_fault(game):
    case, index, rng = game
    played = list(random_boards(case.rules, rng, 5))
    for board, found in zip(
        played, boardspace.check([cgp(case, b) for b in played], lexicon=index), strict=True
    ):
        assert found.verdict == "legal"
        assert boardspace.make_board(after=found.plays, lexicon=index).cgp.upper() == cgp(
            case, board
        )
    altered, side = [], case.rules.side
    for board in played * 8:
        letters = dict(board)
        square = rng.choice([*sorted(letters), (side - 1, side - 1), case.rules.centre])
        letters[square] = rng.choice([None, index.game.letters[0], index.game.letters[-1]])
        altered.append(frozenset(tile for tile in letters.items() if tile[1]))
    verdicts = boardspace.check([cgp(case, board) for board in altered], lexicon=index)
    for board, found in zip(altered, verdicts, strict=True):
        expected = fault(case.rules, board)
        assert found.verdict in ([expected] if expected else ["legal", "unreachable", "undecided"])


def test_the_ways_to_a_board(game):
    case, index, rng = game
    rules, histories = case.rules, Histories(index, 0)
    openings = rules.plays(EMPTY)
    for board in random_boards(rules, rng, 2):
        array = as_array(index, board)
        pairs = sum(board - first in rules.plays(first) for first in openings if first < board)
        assert histories.sequences_to(array[None], 1) == [board in openings]
        assert histories.sequences_to(array[None], 2) == [pairs]


def test_the_parents_of_a_board(game):
    case, index, rng = game
    rules, past, played = case.rules, make_past(index), [EMPTY]

    def parents(board, root, plays):
        letters, sizes = dict(board), range(1, rules.rack_size + 1)
        sets = {s for run in runs(board) for size in sizes for s in combinations(run, size)}
        for before in (board - {(square, letters[square]) for square in s} for s in sets if plays):
            valid = before > root and not fault(rules, before)
            yield before == root or (valid and any(parents(before, root, plays - 1)))

    for plays in range(1, 5):  # short ones, as every set of a run's tiles is tried
        short = [p for p in sorted(map(sorted, rules.plays(played[-1]))) if len(p) <= 4]
        played.append(board := played[-1].union(rng.choice(short or [[]])))
        for root, most in (EMPTY, plays), (EMPTY, plays - 1), (played[1], plays):
            found = count_parents(past, *(as_array(index, b)[None] for b in (board, root)), most)
            assert found.tolist() == [sum(parents(board, root, most))]


def test_the_bag_and_the_count_after_a_board(game):
    case, index, rng = game
    rules = case.rules
    for board in random_boards(rules, rng, 3):
        (supply,), used = bag_left(index, as_array(index, board)[None]), [t for _, t in board]
        left = [max(rules.counts[letter] - used.count(letter), 0) for letter in index.game.letters]
        assert supply[: len(left)].tolist() == left
        assert supply[BLANK] == rules.blanks - rules.excess(used)
        (row,) = boardspace.count(plays=1, board=cgp(case, board), lexicon=index).to_pylist()
        assert row["boards"] == row["sequences"] == len(rules.plays(board))


@pytest.mark.parametrize("long_plays", [False, True])
def test_a_walk_keeps_its_board_valid(game, long_plays):
    case, index, _ = game
    weights, letters, found = -0.3 * np.arange(index.game.most_tiles + 1), index.game.letters, []
    for seed in range(4):
        sample = walk(index, seed, 100_000, weights, long_plays).sample
        squares = map(tuple, np.argwhere(sample >= 0).tolist())
        found.append(frozenset((square, letters[sample[square]]) for square in squares))
    assert any(found) == bool(case.rules.plays(EMPTY))
    assert not any(fault(case.rules, board) for board in found if board)


def test_a_growth_finds_the_smallest_boards(game):
    case, index, _ = game
    sizes = [len(play) for play in case.rules.plays(EMPTY)]
    logs = grow(index, 0, 6, 5, long_plays=True).logs
    assert np.isfinite(logs[1:]).any() == bool(sizes)
    if sizes:
        assert not np.isfinite(logs[1 : min(sizes)]).any()
        assert logs[min(sizes)] == pytest.approx(math.log(sizes.count(min(sizes))), abs=0.7)


@kernel
def _throw(dice, throws):
    for row in throws:
        row[0], row[1], row[2] = random_bits(dice), random_bits(dice), random_bits(dice)
    return 0


def test_the_dice_are_splitmix64_even_when_thrown_in_a_row():
    """A compiler that may assume that two sums in a row do not wrap gets some of these wrong."""
    throws, state, expected = np.zeros((100, 3), np.int64), 7, []
    _throw(Dice.new(state=state), throws)
    for _ in range(throws.size):
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        expected.append(bits ^ bits >> 31)
    assert throws.view(np.uint64).ravel().tolist() == expected
