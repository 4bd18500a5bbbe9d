"""The published results can be read and made again, and the README says what they say."""

import re

import duckdb
import pandas as pd
import pytest

from tests.support.manual import ROOT, text
from tests.support.published import RESULTS, published

TABLES = sorted(path.stem for path in RESULTS.glob("*.csv"))


@pytest.mark.parametrize("table", TABLES)
def test_duckdb_and_pandas_read_a_file_with_no_options(table):
    path, rows = RESULTS / f"{table}.csv", published(table)
    assert duckdb.read_csv(str(path)).to_arrow_table().to_pylist() == rows
    frame = pd.read_csv(path)
    for name in rows[0]:
        cells = [row[name] for row in rows if row[name] is not None]
        is_count = all(isinstance(cell, int) for cell in cells)
        assert frame[name].dropna().tolist() == (cells if is_count else pytest.approx(cells))


@pytest.mark.parametrize("table", TABLES)
def test_the_make_target_runs_the_command_that_a_file_records(table):
    ((command, version, format),) = {
        (row["command"], row["version"], row["format"]) for row in published(table)
    }
    assert re.fullmatch(r"\d+\.\d+\.\d+", version) and format == 1
    recipe = re.search(r"^results:.*\n((?:\t.*\n)+)", (ROOT / "Makefile").read_text(), re.M)[1]
    recipe = recipe.replace("$(RUN)", "boardspace").replace(" $(ARGS)", "")
    assert f"\t{command}\n" in recipe.replace("$(PUBLISHED)", "--lexicon enable --game scrabble")


def test_the_readme_has_the_published_figures():
    cells = dict(re.findall(r"^\| (.+?) \| (.+?) \|", text("README.md").replace("**", ""), re.M))
    one, two = published("totals")
    assert cells["Boards after one play"] == f"{one['boards']:,}"
    assert cells["Boards after two plays"] == f"{two['boards']:,}"
    assert cells["Sequences of three plays"] == f"{published('sequences')[2]['sequences']:,}"
