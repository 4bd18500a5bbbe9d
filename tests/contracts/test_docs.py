"""The manual's examples run, and it names every command, option, column and function."""

import ast
import inspect
import re
import shutil
import textwrap
from dataclasses import dataclass
from typing import NamedTuple

import pytest

import boardspace
from boardspace.ui.cli.main import boardspace as group
from tests.support.manual import PAGES, ROOT, examples, text


def section(page, title):
    return re.search(rf"^## {title}\n(.*?)(?=^## |\Z)", text(page), re.M | re.S)[1]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One folder for all the examples, with the shipped list counted."""
    path = tmp_path_factory.mktemp("manual")
    shutil.copytree(ROOT / "data/results", path / "data/results")
    boardspace.count_openings(output=path / "output")
    boardspace.enumerate_boards(1_000_000, 1_100_000, output=path / "output")
    (path / "boards.txt").write_text("15/15/15/15/15/15/15/7CAT5/15/15/15/15/15/15/15")
    boardspace.submit(path / "boards.txt", output=path / "output")
    return path


@pytest.fixture(scope="module")
def short_list(folder):
    """A part of the shipped list, with its replies counted, in a folder of its own."""
    named = set(re.findall(r"\b[A-Z]{2,}\b", "".join(map(text, PAGES))))
    words = boardspace.sql("SELECT word FROM words", output=folder / "output")["word"].to_pylist()
    (path := folder / "short" / "short.txt").parent.mkdir()
    path.write_text("\n".join(sorted({*words[::200], *named.intersection(words)})))
    boardspace.count_replies(scores=True, lexicon=path, output=path.parent / "output")
    return path


@pytest.fixture(autouse=True)
def _in_folder(_own_folder, folder, monkeypatch):
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page):
    for example in examples(page):
        if not (example.needs_replies or example.needs_racks):
            example.run()


def test_the_examples_that_count_replies_run_on_a_short_list(short_list, monkeypatch):
    """`make test-docs` runs them on the shipped list, and checks their figures."""
    monkeypatch.chdir(short_list.parent)
    monkeypatch.setenv("BOARDSPACE_LEXICON", str(short_list))
    for example in examples(*PAGES):
        if example.needs_replies:
            example.run(check_figures=False)


def test_the_examples_that_solve_every_rack_run_on_a_small_game(tea, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BOARDSPACE_LEXICON", str(tea.lexicon))
    monkeypatch.setenv("BOARDSPACE_GAME", str(tea.game))
    boardspace.solve_racks()
    for example in examples(*PAGES):
        if example.needs_racks:
            example.run(check_figures=False)


@pytest.mark.parametrize("page", PAGES)
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [title.lower().replace(" ", "-") for title in titles]


@pytest.mark.parametrize("name", group.commands)
def test_commands_and_their_options_are_documented(name):
    command, own = group.commands[name], section("commands.md", name)
    flags = {flag for option in command.params for flag in option.opts if flag.startswith("--")}
    shared = set(re.findall(r"--[a-z][a-z-]*", section("commands.md", "Shared options")))
    assert flags - shared <= set(re.findall(r"--[a-z][a-z-]*", own)) <= flags
    assert f"boardspace {name}" in command.help


def test_tables_and_their_columns_are_documented(tea, short_list):
    boardspace.estimate(effort=0.01, output="small", **tea.source)
    boardspace.count_sequences(output="small", **tea.source)
    boardspace.solve_racks(output="small", **tea.source)
    boardspace.count(tiles=2, output="small", **tea.source)
    outputs = "output", "small", short_list.parent / "output"
    listed = [row for output in outputs for row in boardspace.sql(output=output).to_pylist()]
    tables = [row for row in listed if "(" not in row["table"]]  # no function
    titles = set(re.findall(r"^## ([a-z_]+)$", text("tables.md"), re.M))
    assert titles | {"all_boards", "all_sequences"} == {row["table"] for row in tables}
    for row in tables:
        page = "tables.md" if row["table"] in titles else "sql.md"
        columns = section(page, row["table"]).partition("\n### ")[0]
        cells = re.findall(r"^\| (`.*?) \|", columns, re.M)
        documented = set(re.findall(r"`(\w+)`", " ".join(cells))) - {"definition"}
        assert documented == set(row["columns"].split(", "))


def test_the_api_is_documented():
    documented = set(re.findall(r"^\| `(\w+)[`(]", text("api.md"), re.M))
    assert documented - {"lexicon", "game", "output", "workers", "scheduler"} == set(
        boardspace.__all__
    )
    assert [name for name in boardspace.__all__ if not docstring(getattr(boardspace, name))] == []


def docstring(thing):
    """The one in its source. Python makes up a `__doc__` for a dataclass or a NamedTuple."""
    return ast.get_docstring(ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0])


def test_a_made_up_docstring_does_not_count():
    @dataclass
    class BareClass:
        field: int

    class BareTuple(NamedTuple):
        field: int

    class Described(BareTuple):
        """Said."""

    assert BareClass.__doc__ and BareTuple.__doc__
    assert list(map(docstring, [BareClass, BareTuple, Described])) == [None, None, "Said."]
