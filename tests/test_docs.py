"""The manual's examples run, and it names every command, option, column and function."""

import ast
import inspect
import re
import shlex
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

import boardspace
from boardspace.cli.app import boardspace as group
from boardspace.game.gamefile import read_game

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def text(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.M | re.S)


def section(page, title):
    return re.search(rf"^## {title}\n(.*?)(?=^## |\Z)", text(page), re.M | re.S)[1]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One folder for all the examples, with the shipped list counted."""
    path = tmp_path_factory.mktemp("manual")
    boardspace.count_openings(output=path / "output")
    boardspace.solve_racks(output=path / "output")
    boardspace.enumerate_boards(1_000_000, 1_100_000, output=path / "output")
    (path / "boards.txt").write_text("15/15/15/15/15/15/15/7CAT5/15/15/15/15/15/15/15")
    boardspace.submit(path / "boards.txt", output=path / "output")
    return path


@pytest.fixture(autouse=True)
def _in_folder(_own_folder, folder, monkeypatch):
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page):
    """In a `console` block, what follows a command is part of what it prints."""
    for example in "".join(blocks(page, "console")).split("$ boardspace ")[1:]:
        command, *shown = example.splitlines()
        result = CliRunner().invoke(group, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, command
        assert set(filter(None, shown)) <= set(result.stdout.splitlines()), command
    for code in blocks(page, "python"):
        exec(code, {})
    for query in "".join(blocks(page, "sql")).split(";")[:-1]:
        assert len(boardspace.sql(query)) > 0
    for game in blocks(page, "toml"):
        Path("game.toml").write_text(game, "utf-8")
        assert read_game(Path("game.toml")).letters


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


def test_tables_and_their_columns_are_documented(tea):
    boardspace.estimate(effort=0.01, output="small", **tea.source)
    tables = boardspace.sql().to_pylist() + boardspace.sql(output="small").to_pylist()
    titles = set(re.findall(r"^## ([a-z]+)$", text("tables.md"), re.M))
    assert titles == {row["table"] for row in tables}
    for row in tables:
        cells = re.findall(r"^\| (`.*?) \|", section("tables.md", row["table"]), re.M)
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
