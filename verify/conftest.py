"""Checks against reference answers that are kept outside the project, with ENABLE beside them."""

import json
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--reference", type=Path, help="the folder of reference answers")


@pytest.fixture(scope="session")
def reference(request):
    folder = request.config.getoption("--reference")
    if not folder or not folder.is_dir():
        pytest.exit(f"No reference answers in {folder}. Name their folder with REFERENCE=.", 2)
    return folder.resolve()


@pytest.fixture(scope="session")
def enable(reference):
    return reference.parent / "lexicons" / "enable.txt"


@pytest.fixture(scope="session")
def output(tmp_path_factory):
    return tmp_path_factory.mktemp("output")


@pytest.fixture(scope="session")
def positions(reference):
    return list(map(json.loads, (reference / "positions.jsonl").read_text().splitlines()))
