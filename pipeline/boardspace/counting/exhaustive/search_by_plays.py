"""The search that goes play by play."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from boardspace.counting.exact_sums import products
from boardspace.counting.exhaustive.board_search import BoardSearch
from boardspace.counting.two_plays.ladder import Totals
from boardspace.counting.two_plays.opening_tables import totals_table
from boardspace.counting.two_plays.polynomials import Polynomials, make_polynomials
from boardspace.runtime.kernels.records import Array
from boardspace.runtime.tables.columns import big_numbers
from boardspace.runtime.tasks.finished_rows import gather_rows


def search_by_plays(search: BoardSearch, plays: int) -> pa.Table:
    """A row for each number of plays or, if divided, the last one under each first play."""

    def to_table(levels: list[Array]) -> pa.Table:
        if search.limits.divide:
            return subtotals_table(search.first_plays, len(levels), tuple(levels[-1]))
        return totals_table([Totals(n, *sums[:, 0]) for n, sums in enumerate(levels, 1)])

    return gather_rows(_levels(search, plays), to_table)


def subtotals_table(names: dict[str, pa.Array], plays: int, sums: tuple[Array, ...]) -> pa.Table:
    columns = zip(Totals._fields, (np.full(len(sums[0]), plays), *sums), strict=True)
    return pa.table(names | {name: big_numbers(counts) for name, counts in columns})


def _levels(search: BoardSearch, plays: int) -> Iterator[Array]:
    """After each play, the counts of `Totals` for each group."""
    bag = make_polynomials(search.index.game, search.down + search.limits.added)
    level = np.zeros(1, np.int64)
    for number in range(1, plays + 1):
        seen = len(search.boards)
        search.expand(level, f"play {number}", afresh=True)
        level = search.boards.with_sequences()
        yield search.sums(level, partial(_counts, search, bag, seen))


def _counts(search: BoardSearch, bag: Polynomials, seen: int, rows: Array) -> tuple[Array, ...]:
    """What each board adds to `Totals`. Rows below `seen` are old."""
    sequences, ways = search.boards.sequences(rows), search.boards.ways(rows, bag)
    return sequences, np.ones_like(rows), rows >= seen, products(sequences, ways), ways
