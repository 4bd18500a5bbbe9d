"""Three plays. The slow tests take over a CPU hour, and are run by `make verify-full`."""

import hashlib
import json

import pytest

import boardspace
from tests.support.published import published


@pytest.fixture
def expected(reference):
    return json.loads((reference / "three_plays.json").read_text())


def sequences(**options):
    table = boardspace.count_sequences(game="scrabble", **options)
    return [int(count) for count in table["sequences"].to_pylist()]


@pytest.mark.parametrize(
    "step", [400, 100, 20, *(pytest.param(step, marks=pytest.mark.slow) for step in (5, 2))]
)
def test_every_nth_word(step, expected, enable, tmp_path):
    (subset,) = (subset for subset in expected["subsets"] if subset["step"] == step)
    words = enable.read_text().split()[::step]
    assert len(words) == subset["words"]
    (tmp_path / "subset.txt").write_text("\n".join(words))
    assert sequences(lexicon=tmp_path / "subset.txt", output=tmp_path)[2] == subset["sequences"]


@pytest.mark.parametrize("number", range(4))
def test_the_boards_of_a_subset(number, reference, enable, tmp_path):
    subset = json.loads((reference / "deeper.json").read_text())["three_play_subsets"][number]
    words = enable.read_text().split()[:: subset.get("step")]
    words = [word for word in words if set(word) <= set(subset.get("letters", word))]
    lexicon = boardspace.Lexicon.from_words(words, name="subset")
    table = boardspace.count_sequences(lexicon=lexicon, game="scrabble", output=tmp_path)
    row = table.to_pylist()[2]
    assert len(words) == subset["words"]
    assert row == {"plays": 3} | {n: subset[n] for n in ("sequences", "boards", "new_boards")}


@pytest.mark.slow
def test_one_opening(expected, enable):
    audit = expected["enable_opening"]
    found = sequences(lexicon=enable, opening=audit["opening"])
    assert found == [1, audit["replies"], audit["sequences"]]


@pytest.mark.slow
def test_the_whole_list(expected, enable, request):
    """Its tasks are kept in pytest's cache, so that it too can be resumed."""
    output = request.config.cache.mkdir("three-plays")
    rows = boardspace.count_sequences(lexicon=enable, game="scrabble", output=output).to_pylist()
    digest = hashlib.sha256(str(rows[2]["sequences"]).encode()).hexdigest()
    assert digest == expected["enable_total_sha256"]
    assert rows == [{name: row[name] for name in rows[0]} for row in published("sequences")]
