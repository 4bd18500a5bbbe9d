"""`--scheduler`, on real Dask processes that listen on the loopback address only."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import distributed
import pytest

import boardspace
from boardspace import BoardspaceError
from boardspace.boards.store.store import CHUNK
from boardspace.runtime.disk.loaded_source import PACKAGE
from tests.support.cases import new_cache
from tests.support.commands import COMMAND, wait_for
from tests.support.ctrl_c import heed_ctrl_c
from tests.support.stores import assert_holds_exactly, chunks, use_many_words

pytestmark = pytest.mark.slow

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *arguments, **environment):
        home = new_cache(self.folder / f"machine-{len(self.processes)}")
        environment |= {"BOARDSPACE_CACHE": str(home), "DASK_TEMPORARY_DIRECTORY": str(home)}
        command = [sys.executable, "-m", *arguments]
        self.processes.append(subprocess.Popen(command, cwd=home, env=os.environ | environment))
        return self.processes[-1]

    def start_scheduler(self, **environment):
        note = self.folder / f"scheduler-{len(self.processes)}.json"
        options = ["--port", "0", "--scheduler-file", note]
        self.scheduler = self.start("dask", "scheduler", *LOCAL, *options, **environment)
        wait_for(lambda: note.exists() and note.read_text().endswith("}"))
        self.address = json.loads(note.read_text())["address"]

    def start_worker(self, **environment):
        options = ["--no-nanny", "--nthreads", "1"]
        return self.start("dask", "worker", self.address, *LOCAL, *options, **environment)


@pytest.fixture
def cluster(tmp_path, tea):
    """A scheduler. Each worker has a cache of its own, with compiled kernels and no index."""
    boardspace.check(boardspace.show(500, **tea.source)[0].board.cgp, **tea.source)
    cluster = Cluster(tmp_path)
    try:
        cluster.start_scheduler()
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


def test_a_killed_worker_loses_nothing(cluster, monkeypatch):
    use_many_words(monkeypatch)
    first, stop = CHUNK - 9, 4 * CHUNK + 9
    doomed = cluster.start_worker()
    options = ["--from", str(first), "--to", str(stop), "--scheduler", cluster.address]
    cluster.processes.append(client := subprocess.Popen([*COMMAND, "enumerate", *options]))
    wait_for(lambda: chunks() or client.poll() is not None)
    doomed.kill()
    assert len(chunks()) < 5
    cluster.start_worker()
    assert client.wait(timeout=200) == 0
    assert_holds_exactly(first, stop)


def test_a_cluster_gives_the_same_results(cluster, tea):
    cluster.start_worker()
    boards = [found.board.cgp for found in boardspace.show(range(600), **tea.source)]
    boards = [*boards, "5/5/5/5/5", "5/T4/EAT2/A4/SEA2", *boards]
    remote = {"scheduler": cluster.address, **tea.source}
    assert boardspace.check(boards, **remote) == boardspace.check(boards, **tea.source)
    boardspace.enumerate_boards(**remote)
    boardspace.enumerate_boards(output="here", **tea.source)
    assert chunks()[0].read_bytes() == chunks("here")[0].read_bytes()


def test_a_cluster_gives_the_same_estimate(cluster, tea):
    here = boardspace.estimate(effort=0.01, output="here", **tea.source)
    cluster.start_worker()
    there = boardspace.estimate(effort=0.01, scheduler=cluster.address, **tea.source)
    assert there.estimates == here.estimates


def test_a_cluster_counts_the_same_sequences(cluster, tea):
    here = [boardspace.count_sequences(opening=play, **tea.source) for play in (None, "3B TEA")]
    cluster.start_worker()
    remote = {"scheduler": cluster.address, "output": "there", **tea.source}
    assert [boardspace.count_sequences(opening=play, **remote) for play in (None, "3B TEA")] == here


def test_a_cluster_counts_the_same_boards_by_tiles(cluster, tea):
    here = boardspace.count(tiles=5, output="here", **tea.source)
    cluster.start_worker()
    assert boardspace.count(tiles=5, scheduler=cluster.address, **tea.source) == here


def test_a_worker_of_another_version_is_refused(cluster, tea, cli):
    shutil.copytree(PACKAGE, "other/boardspace")
    with Path("other/boardspace/counting/replies/numbering.py").open("a") as source:
        source.write("# another release\n")
    cluster.start_worker(PYTHONPATH=str(Path("other").resolve()))
    options = [*tea.options, "--scheduler", cluster.address]
    assert "another version" in cli("check", "-", *options, input="5/5/2AT1/5/5", status=2).stderr


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_scheduler_that_dies_gets_a_message(cluster, tea, ending):
    command = [*COMMAND, "enumerate", *tea.options, "--scheduler", cluster.address]
    cluster.processes.append(client := subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
    with distributed.Client(cluster.address, set_as_default=False) as watcher:
        wait_for(lambda: watcher.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))
    cluster.scheduler.send_signal(ending)
    messages = client.communicate(timeout=60)[1]
    assert client.returncode == 2, messages
    assert "Waiting for a worker" in messages
    assert "must stay up" in messages
    assert "Traceback" not in messages, messages


def test_a_scheduler_that_dies_as_a_result_is_fetched(cluster, tea):
    def die_when_asked(dask_scheduler):
        import os

        dask_scheduler.handlers["gather"] = lambda keys, **_: os._exit(1)

    cluster.start_worker()
    with distributed.Client(cluster.address, set_as_default=False) as watcher:
        watcher.run_on_scheduler(die_when_asked)
    command = [*COMMAND, "enumerate", *tea.options, "--scheduler", cluster.address]
    ended = subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=60)
    assert ended.returncode == 2, ended.stderr
    assert "must stay up" in ended.stderr
    assert "Traceback" not in ended.stderr, ended.stderr


def test_an_unreachable_scheduler(tea):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(BoardspaceError, match=f"Cannot reach a Dask scheduler at {address}"):
            boardspace.enumerate_boards(scheduler=address, **tea.source)
    assert not Path("output").exists()


def in_front(folder):
    """A PYTHONPATH that starts with this folder."""
    return os.pathsep.join(filter(None, [str(Path(folder).resolve()), os.getenv("PYTHONPATH")]))


def test_a_worker_with_another_dask_is_refused(cluster, tea):
    Path("sitecustomize.py").write_text("import distributed; distributed.__version__ = '2020.1'")
    remote = {"scheduler": cluster.address, **tea.source}
    cluster.start_worker(PYTHONPATH=in_front("."))
    for _ in "as it joins", "once it is there":
        with pytest.raises(BoardspaceError, match=r"worker at tcp.* has Dask 2020\.1, and this"):
            boardspace.enumerate_boards(**remote)


ERRAND = """
import pathlib, time
from boardspace.runtime.errors import BoardspaceError, argument
from boardspace.runtime.tasks.stopping import raise_if_stopped

