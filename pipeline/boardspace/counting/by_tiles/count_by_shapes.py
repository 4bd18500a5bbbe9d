"""The boards of each size from the empty board, as a job whose tasks are shares of the shapes."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from boardspace.counting.by_tiles.layings import plan_layings
from boardspace.counting.by_tiles.polyominoes import polyominoes
from boardspace.counting.by_tiles.run_words import RunFinder
from boardspace.counting.by_tiles.shape_tasks import ShapeTask, count_shapes, count_task
from boardspace.counting.tile_rows import TileRow
from boardspace.engine.index.index import Index
from boardspace.game.game import Game
from boardspace.runtime.tasks.job import WEEK, Job
from boardspace.runtime.tasks.kept_tasks import KeptTasks
from boardspace.runtime.tasks.progress import working_seconds

_MOST_TILES = 11  # 64 bits hold the flags of any such shape, and the letters of all but one square
_ONE_TASK = 6  # tiles; each more has about 4 times the shapes
_SAMPLED_SHAPES, _ONE_SHAPE_IN = 32, 50  # of each size, at most


def most_by_shapes(game: Game) -> int:
    """Tiles. The fillings of one shape must be sure to fit 64 bits too."""
    return max(n for n in range(_MOST_TILES + 1) if len(game.letters) ** n < 2**63)


def rows_by_shapes(index: Index, most: int, job: Job, folder: Path) -> Iterator[TileRow]:
    """A row for each size that has a board. Finished tasks are kept under the `folder`."""
    finder, sizes = RunFinder(index), {tiles: _tasks(tiles) for tiles in range(2, most + 1)}
    job.kept = KeptTasks(folder / "shape-tasks", index.fingerprint, lambda t: f"{t.tiles}-tiles")
    left = job.unfinished(count_task, [task for tasks in sizes.values() for task in tasks])
    for tiles, tasks in sizes.items():
        if left and tiles == left[0].tiles:  # the rows that are done need not wait for a forecast
            _expect(finder, left, job)
        results = job.results(count_task, finder, tasks, f"shapes of {tiles} tiles")
        if boards := sum(result["boards"] for result in results):
            yield TileRow(tiles, boards, sum(result["sequences"] for result in results))


def _expect(finder: RunFinder, tasks: list[ShapeTask], job: Job) -> None:
    index, by_size = finder.index, groupby(tasks, lambda task: task.tiles)
    job.expect(
        f"Counting the boards of up to {tasks[-1].tiles} tiles "
        f"for {index.lexicon_name} and {index.game_name}",
        sum(_predict_seconds(finder, list(alike)) for _, alike in by_size),
        len(tasks),
        limit=WEEK,
        advice="Each tile fewer is about ten times as quick." + job.cluster_advice(),
    )


def _tasks(tiles: int) -> list[ShapeTask]:
    shares = 4 ** max(tiles - _ONE_TASK, 0)
    return [ShapeTask(tiles, share, shares) for share in range(shares)]


def _predict_seconds(finder: RunFinder, tasks: Sequence[ShapeTask]) -> float:
    """Of tasks of one size, on one worker, from shapes that are spread evenly among them all."""
    shapes = polyominoes(tasks[0].tiles)
    step = max(len(shapes) // _SAMPLED_SHAPES, _ONE_SHAPE_IN)
    sample = shapes[step // 2 :: step]
    for shape in sample:
        plan_layings(shape.runs(), finder)  # the finder's tables are made only once
    began = working_seconds()
    count_shapes(finder, sample)
    return (working_seconds() - began) * step * len(tasks) / tasks[0].shares
