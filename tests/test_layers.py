"""Imports point one way, and in the form that the code hash can follow."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "pipeline" / "boardspace"
LAYERS = [
    "errors",
    "notices",
    "disk",
    "tasks",
    "kernels",
    "game",
    "tables",
    "lexicon",
    "positions",
    "moves",
    "openings",
    "replycount",
    "sequences",
    "equity",
    "solver",
    "boards",
    "counting",
    "estimation",
    "query",
    "report",
    "web",
    "cli",
]
MODULES = [p.relative_to(PACKAGE) for p in PACKAGE.rglob("*.py") if not p.name.startswith("__")]


@pytest.mark.parametrize("module", sorted(MODULES), ids=str)
def test_a_module_imports_only_from_below(module):
    layer = module.with_suffix("").parts[0]
    for node in ast.walk(ast.parse((PACKAGE / module).read_bytes())):
        if isinstance(node, ast.Import) and layer != "cli":
            assert not any(alias.name.startswith("boardspace") for alias in node.names)
        if isinstance(node, ast.ImportFrom) and (
            node.level or node.module.startswith("boardspace")
        ):
            parts = node.module.split(".")[1:]
            assert PACKAGE.joinpath(*parts).with_suffix(".py").is_file()
            assert LAYERS.index(parts[0]) <= LAYERS.index(layer)
