"""The published results that are cheap to count are counted afresh."""

import hashlib
import json

import pytest

import boardspace
from tests.support.published import published


def own_columns(rows):
    """Without those that the export adds."""
    added = "command", "version", "format", "_text"
    return [{name: cell for name, cell in row.items() if not name.endswith(added)} for row in rows]


@pytest.fixture(scope="module")
def source(enable, tmp_path_factory):
    return {"lexicon": enable, "game": "scrabble", "output": tmp_path_factory.mktemp("results")}


@pytest.mark.parametrize("table", ["ladder", "totals"])
def test_two_plays(table, source):
    boardspace.count_openings(**source)
    assert own_columns(published(table)) == boardspace.sql(f"FROM {table}", **source).to_pylist()


def test_boards_of_up_to_seven_tiles(source):
    rows = [row for row in own_columns(published("boards_by_tiles")) if row["tiles"] <= 7]
    assert rows == boardspace.count(tiles=7, **source).to_pylist()


def test_three_plays(reference):
    """Too dear to count here, so the last row is held to the independent counter's."""
    *first, three = own_columns(published("sequences"))
    assert first == [{name: row[name] for name in three} for row in published("totals")]
    expected = json.loads((reference / "three_plays.json").read_text())
    digest = hashlib.sha256(str(three["sequences"]).encode()).hexdigest()
    assert digest == expected["enable_total_sha256"]
