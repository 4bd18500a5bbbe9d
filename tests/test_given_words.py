"""Words from Python serve as a lexicon, and a run's index can be opened from its description."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

import boardspace
from boardspace import BoardspaceError, Lexicon
from boardspace.lexicon.index import reopen_index

GAME = Path(__file__).parent / "games" / "tea.toml"
WORDS = ["at", "ate", "eat", "tea"]


def described(lexicon, game=GAME):
    return json.loads(json.dumps(boardspace.open_index(lexicon, game).description()))


@pytest.mark.parametrize(
    "kind", [list, set, iter, dict.fromkeys, np.array, pa.array, lambda w: pa.chunked_array([w])]
)
def test_any_iterable_or_column_is_the_same_lexicon_as_a_file(kind):
    Path("w.txt").write_text("\n".join(WORDS))
    lexicon = Lexicon.from_words(kind(WORDS))
    assert lexicon == Lexicon.from_words(WORDS[::-1] * 2)
    assert described(lexicon)["inputs"] == described("w.txt")["inputs"]


def test_each_value_is_one_entry():
    words = ["Word", "cat", "dog", "eel", "ice cream", "a\nb", None, np.nan]
    with boardspace.collect_notices() as notices:
        index = boardspace.open_index(Lexicon.from_words(words, "pets", keep_capitals=True))
    assert len(index.lengths) == 4
    assert "pets: Skipped 2 missing" in notices[0] and "pets: Skipped 2 with" in notices[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [("cat", "list of words"), (pa.table({"w": WORDS}), "column"), ([], "no word"), ([1], "text")],
)
def test_what_is_not_words(words, cause):
    with pytest.raises(BoardspaceError, match=cause):
        Lexicon.from_words(words)


@pytest.mark.parametrize("name", ["", "..", "../a", "a/b", "a\\b", "_store", "a.", "NUL", "a" * 61])
def test_a_name_must_suit_a_folder(name):
    with pytest.raises(BoardspaceError, match="cannot name a folder"):
        Lexicon.from_words(WORDS, name=name)


def test_a_plain_list_points_to_from_words():
    with pytest.raises(BoardspaceError, match=r"Lexicon\.from_words"):
        boardspace.open_index(WORDS)


def test_a_run_of_given_words(own_cache):
    lexicon = pickle.loads(pickle.dumps(Lexicon.from_words(WORDS, name="v1.2 tea")))
    source = {"lexicon": lexicon, "game": GAME}
    boardspace.count_openings(**source)
    boardspace.enumerate_boards(0, 5, **source)
    for chosen in {}, source, {"lexicon": "v1.2 tea", "game": "tea"}:
        assert len(boardspace.sql("FROM words", **chosen)) == 4
    assert len(boardspace.sql("FROM boards")) == 5
    assert "are left out" not in boardspace.write_report().read_text("utf-8")
    with pytest.raises(BoardspaceError, match="other words"):
        boardspace.sql(lexicon=Lexicon.from_words(WORDS[1:], name="v1.2 tea"), game=GAME)

    made = json.loads(Path("output/v1.2 tea/tea/run.json").read_text())
    assert reopen_index(made).fingerprint == made["board_space"]
    shutil.rmtree(own_cache / "words")
    with pytest.raises(BoardspaceError, match="from_words"):
        reopen_index(made)
    assert "are left out" not in boardspace.write_report(**source).read_text("utf-8")


def test_reopening_uses_the_recorded_options_and_says_nothing():
    Path("w.txt").write_bytes("at Até\neat tea it's".encode("latin1"))
    made = described(Lexicon("w.txt", "latin1", True, "words"))
    with boardspace.collect_notices() as notices:
        assert len(reopen_index(made).lengths) == 4
    assert not notices


@pytest.mark.parametrize("keep_capitals", [False, True])
def test_reopening_a_run_without_options(keep_capitals):
    Path("w.txt").write_text("at\nAte\neat\ntea")
    made = described(Lexicon("w.txt", keep_capitals=keep_capitals))
    made["files"]["lexicon"] = {key: made["files"]["lexicon"][key] for key in ("path", "sha256")}
    assert reopen_index(made).fingerprint == made["board_space"]
    with pytest.raises(BoardspaceError, match="read in another way"):
        reopen_index(made | {"board_space": "0"})


def test_reopening_after_a_file_changes_or_moves():
    Path("w.txt").write_text("at\ntea")
    made = described("w.txt", game := Path(shutil.copy(GAME, "g.toml")))
    Path("w.txt").write_text("tea\nat\n")
    assert reopen_index(made).fingerprint == made["board_space"]
    game.write_text(game.read_text().replace("value = 1", "value = 9"))
    with pytest.raises(BoardspaceError, match=r"g\.toml has changed"):
        reopen_index(made)
    Path("w.txt").unlink()
    with pytest.raises(BoardspaceError, match=r"w\.txt, which has moved"):
        reopen_index(made)


def test_shipped_files_are_found_by_name():
    made = described("letterpress", "wordfeud")
    for file in made["files"].values():
        file["path"] = f"gone/{Path(file['path']).name}"
    assert reopen_index(made).description()["inputs"] == made["inputs"]
