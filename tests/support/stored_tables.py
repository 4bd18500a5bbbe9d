"""Tables in the shapes that long jobs write, with figures chosen by the test."""

import math

import pyarrow as pa

import boardspace
from boardspace.engine.index.open_run import open_run
from boardspace.runtime.tables.columns import big_numbers


def store(source, output, **tables):
    stages = {name: lambda table=table: table for name, table in tables.items()}
    run = open_run(boardspace.open_index(**source), output)
    with run.updating(stages, "boardspace.runtime.errors", force=True):
        pass


def store_estimates(source, output, slope, apart=0):
    """The curve has an interval missing at each end."""
    curve = [("tiles", n, slope * n, None if n in (2, 8) else 0.1) for n in range(2, 9)]
    totals = {"total": 8 * slope + math.log10(2), "finished": 8 * slope - 1, "games": 16 * slope}
    rows = [*((measure, None, log, 0.1) for measure, log in totals.items()), *curve]
    rows += [("sequences_by_tiles", n, 2 * log, error) for _, n, log, error in curve]
    plays = [("boards", 3, 3, 0.1), ("sequences", 3, 4, 0.1)]
    methods = ("walk", 0, rows), ("growth", apart, rows), ("playouts", 0, plays)
    estimates = [
        {"method": method, "measure": measure, "n": n, "log10": (log := float(base + shift))}
        | {"log10_low": error and log - error, "log10_high": error and log + error}
        | {"seed": 7, "effort": 10.0}
        for method, shift, own in methods
        for measure, n, base, error in own
    ]
    samples = [{"board": "5/5/1TEA1/3T1/5", "tiles": 4, "plays": ["3B TEA", "D3 AT"]}]
    tables = {"estimates": estimates, "samples": samples}
    store(source, output, **{name: pa.Table.from_pylist(rows) for name, rows in tables.items()})


def store_by_tiles(source, output, rows, whole=True):
    counted = ["tiles", "boards", "sequences", *["finished", "games"] * whole]
    columns = {name: big_numbers([row[name] for row in rows]) for name in counted}
    for name in "finished", "games":
        columns.setdefault(name, pa.nulls(len(rows), pa.int64()))
    store(source, output, boards_by_tiles=pa.table(columns))
