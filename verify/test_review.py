"""Real game records, reviewed with another engine's leaves, agree with `solve`."""

import json

import boardspace


def test_real_games_are_judged_as_solve_ranks_their_moves(reference, enable):
    folder, index = reference.parent / "samples" / "engines", boardspace.open_index(enable)
    expected = json.loads((folder / "expected.json").read_text("utf-8"))["gcg"]
    english = {n: right for n, right in expected.items() if right["game"] == "scrabble"}
    source = {"leaves": folder / "ECWL.klv2", "lexicon": index}
    rows = boardspace.review([folder / name for name in english], **source).to_pylist()
    for name, right in english.items():
        turns = sum(right["kinds"].get(kind, 0) for kind in ("play", "exchange", "pass"))
        found = sum(row["file"] == str(folder / name) for row in rows)
        assert found == turns or (not found and right.get("may_be_refused")), name

    judged = [row for row in rows if row["best_word"]]
    assert len(judged) > len(rows) / 2
    for row in judged:
        moves = boardspace.solve(board=row["file"], turn=row["turn"], all=True, **source).plays
        best = row["best_square"], row["best_word"], row["best_score"], row["best_equity"]
        assert best == (*moves[0][:3], moves[0].equity) if moves else best[1] == "-", row
        for move in moves:
            if move[:3] == (row["square"], row["word"], row["score"]):
                assert row["equity"] == move.equity, row
                assert row["equity_lost"] == round(moves[0].equity - move.equity, 3), row
