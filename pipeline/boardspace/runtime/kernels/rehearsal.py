"""Rehearsals: a second process that compiles kernels before this one comes to need them.

It runs a function on toy data, and leaves nothing but the kernels that it saved. Each is compiled
under a file lock, so the two share the work; and if a rehearsal fails, only time is lost.
"""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from boardspace.runtime.disk.cache import cache_folder
from boardspace.runtime.tasks.run_tasks import worker_count

_waiting: dict[ExitStack, Callable[[], object]] = {}
_lock = threading.Lock()


@contextmanager
def rehearsing(function: Callable[[], object], workers: int | None = None) -> Iterator[None]:
    """If a kernel must be compiled in this block, another process calls a module's function.

    That process ends with the block, or with this one. With one worker or one core, there is none.
    """
    with ExitStack() as endings:
        try:
            if min(worker_count(workers), worker_count(None)) > 1:
                _waiting[endings] = function
            yield
        finally:
            with _lock:
                _waiting.pop(endings, None)


def begin_rehearsals() -> None:
    """The loader calls this when it finds a kernel missing."""
    with _lock:
        while _waiting and sys.executable and not hasattr(sys, "frozen"):
            endings, function = _waiting.popitem()
            with suppress(OSError):
                scratch = TemporaryDirectory(prefix="boardspace-", ignore_cleanup_errors=True)
                process = _start(function, endings.enter_context(scratch))
                endings.enter_context(process)  # it closes the pipe, and then waits


def _start(function: Callable[[], object], scratch: str) -> subprocess.Popen[bytes]:
    kernels, path = cache_folder().absolute() / "kernels", os.pathsep.join(map(str, sys.path))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, function.__module__, function.__name__, kernels],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": path, "BOARDSPACE_CACHE": scratch},
        start_new_session=True,  # out of Ctrl-C's reach, so that it can clear up
    )


def _rehearse(module: str, name: str, kernels: str) -> None:
    """In the second process, with a cache of its own for all but kernels."""
    scratch = os.environ["BOARDSPACE_CACHE"]

    def leave() -> None:
        shutil.rmtree(scratch, ignore_errors=True)  # in case the first process was killed
        os._exit(0)

    def leave_when_the_pipe_closes() -> None:
        sys.stdin.read()
        leave()

    threading.Thread(target=leave_when_the_pipe_closes, daemon=True).start()
    try:
        Path(kernels).mkdir(parents=True, exist_ok=True)
        Path(scratch, "kernels").symlink_to(kernels, target_is_directory=True)
        getattr(import_module(module), name)()
    finally:
        leave()


if __name__ == "__main__":
    _rehearse(*sys.argv[1:])
