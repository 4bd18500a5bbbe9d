"""Exporting a run as the published files."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import boardspace
from boardspace.runtime.tables.runs import find_runs
from publish.readme_chart import draw_readme_chart
from publish.result_files import export_run
from tests.support.stored_tables import store, store_by_tiles, store_estimates

ROWS = [
    {"tiles": 2, "boards": 12, "sequences": 12, "finished": 0, "games": 0},
    {"tiles": 3, "boards": 10**15 - 1, "sequences": 2**53 + 1, "finished": 1, "games": 2},
]
FOLDER = Path("results")


def export():
    (run,) = find_runs(Path("output"))
    return export_run(run, FOLDER)


def lines(table):
    return list(csv.DictReader((FOLDER / f"{table}.csv").read_text("utf-8").splitlines()))


def test_a_file_has_its_table_whole_and_says_how_it_was_made(tea):
    boardspace.count_openings(**tea.source)
    store_estimates(tea.source, "output", slope=1 / 3)
    store_by_tiles(tea.source, "output", ROWS[:1], whole=False)
    commands = {
        "ladder": "count-openings {}",
        "totals": "count-openings {}",
        "boards_by_tiles": "count {} --tiles 2",
        "estimates": "estimate {} --effort 10 --seed 7",
    }
    assert export() == list(commands)
    for table, command in commands.items():
        command = "boardspace " + command.format("--lexicon tea.txt --game tea.toml")
        made = {"command": command, "version": boardspace.__version__, "format": 1}
        stored = boardspace.sql(f"FROM {table}").to_pylist()
        read = duckdb.sql(f"FROM '{FOLDER / table}.csv'").to_arrow_table().to_pylist()
        assert read == [row | made for row in stored]


def test_a_whole_game_is_counted_with_no_limit(tea):
    store_by_tiles(tea.source, "output", ROWS)
    export()
    assert lines("boards_by_tiles")[0]["command"].endswith("--game tea.toml")


def test_a_shorter_count_does_not_replace_a_file(tea):
    for rows in ROWS, ROWS[:1]:
        store_by_tiles(tea.source, "output", rows, whole=False)
        export()
    assert len(lines("boards_by_tiles")) == 2


def test_a_long_count_reaches_every_reader_exactly(tea):
    store_by_tiles(tea.source, "output", ROWS, whole=False)
    export()
    path = FOLDER / "boards_by_tiles.csv"
    for frame in pd.read_csv(path), duckdb.sql(f"FROM '{path}'").df():
        assert frame["sequences"].tolist() == [12, 2**53 + 1]
        assert frame["sequences_text"][1] == "exactly 9,007,199,254,740,993"
        assert "boards_text" not in frame


def test_a_new_column_is_published(tea):
    store(tea.source, "output", sequences=pa.table({"plays": [1, 2], "new": [None, 2**60]}))
    export()
    assert [(line["new"], line["new_text"]) for line in lines("sequences")] == [
        ("", ""),
        (str(2**60), f"exactly {2**60:,}"),
    ]


def test_a_table_that_is_missing_or_damaged_costs_no_file(tea):
    FOLDER.mkdir()
    (FOLDER / "sequences.csv").write_text("kept")
    folder = boardspace.count_openings(**tea.source).folder
    assert export() == ["ladder", "totals"]
    before = {path: path.read_bytes() for path in FOLDER.iterdir()}
    assert before[FOLDER / "sequences.csv"] == b"kept"
    (folder / "totals.parquet").write_bytes(b"damaged")
    with pytest.raises(boardspace.BoardspaceError, match=r"totals\.parquet is damaged"):
        export()
    assert {path: path.read_bytes() for path in FOLDER.iterdir()} == before


def test_the_chart_is_drawn_from_the_files(tea):
    store_estimates(tea.source, "output", slope=15)
    export()
    assert draw_readme_chart(FOLDER) is None
    store_by_tiles(tea.source, "output", ROWS, whole=False)
    export()
    assert {"walk", "growth", "exact"} <= {
        *ElementTree.fromstring(draw_readme_chart(FOLDER)).itertext()
    }