def run(folder, task):
    if task == "refuse":
        raise BoardspaceError(argument("top", 3))
    if task == "go on":
        try:
            pathlib.Path(folder, "started").touch()
            while True:
                raise_if_stopped()
                time.sleep(0.01)
        finally:
            pathlib.Path(folder, "stopped").touch()
    return task
"""
CLIENT = """
import os, sys
from boardspace.runtime.errors import BoardspaceError, speaking_to
from boardspace.runtime.tasks.errand import run
from boardspace.runtime.tasks.run_tasks import run_tasks

def job(*tasks):
    try:
        return list(run_tasks(run, os.getcwd(), tasks, label="tasks", scheduler=sys.argv[1]))
    except (BoardspaceError, KeyboardInterrupt) as error:
        return repr(error)

print(job("fine"), job("refuse"))
with speaking_to("shell"):
    print(job("refuse"))
print(job("go on"), flush=True)
job("go on")
"""


def test_a_job_speaks_for_its_caller_and_leaves_nothing_however_it_ends(cluster):
    shutil.copytree(PACKAGE, "copy/boardspace")
    Path("copy/boardspace/runtime/tasks/errand.py").write_text(ERRAND)
    command, copy = [sys.executable, "-c", CLIENT], {"PYTHONPATH": in_front("copy")}
    said = subprocess.check_output([*command, cluster.address], env=os.environ | copy, timeout=60)
    assert b"with this version of boardspace" in said  # this scheduler has no errand
    cluster.start_scheduler(**copy)
    cluster.start_worker(**copy)
    client = subprocess.Popen(
        [*command, cluster.address],
        env=os.environ | copy,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c,
    )
    cluster.processes.append(client)
    for ending in signal.SIGINT, signal.SIGKILL:
        wait_for(Path("started").exists, 60)
        Path("started").unlink()
        client.send_signal(ending)
        wait_for(Path("stopped").exists, 30)
        Path("stopped").unlink()
    assert client.communicate()[0].splitlines() == [
        "['fine'] BoardspaceError('`top=3`')",
        "BoardspaceError('--top 3')",
        "KeyboardInterrupt()",
    ]
    with distributed.Client(cluster.address, set_as_default=False) as watcher:
        on_scheduler = watcher.run_on_scheduler(
            lambda dask_scheduler: [*dask_scheduler.plugins, *dask_scheduler.worker_plugins]
        )
        (on_worker,) = watcher.run(lambda dask_worker: list(dask_worker.plugins)).values()
    assert "boardspace" not in str(on_scheduler + on_worker)
