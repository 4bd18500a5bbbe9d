"""The sections that go past two plays: what is counted by tiles, and what is estimated."""

import math

from duckdb import DuckDBPyConnection

from boardspace.counting.estimate.intervals import Interval, doubt
from boardspace.ui.report.charts import exact_tiles_chart, tiles_chart
from boardspace.ui.report.report_queries import BY_TILES, ESTIMATES, Row, Section, ask

GUESS = 80  # the Slashdot journal entry "Scrabble" put its boards at ten to this power

# The `measure` and `n` of each single figure in `estimates`.
_FIGURES = {
    "total": ("total", None),
    "finished": ("finished", None),
    "games": ("games", None),
    "three_boards": ("boards", 3),
    "three_sequences": ("sequences", 3),
}


def tiles_section(database: DuckDBPyConnection) -> Section | None:
    """`whole` has the sums, if the game was counted to its end."""
    if not (rows := ask(database, BY_TILES)):
        return None
    whole = None
    if all(row["finished"] is not None for row in rows):
        whole = {n: sum(int(row[n]) for row in rows) for n in ("boards", "finished", "games")}
    return {"sql": BY_TILES, "rows": rows, "whole": whole, "svg": exact_tiles_chart(rows)}


def estimate_section(database: DuckDBPyConnection, exact: list[Row]) -> Section | None:
    """`exact` is the rows of `boards_by_tiles`, which are drawn on the estimated curve."""
    rows = ask(database, ESTIMATES)
    figures = estimated_figures(rows)
    walk, growth, counted = _curves(rows, "tiles", exact, "boards")
    if not walk or "walk" not in (totals := figures["total"]):
        return None
    # The guess was about a full game, and means nothing beside a small one.
    guess = GUESS if totals["walk"]["log10"] >= GUESS / 2 else None
    orders = _curves(rows, "sequences_by_tiles", exact, "sequences")
    return {
        "sql": ESTIMATES,
        "svg": tiles_chart(walk, growth, counted, guess),
        "sequences": {"sql": ESTIMATES, "svg": tiles_chart(*orders, None)} if orders[0] else None,
        **{name: sharpest(by_method) for name, by_method in figures.items()},
        "total": totals["walk"],
        "check": totals.get("growth"),
        "doubt": doubt([_interval(totals.get(method)) for method in ("walk", "growth")]),
        "unsettled": [
            name
            for name in ("finished", "games")
            if len(figures[name]) > 1 and doubt([*map(_interval, figures[name].values())])
        ],
        "peak": max(walk, key=lambda row: row["log10"])["n"],
        "guess": guess,
        "passes_guess": next((row["n"] for row in walk if row["log10"] > GUESS), None),
    }


def _curves(
    estimates: list[Row], measure: str, exact: list[Row], column: str
) -> tuple[list[Row], list[Row], list[Row]]:
    """One quantity by tiles: from the walk, from growth, and as it was counted."""
    walk, growth = (
        [row for row in estimates if (row["method"], row["measure"]) == (method, measure)]
        for method in ("walk", "growth")
    )
    return walk, growth, [{"n": r["tiles"], "log10": math.log10(int(r[column]))} for r in exact]


def estimated_figures(rows: list[Row]) -> dict[str, dict[str, Row]]:
    """Each single figure's rows of `estimates`, by method."""
    return {
        name: {row["method"]: row for row in rows if (row["measure"], row["n"]) == key}
        for name, key in _FIGURES.items()
    }


def sharpest(by_method: dict[str, Row]) -> Row | None:
    """The row with the narrowest interval."""

    def width(row: Row) -> float:
        return math.inf if row["log10_low"] is None else row["log10_high"] - row["log10_low"]

    return min(by_method.values(), key=width, default=None)


def _interval(row: Row | None) -> Interval | None:
    return Interval(row["log10"], row["log10_low"], row["log10_high"]) if row else None
