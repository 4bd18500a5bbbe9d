"""Other engines' game records replay to the boards and scores of a separate reader."""

import json
from collections import Counter

import pytest

import boardspace


@pytest.fixture(scope="module")
def folder(reference):
    return reference.parent / "samples" / "engines"


def game_file(path, game):
    lines = [f"{key} = {json.dumps(value)}" for key, value in game.items() if key != "tiles"]
    tiles = [f'"{t}" = {{ count = {n}, value = {v} }}' for t, (n, v) in game["tiles"].items()]
    path.write_text("\n".join([*lines, "[tiles]", *tiles]), "utf-8")
    return path


def test_records_replay_to_their_boards_and_scores(folder, enable, tmp_path):
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    games = {n: game_file(tmp_path / f"{n}.toml", game) for n, game in expected["games"].items()}
    assert set(expected["gcg"]) == {path.name for path in folder.glob("*.gcg")} != set()
    for name, right in expected["gcg"].items():
        index = boardspace.open_index(enable, games.get(right["game"], right["game"]))
        try:
            with boardspace.collect_notices() as notices:
                record = boardspace.read_gcg(folder / name, lexicon=index)
        except boardspace.BoardspaceError as error:
            assert right.get("may_be_refused") and ", line " in str(error), error
            continue
        assert (record.board.cgp, record.scores) == (right["board"], right["scores"]), name
        assert len(record.events) == right["events"], name
        assert Counter(event.kind for event in record.events) == right["kinds"], name
        harmless = ("names the lexicon", "#character-encoding")
        assert [n for n in notices if not any(words in n for words in harmless)] == []
