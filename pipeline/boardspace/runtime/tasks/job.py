"""`Job`: the one way to run long work."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple, TypeVar

from boardspace.runtime.errors import BoardspaceError, argument
from boardspace.runtime.notices import announce, notice
from boardspace.runtime.tasks.kept_tasks import KeptTasks
from boardspace.runtime.tasks.progress import about
from boardspace.runtime.tasks.run_tasks import run_tasks, worker_count

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

WORTH_A_NOTICE = 10  # seconds of waiting
_LARGEST_CLUSTER = 1000  # threads


class Limit(NamedTuple):
    """The longest wait that a job accepts."""

    seconds: float
    name: str


DAY, WEEK = Limit(24 * 3600, "a day"), Limit(7 * 24 * 3600, "a week")


class Job:
    """Work that says how long it will take, shows its progress, and stops at Ctrl-C.

    Its tasks run on threads, or on the Dask cluster of a `scheduler`. With `kept`, it resumes.
    """

    def __init__(
        self,
        workers: int | None = None,
        scheduler: str | None = None,
        kept: KeptTasks | None = None,
    ) -> None:
        self.workers, self.scheduler, self.kept = worker_count(workers), scheduler, kept

    def expect(
        self,
        work: str,
        seconds: float,
        tasks: int = 1,
        *,
        limit: Limit | None = None,
        advice: str = "",
    ) -> bool:
        """Announce a long wait, and return whether it is one; or refuse a wait beyond the `limit`.

        `seconds` is the time of all the tasks on one thread. `work` starts the sentence, as in
        `Counting three plays`, and `advice` says what is quicker.
        """
        cores = worker_count(None)
        # A cluster's size is not known beforehand, so only what none could do is refused.
        threads = _LARGEST_CLUSTER if self.scheduler else min(self.workers, cores)
        shortest = seconds / min(threads, tasks or 1)
        wait = seconds if self.scheduler else shortest
        how_long = about(wait) + ", divided by the cluster's threads" * bool(self.scheduler)
        if limit and shortest > limit.seconds:
            sentences = [f"{work} would take {how_long}, and the limit is {limit.name}.", advice]
            if threads < min(cores, tasks):
                sentences.append(f"More {argument('workers')} would help too.")
            raise BoardspaceError(" ".join(filter(None, sentences)))
        if wait >= WORTH_A_NOTICE:
            sentences = [f"{work} will take {how_long}.", advice]
            if self.kept:
                sentences.append("Finished tasks are kept, so it can be stopped and resumed.")
            notice(" ".join(filter(None, sentences)))
        return wait >= WORTH_A_NOTICE

    def cluster_advice(self) -> str:
        """To end the `advice` of work that can use a cluster, and has none."""
        return "" if self.scheduler else f" A cluster can share it: see {argument('scheduler')}."

    def unfinished(
        self, function: Callable[[Any, Task], Any], tasks: Sequence[Task], noun: str = "tasks"
    ) -> list[Task]:
        """The tasks that are still to run. It says how many are not."""
        left = [task for task in tasks if not (self.kept and self.kept.read(function, task))]
        if done := len(tasks) - len(left):
            announce(f"{done:,} of the {len(tasks):,} {noun} are already done.")
        return left

    def results(
        self,
        function: Callable[[Shared, Task], Result],
        shared: Shared,
        tasks: Sequence[Task],
        label: str,
    ) -> list[Result]:
        """`function(shared, task)` for each task. `label` names them beside their progress.

        A cluster may run a task twice, so a task only returns its result, and stores nothing.
        """
        with self.running(function, shared, tasks, label) as results:
            return list(results)

    @contextmanager
    def running(
        self,
        function: Callable[[Shared, Task], Result],
        shared: Shared,
        tasks: Sequence[Task],
        label: str,
    ) -> Iterator[Iterator[Result]]:
        """As `results`, one at a time and in order. No task outlives the block."""
        found: list[Any] = [self.kept and self.kept.read(function, task) for task in tasks]
        left = [task for task, result in zip(tasks, found, strict=True) if not result]
        made = run_tasks(
            function, shared, left, label=label, workers=self.workers, scheduler=self.scheduler
        )
        with closing(made):
            yield self.kept.filling_in(function, tasks, found, made) if self.kept else made
