"""`count_sequences`: the sequences and boards of up to three plays, exactly."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa

from boardspace.counting.replies.replies import read_opening, replies_to
from boardspace.counting.three_plays.blocks import CASES
from boardspace.counting.three_plays.hub_forecast import predict_seconds
from boardspace.counting.three_plays.hub_tables import HubTables
from boardspace.counting.three_plays.hubs import HubTask, count_task
from boardspace.counting.three_plays.plan_tasks import plan_tasks
from boardspace.counting.three_plays.two_runs import RunsTask, count_two_runs, runs_tasks
from boardspace.counting.two_plays.ladder import totals
from boardspace.counting.two_plays.placements import count_placements
from boardspace.engine.index.index import Index
from boardspace.engine.index.open_index import Source, open_index
from boardspace.engine.index.open_run import open_run
from boardspace.formats.game_file import GameLike
from boardspace.game.move import Move
from boardspace.runtime.notices import announce
from boardspace.runtime.tables.columns import table_of_counts
from boardspace.runtime.tables.parquet import read_table
from boardspace.runtime.tasks.job import WEEK, Job
from boardspace.runtime.tasks.kept_tasks import KeptTasks
from boardspace.runtime.tasks.run_tasks import worker_count

_MOST_WORKERS = 8  # by default; each has buffers of its own
_QUICKER = (
    "The time grows with the square of the words, and steeply with the scarce letters in a rack. "
    "It is quicker with a shorter list, a smaller rack or fewer blanks, or with `estimate`."
)


def count_sequences(
    *,
    opening: str | None = None,
    lexicon: Source = None,
    game: GameLike = None,
    output: str | Path = "output",
    workers: int | None = None,
    scheduler: str | None = None,
) -> pa.Table:
    """Count the `sequences`, `boards` and `new_boards` of one, two and three `plays`.

    They are written as the table `sequences`. Finished tasks are kept, and never run twice. With an
    `opening`, such as `8E FUZZ`, only the sequences that start with it are counted, and nothing is
    stored.
    """
    workers = min(worker_count(None), _MOST_WORKERS) if workers is None else workers
    index, job = open_index(lexicon, game), Job(workers, scheduler)
    index.game.require_board("have sequences to count")
    if opening is not None:
        return _under_one_opening(index, read_opening(index, opening), job)
    run = open_run(index, output)
    if run.is_up_to_date("sequences", __name__):
        run.refresh()
        announce("Up to date.")
        return read_table(run.path("sequences"))

    job.kept = KeptTasks(run.folder / "sequence-tasks", index.fingerprint, _kind)
    tables = HubTables(index)
    of_hubs, of_runs = plan_tasks(tables), runs_tasks(tables)
    _expect(tables, job, of_hubs, of_runs)
    run.refresh()  # a folder that cannot be written says so now
    one, two = totals(count_placements(index, workers))
    hubs = job.results(count_task, tables, of_hubs, "hubs")
    runs = job.results(count_two_runs, tables, of_runs, "boards of two runs")
    boards = _add_up([*hubs, *runs], "boards")
    table = _table(
        [one.sequences, two.sequences, _add_up(hubs, *CASES)],
        [one.boards, two.boards, boards],
        [one.new_boards, two.new_boards, boards - _add_up(runs, "old")],
    )
    with run.updating({"sequences": lambda: table}, __name__):
        announce(f"Wrote {run.path('sequences')}.")
    return table


def _under_one_opening(index: Index, opening: Move, job: Job) -> pa.Table:
    opening = Move(opening.square, opening.letters)  # a board does not record its blanks
    announce(f"Counting only the sequences that start with {opening.text(index.game)}.")
    tables = HubTables(index, opening)
    _expect(tables, job, tasks := plan_tasks(tables), [])
    with_its_transpose = _add_up(job.results(count_task, tables, tasks, "hubs"), *CASES)
    sequences = 1, replies_to(index, opening).num_rows, with_its_transpose // 2
    return _table(sequences, [None] * 3, [None] * 3)


def _kind(task: HubTask | RunsTask) -> str:
    return "hubs" if isinstance(task, HubTask) else "runs"


def _add_up(results: Iterable[dict[str, int]], *names: str) -> int:
    return sum(result[name] for result in results for name in names)


def _table(*columns: Sequence[int | None]) -> pa.Table:
    return table_of_counts(("plays", "sequences", "boards", "new_boards"), [[1, 2, 3], *columns])


def _expect(tables: HubTables, job: Job, of_hubs: list[HubTask], of_runs: list[RunsTask]) -> None:
    """Announce the wait for the tasks that are not finished."""
    index = tables.index
    of_hubs = job.unfinished(count_task, of_hubs, "tasks of hubs")
    of_runs = job.unfinished(count_two_runs, of_runs, "tasks of two runs")
    work = f"Counting three plays for {index.lexicon_name} and {index.game_name}"
    seconds = predict_seconds(tables, of_hubs, of_runs)
    job.expect(
        work,
        seconds,
        len(of_hubs) + len(of_runs),
        limit=WEEK,
        advice=_QUICKER + job.cluster_advice(),
    )
