"""The published results can be read and made again, and the README says what they say."""

import re
from xml.etree import ElementTree

import duckdb
import pandas as pd
import pytest

from boardspace.counting.estimate.round_outward import round_powers
from boardspace.ui.report.whole_game import estimated_figures, headline
from publish.readme_chart import CHART, draw_readme_chart
from publish.result_files import TABLES
from tests.support.manual import ROOT, text
from tests.support.published import RESULTS, published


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


def estimated(name):
    """The figure, with its interval in the same power of ten."""
    row = headline(estimated_figures(published("estimates"))[name])
    figures = round_powers(row["log10"], row["log10_low"], row["log10_high"])
    power = figures[0].adjusted()
    middle, low, high = (f"{figure.scaleb(-power):f}" for figure in figures)
    return f"≈ {middle} × 10^{power}<br>({low} to {high} × 10^{power})"


def readme_cells():
    (one, two), most = published("totals"), published("boards_by_tiles")[-1]
    three = published("sequences")[2]
    return {
        "Boards after one play": f"{one['boards']:,}",
        "Boards after two plays": f"{two['boards']:,}",
        "Boards after three plays": f"{three['boards']:,}",
        "Sequences of three plays": f"{three['sequences']:,}",
        f"Boards of {most['tiles']} tiles": f"{most['boards']:,}",
        "Boards in all": estimated("total"),
        "Finished boards": estimated("finished"),
        "Games": estimated("games"),
    }


def test_the_readme_has_the_published_figures():
    readme = text("README.md").replace("**", "")
    table = readme.partition("| --- | ---: |\n")[2].partition("\n\n")[0]
    assert dict(re.findall(r"\| (.+?) \| (.+?) \|", table)) == readme_cells()
    total = headline(estimated_figures(published("estimates"))["total"])
    assert f"About 10^{total['log10']:.0f}, with the word list ENABLE" in readme


def test_the_readmes_chart_is_that_of_the_published_figures():
    """By its words and its points: the bytes differ between releases of Matplotlib."""

    def contents(svg):
        root = ElementTree.fromstring(svg)
        return " ".join(root.itertext()).split(), len(root.findall(".//{*}use"))

    assert contents(CHART.read_bytes()) == contents(draw_readme_chart(RESULTS))
    assert f'src="{CHART.relative_to(ROOT).as_posix()}"' in text("README.md")


def test_every_result_is_published():
    assert {path.stem for path in RESULTS.iterdir()} == set(TABLES)
