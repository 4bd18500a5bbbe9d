"""The sections that go past two plays: what is counted by tiles, and what is estimated."""

import math

from duckdb import DuckDBPyConnection

from boardspace.counting.estimate.intervals import Interval, doubt
from boardspace.counting.estimate.summary import TOTAL_METHODS
from boardspace.counting.exact_sums import column_total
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
        whole = {n: column_total([row[n] for row in rows]) for n in ("boards", "finished", "games")}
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
        **{name: headline(by_method) for name, by_method in figures.items()},
        "check": totals.get("growth"),
        "doubt": _doubt(totals),
        "unsettled": [n for n in ("finished", "games") if figures[n] and _doubt(figures[n])],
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
        for method in TOTAL_METHODS
    )
    counted = [{"n": r["tiles"], "log10": math.log10(int(r[column]))} for r in exact if r[column]]
    return walk, growth, counted


def estimated_figures(rows: list[Row]) -> dict[str, dict[str, Row]]:
    """Each single figure's rows of `estimates`, by method."""
    return {
        name: {row["method"]: row for row in rows if (row["measure"], row["n"]) == key}
        for name, key in _FIGURES.items()
    }


def headline(by_method: dict[str, Row]) -> Row | None:
    """The walk's, if it has one. To take the narrower interval would favour runs that fell low."""
    return by_method.get("walk") or next(iter(by_method.values()), None)


def _doubt(by_method: dict[str, Row]) -> str | None:
    rows = map(by_method.get, TOTAL_METHODS)
    return doubt(
        [Interval(r["log10"], r["log10_low"], r["log10_high"]) if r else None for r in rows]
    )
