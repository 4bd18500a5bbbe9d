import json

import pytest

import boardspace
from tests.support.cases import SMALL_GAMES


def by_tiles(table):
    return {str(row["tiles"]): row["boards"] for row in table.to_pylist()}


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_small_games(name, reference):
    path = reference / "small" / f"{name}.json"
    expected = json.loads(path.read_text())
    index = boardspace.open_index(path.with_suffix(".txt"), path.with_suffix(".toml"))
    most = 10 if name.startswith("deep") else 99
    counts = {n: boards for n, boards in expected["boards_by_tiles"].items() if int(n) <= most}
    assert by_tiles(boardspace.count(tiles=most, lexicon=index)) == counts
    if totals := expected.get("totals"):
        assert boardspace.count(plays=len(totals), lexicon=index).to_pylist() == totals


def test_enable_up_to_seven_tiles(reference, enable, tmp_path):
    expected = json.loads((reference / "deeper.json").read_text())["enable"]
    table = boardspace.count(tiles=7, lexicon=enable, game="scrabble", output=tmp_path)
    assert table.select(["tiles", "boards", "sequences"]).to_pylist() == expected
