"""Plays on a board, against the slow generator and known cases."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

import boardspace
from boardspace.moves import generator
from tests.cases import cgp, label, random_game, written
from tests.slow import EMPTY, score

SAMPLES = list(map(json.loads, (Path(__file__).parent / "plays.jsonl").read_text().splitlines()))


def slow_rows(case, board, blanks, rack):
    """Every play of a rack, once for each choice of blank squares."""
    rules = replace(case.rules, blanks=99)  # the rack limits a play here, not the bag
    for play in rules.plays(board):
        square, run = rules.name(board, play)
        for size in range(rack.count("?") + 1 if board or square[0].isdigit() else 0):
            for chosen in map(dict, combinations(play, size)):
                used = Counter("?" if place in chosen else letter for place, letter in play)
                if not used - Counter(rack):
                    marked, letters = {*blanks, *chosen}, dict(board | play)
                    word = "".join(label(letters[place], place in marked) for place in run)
                    leave = written(sorted((Counter(rack) - used).elements()))
                    yield square, word, score(case.spec, board, play, marked), leave


@pytest.mark.parametrize("seed", range(40))
def test_all_and_best_match_the_slow_generator(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(generator, "_ROWS", 1 + seed)  # so that batches overflow
    case, rng = random_game(seed, tmp_path), random.Random(seed)
    index, board, positions, expected = boardspace.open_index(**case.source), EMPTY, [], []
    for _ in range(5):
        blanks = {place for place, _ in sorted(board) if rng.random() < 0.2}
        size = max(1, case.rules.rack_size - rng.choice([0, 0, 1, 2]))
        rack = rng.choices([*sorted(case.rules.counts), "?"], k=size)
        positions.append((cgp(case, board, blanks), written(rack)))
        expected.append(
            sorted(slow_rows(case, board, blanks, rack), key=lambda r: (-r[2], r[1], r[0]))
        )
        following = sorted(map(sorted, case.rules.plays(board)))
        board |= frozenset(rng.choice(following or [[]]))

    def batch(best):
        table = boardspace.solve_positions(positions, best=best, lexicon=index)
        return sorted(tuple(row.values()) for row in table.to_pylist())

    tops = [[row for row in rows if row[2] == rows[0][2]] for rows in expected]
    assert batch(False) == sorted((i, *row) for i, rows in enumerate(expected) for row in rows)
    assert batch(True) == sorted((i, *row) for i, rows in enumerate(tops) for row in rows)
    for (text, rack), rows, top in zip(positions, expected, tops, strict=True):
        for options, wanted in ({}, top), ({"all": True}, rows), ({"top": 3}, rows[:3]):
            found = boardspace.solve(rack, board=text, lexicon=index, **options).plays
            assert [play[:4] for play in found] == wanted


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["why"])
def test_cases_that_solvers_get_wrong(sample):
    Path("words.txt").write_text("\n".join(sample["words"]), "utf-8")
    options = {"after": sample["after"], "lexicon": "words.txt", "game": sample["game"]}
    plays = boardspace.solve(sample["rack"], board="empty", all=True, **options).plays
    assert set(sample["has"]) <= {f"{play.square} {play.word} {play.score}" for play in plays}
    assert not set(sample["lacks"]) & {f"{play.square} {play.word}" for play in plays}


def test_best_is_the_top_of_all_in_real_games():
    from benchmarks.games import positions

    index = boardspace.open_index()
    played = positions(index, 60)
    everything, best = (
        boardspace.solve_positions(played, best=best, lexicon=index) for best in (False, True)
    )
    tops = everything.group_by("position").aggregate([("score", "max")])
    tops = tops.rename_columns(["position", "score"])
    expected = everything.join(tops, ["position", "score"], join_type="left semi")
    assert len(best) >= 55
    assert sorted(map(str, best.to_pylist())) == sorted(map(str, expected.to_pylist()))
