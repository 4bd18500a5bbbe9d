import csv
import gzip
import json
from collections import defaultdict

import pytest

import boardspace


@pytest.fixture(scope="module")
def index(enable):
    return boardspace.open_index(enable, "scrabble")


def lines_by_position(table):
    lines = defaultdict(list)
    for row in table.to_pylist():
        lines[row["position"]].append(f"{row['square']} {row['word']} {row['score']}")
    return lines


def test_every_play_in_every_position(positions, reference, index):
    expected = defaultdict(list)
    with gzip.open(reference / "position_plays.tsv.gz", "rt") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            expected[int(row["id"])].append(f"{row['square']} {row['word']} {row['score']}")
    cgps = [position["cgp"] for position in positions]
    found = lines_by_position(boardspace.solve_positions(cgps, lexicon=index))
    best = lines_by_position(boardspace.solve_positions(cgps, best=True, lexicon=index))
    for i, position in enumerate(positions):
        assert sorted(found[i]) == sorted(expected[position["id"]]), position["cgp"]
        assert sorted(best[i]) == sorted(
            f"{p} {position['best_score']}" for p in position["best_plays"]
        )
        single = boardspace.solve(board=position["cgp"], lexicon=index).plays
        assert sorted(f"{p.square} {p.word}" for p in single) == sorted(position["best_plays"])


def test_racks(reference, index, output):
    summary = boardspace.solve_racks(lexicon=index, output=output)
    source = {"lexicon": "enable", "game": "scrabble", "output": output}
    expected = json.loads((reference / "enable.json").read_text())["racks"]
    query = """SELECT count(*) AS racks, sum(draws) AS draws, sum(best_score) AS best_score_sum,
        count(*) FILTER (best_score = 0) AS racks_scoring_0, max(best_score) AS best_score,
        arg_max(rack, best_score) AS best_rack,
        round(sum(draws * bingo::INT) / sum(draws), 7) AS bingo_probability FROM racks"""
    assert boardspace.sql(query, **source).to_pylist() == [expected]
    assert round(summary.bingo_probability, 7) == expected["bingo_probability"]

    with (reference / "enable_racks.csv").open() as file:
        scores = {"".join(sorted(r["rack"])): int(r["best_score"]) for r in csv.DictReader(file)}
    table = boardspace.sql(f"FROM racks WHERE rack IN {tuple(scores)}", **source)
    assert {row["rack"]: row["best_score"] for row in table.to_pylist()} == scores
    empty = boardspace.make_board(lexicon=index)
    best = boardspace.solve_positions([(empty, rack) for rack in scores], best=True, lexicon=index)
    found = {row["position"]: row["score"] for row in best.to_pylist()}
    assert [found.get(i, 0) for i in range(len(scores))] == list(scores.values())


def test_headrace(enable):
    plays = boardspace.solve(
        "ERCAEHD", after="8D RADIALE", lexicon=enable, game="words-with-friends"
    ).plays
    assert {(play.word, play.score) for play in plays} == {("HEADRACE", 63)}
