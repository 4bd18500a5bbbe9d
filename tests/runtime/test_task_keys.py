"""The key of a kept task, or of an index part, covers the code that can change it, and no other."""

import sys
from pathlib import Path

import pytest

import boardspace
from boardspace.counting.estimate import trial
from boardspace.counting.estimate.trial import Trial, run_trial
from boardspace.counting.three_plays.hub_tables import HubTables
from boardspace.counting.three_plays.hubs import count_task
from boardspace.counting.three_plays.plan_tasks import plan_tasks
from boardspace.runtime.disk import cache
from boardspace.runtime.disk.loaded_source import PACKAGE, source_of
from boardspace.runtime.tasks import kept_tasks

TASKS = [count_task.__module__, run_trial.__module__]
PARTS = [f"boardspace.engine.index.{name}" for name in ("trie", "hooks", "bingo_filter")]
PARTS += ["boardspace.counting.replies.word_sets", "boardspace.counting.replies.numbering"]
SILENT = {"runtime.notices", "runtime.tasks.progress", "runtime.tasks.cluster"}
SILENT |= {"runtime.kernels.rehearsal"}
NEW_CODE = b"\nMESSAGE = 'reworded'\n"


@pytest.fixture
def edit(monkeypatch):
    """Change a module's source, as a later process would find it."""

    def forget():
        for function in cache.code_digest, cache._read_module, kept_tasks.logic_digest:
            function.cache_clear()

    def change(module, rewrite):
        def edited(name):
            return rewrite(source_of(name)) if name == f"boardspace.{module}" else source_of(name)

        for reader in cache, kept_tasks:
            monkeypatch.setattr(reader, "source_of", edited)
        forget()

    yield change
    forget()


def task_keys():
    return [kept_tasks.logic_digest(module) for module in TASKS]


def keys():
    return task_keys() + [cache.code_digest(module) for module in PARTS]


@pytest.mark.parametrize("module", TASKS + PARTS)
def test_no_key_covers_a_reader_or_the_run_writer(module):
    behind = cache.modules_behind(module)
    assert [name for name in behind if ".formats." in name or name.endswith("run_writer")] == []


@pytest.mark.parametrize(
    "module", ["formats.wordlist.headers", "formats.game_file", *sorted(SILENT)]
)
def test_code_that_decides_no_result_changes_no_key(edit, module):
    before = keys()
    edit(module, lambda source: source + NEW_CODE)
    assert keys() == before


@pytest.mark.parametrize("module", ["game.game", "engine.index.index", "runtime.kernels.kernel"])
def test_code_that_all_run_changes_every_key(edit, module):
    before = keys()
    edit(module, lambda source: source + NEW_CODE)
    assert not set(keys()) & set(before)


def test_a_kept_task_outlives_a_comment_and_a_docstring_in_its_own_code(edit):
    before = task_keys()
    edit("game.game", lambda source: b"# A note.\n" + source.replace(b'    """', b'    """So. ', 1))
    assert task_keys() == before


def modules_run_by(work):
    files = set()
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        work()
    finally:
        sys.setprofile(None)
    own = (file for file in map(Path, files) if file.is_relative_to(PACKAGE))
    paths = (file.relative_to(PACKAGE.parent) for file in own)
    names = {".".join(path.with_suffix("").parts) for path in paths if path.stem != "__init__"}
    return names - {f"boardspace.{name}" for name in SILENT}


def test_a_key_covers_every_module_that_its_task_is_seen_to_run(tea, monkeypatch):
    monkeypatch.setattr(trial, "stoppable", lambda work, stop: work())
    index = boardspace.open_index(**tea.source)
    hubs = plan_tasks(HubTables(index))
    trials = [Trial("growth", 0, (8, 5)), Trial("playouts", 0, (4, 4))]
    for function, shared, tasks in (count_task, HubTables(index), hubs), (run_trial, index, trials):
        ran = modules_run_by(lambda: [function(shared, task) for task in tasks])  # noqa: B023
        assert len(ran) > 10
        assert ran <= set(cache.modules_behind(function.__module__))
