"""The second process that compiles kernels ahead of the first."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import boardspace
from boardspace.counting.two_plays import tally_replies
from boardspace.counting.two_plays.rehearse_tally import rehearse_tally
from boardspace.engine.generator import generator
from boardspace.play.equity import open_leaves
from boardspace.play.equity.self_play import Bot, GameTable, turns_at
from boardspace.runtime.disk.cache import cache_folder
from boardspace.runtime.kernels import rehearsal
from boardspace.runtime.kernels.kernel import _Arguments, kernel
from boardspace.runtime.kernels.rehearsal import begin_rehearsals, rehearsing
from boardspace.ui.site import warm_up

ENDLESS = """
import os, time
from pathlib import Path
from boardspace.runtime.disk.cache import cache_folder

def rehearse():
    (cache_folder() / "index").mkdir()
    (cache_folder() / "kernels" / "draft").write_text(str(cache_folder()))
    os.rename(cache_folder() / "kernels" / "draft", cache_folder() / "kernels" / "begun")
    time.sleep(600)
"""
KILLED = """
import endless, time
from boardspace.runtime.kernels import rehearsal
rehearsal.worker_count = lambda _: 2
with rehearsal.rehearsing(endless.rehearse):
    rehearsal.begin_rehearsals()
    time.sleep(600)
"""


@pytest.fixture
def endless(tmp_path, monkeypatch):
    (tmp_path / "endless.py").write_text(ENDLESS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(rehearsal, "worker_count", lambda workers: workers or 2)
    monkeypatch.setenv("BOARDSPACE_CACHE", str(tmp_path / "empty"))
    monkeypatch.delenv("BOARDSPACE_KERNELS", raising=False)
    yield __import__("endless").rehearse
    del sys.modules["endless"]


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def its_own_cache():
    wait_until((begun := cache_folder() / "kernels" / "begun").exists)
    return Path(begun.read_text())


def test_a_missing_kernel_starts_it_and_ctrl_c_leaves_only_kernels(endless):
    with pytest.raises(KeyboardInterrupt), rehearsing(endless):
        assert kernel(lambda number: number + 1)(1) == 2
        scratch = its_own_cache()
        assert scratch.exists()
        raise KeyboardInterrupt
    wait_until(lambda: not scratch.exists())
    assert [path.name for path in cache_folder().iterdir()] == ["kernels"]


def test_it_ends_when_the_first_process_is_killed(endless):
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", KILLED], env=env) as first:
        try:
            scratch = its_own_cache()
        finally:
            first.kill()
    wait_until(lambda: not scratch.exists())


def test_none_starts_with_nothing_to_compile_or_with_one_worker(endless, monkeypatch):
    started = []
    monkeypatch.setattr(rehearsal, "_start", started.append)
    with rehearsing(endless):
        pass
    with rehearsing(endless, workers=1):
        begin_rehearsals()
    assert started == []


def test_one_that_cannot_start_is_no_fault(endless, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    with rehearsing(endless):
        assert kernel(lambda number: number + 2)(1) == 3


def watch_kinds(monkeypatch, module, name):
    kinds, watched = set(), getattr(module, name)

    def watching(*values):
        kinds.add(tuple(_Arguments(values).kinds))
        return watched(*values)

    monkeypatch.setattr(module, name, watching)
    return kinds


def test_the_tally_is_rehearsed_with_the_types_of_a_real_count(monkeypatch, tmp_path):
    kinds = watch_kinds(monkeypatch, tally_replies, "_add_terms")
    rehearse_tally()
    assert len(kinds) == 1
    lexicon = boardspace.Lexicon.from_words(["AT", "TEA"], name="two")
    boardspace.count_openings(lexicon=lexicon, output=tmp_path, workers=1)
    assert len(kinds) == 1


def test_the_sites_rehearsal_gets_as_far_as_listing_replies(monkeypatch):
    answers, list_replies = [], warm_up.list_replies
    monkeypatch.setattr(warm_up, "list_replies", lambda *ask: answers.append(list_replies(*ask)))
    warm_up._rehearse_boards()
    assert answers[0]["replies"]


def test_the_search_is_rehearsed_with_the_types_that_learning_gives_it(monkeypatch, tea):
    kinds = watch_kinds(monkeypatch, generator, "search_boards")
    open_leaves._rehearse_search()
    assert len(kinds) == 1
    index = boardspace.open_index(**tea.source)
    Bot(index, None).choose(*turns_at([GameTable(index.game, 0)]))
    assert len(kinds) == 1
