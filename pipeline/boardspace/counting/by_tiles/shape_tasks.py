"""One task of the count by shapes."""

from collections.abc import Sequence
from typing import NamedTuple

from boardspace.counting.by_tiles.build_orders import build_orders
from boardspace.counting.by_tiles.fillings import Filler
from boardspace.counting.by_tiles.layings import plan_layings
from boardspace.counting.by_tiles.polyominoes import Polyomino, polyominoes
from boardspace.counting.by_tiles.run_words import RunFinder
from boardspace.counting.exact_sums import products


class ShapeTask(NamedTuple):
    tiles: int
    share: int
    shares: int


def count_task(finder: RunFinder, task: ShapeTask) -> dict[str, int]:
    return count_shapes(finder, polyominoes(task.tiles)[task.share :: task.shares])


def count_shapes(finder: RunFinder, shapes: Sequence[Polyomino]) -> dict[str, int]:
    """The `boards` and `sequences` of these shapes and of their transposes."""
    game, boards, sequences = finder.index.game, 0, 0
    filler = Filler(game, most_runs=max((len(shape.cells) for shape in shapes), default=0))
    for shape in shapes:
        runs, centres = shape.runs(), shape.centres(game.centre)
        if not centres or not all(finder.sizes(len(run.squares))[0] for run in runs):
            continue
        orders = build_orders(runs, centres, game.rack_size)
        copies = len({shape, shape.transposed()})
        for flags, fillings in filler.fill(plan_layings(runs, finder)):
            boards_of_each, sequences_of_each = orders.of_fillings(flags)
            boards += copies * int(products(fillings, boards_of_each).sum())
            sequences += copies * int(products(fillings, sequences_of_each).sum())
    return {"boards": boards, "sequences": sequences}
