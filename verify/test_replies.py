"""The tables over all replies on ENABLE, against listing them."""

import json

import pytest

import boardspace


@pytest.fixture(scope="module")
def known(reference):
    return json.loads((reference / "replies.json").read_text())


@pytest.fixture(scope="module")
def rows(enable, output):
    boardspace.count_replies(lexicon=enable, output=output)
    return lambda query: boardspace.sql(query, lexicon=enable, output=output).to_pylist()


def test_reply_words(rows, known):
    found = {row["word"]: row["replies"] for row in rows("SELECT word, replies FROM reply_words")}
    assert {word: found[word] for word in known["reply_words"]} == known["reply_words"]
    sums = "SELECT sum(COLUMNS('replies$')) FROM "
    assert rows(sums + "reply_words") == rows(sums + "placements")


def test_best_replies_and_the_scores_of_all(rows, known, enable):
    index = boardspace.open_index(enable)
    best = {(row["word"], row["start_column"]): row for row in rows("FROM best_replies")}
    for expected in known["placements"]:
        row = best[expected["word"], expected["start_column"]]
        scores = boardspace.replies(f"{row['square']} {row['word']}", lexicon=index)["score"]
        listed = {"replies": len(scores), "score_sum": sum(scores.to_pylist())}
        assert {name: (row | listed)[name] for name in expected} == expected


def test_the_record(rows, known):
    found = rows(
        """SELECT score + reply_score AS total,
                  list(concat_ws(' ', square, word || ',', reply_square, reply_word) ORDER BY word)
           FROM best_replies JOIN openings USING (word) WHERE blanks_needed = 0
           GROUP BY total ORDER BY total DESC LIMIT 1"""
    )
    record = known["best_two_plays_if_the_opening_needs_no_blank"]
    assert list(found[0].values()) == [record["score"], record["plays"]]
