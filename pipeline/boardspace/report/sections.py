"""The page's sections: for each, a query, its rows, and what is drawn from them."""

from typing import Any

from duckdb import DuckDBPyConnection
from markupsafe import Markup

from boardspace.estimation.intervals import Interval, doubt
from boardspace.game.boardtext import PositionReader
from boardspace.game.drawing import draw_svg
from boardspace.game.moves import Move
from boardspace.game.notation import read_letters
from boardspace.game.position import Position
from boardspace.game.rules import Game
from boardspace.game.squares import Square
from boardspace.lexicon.index import Index
from boardspace.query.results import fetch_table
from boardspace.report.charts import (
    Row,
    heat_chart,
    kinds_chart,
    ladder_chart,
    lengths_chart,
    scores_chart,
    tiles_chart,
)
from boardspace.report.queries import (
    ESTIMATES,
    EXTREMES,
    HEAT,
    KINDS,
    LADDER,
    LENGTHS,
    SAMPLED_FROM,
    SCORES,
    TOTALS,
    TYPICAL,
)
from boardspace.report.sampling import OPENINGS, REPLIES_EACH, SEED, sample_replies
from boardspace.tasks.stopping import stoppable

COUNT_TABLES = frozenset({"words", "openings", "placements", "ladder", "totals"})
GUESS = 80  # a hobbyist put the boards of Scrabble at ten to this power

Section = dict[str, Any]


def gather(
    database: DuckDBPyConnection, tables: set[str], index: Index | None
) -> dict[str, Section | None]:
    """Every section by its name in the template; None where the run has nothing to put in it."""
    totals = _totals(database) if tables >= COUNT_TABLES else None
    opens = totals and totals["one"]["sequences"]
    answered = totals and totals["two"]["sequences"]
    return {
        "totals": totals,
        "ladder": _ladder(database) if opens else None,
        "kinds": _kinds(database) if answered else None,
        "lengths": _lengths(database) if answered else None,
        "most_open": _extremes(database, index, "DESC") if index and answered else None,
        "least_open": _extremes(database, index, "ASC") if index and answered else None,
        "heat": _heat(database, index) if index and answered else None,
        "scores": _scores(database) if "racks" in tables else None,
        "estimate": _estimate(database) if "estimates" in tables else None,
        "typical": _typical(database, index.game) if index and "samples" in tables else None,
    }


def _ask(database: DuckDBPyConnection, sql: str) -> list[Row]:
    result = database.sql(sql)
    rows = stoppable(result.fetchall, database.interrupt)
    return [dict(zip(result.columns, row, strict=True)) for row in rows]


def _totals(database: DuckDBPyConnection) -> Section:
    one, two = _ask(database, TOTALS)
    return {"sql": TOTALS, "one": one, "two": two}


def _ladder(database: DuckDBPyConnection) -> Section:
    rows = _ask(database, LADDER)
    return {"sql": LADDER, "rows": rows, "svg": ladder_chart(rows)}


def _kinds(database: DuckDBPyConnection) -> Section:
    (replies,) = _ask(database, KINDS)
    shares = {kind: count / sum(replies.values()) for kind, count in replies.items()}
    return {"sql": KINDS, "shares": shares, "svg": kinds_chart(replies)}


def _lengths(database: DuckDBPyConnection) -> Section:
    return {"sql": LENGTHS, "svg": lengths_chart(_ask(database, LENGTHS))}


def _extremes(database: DuckDBPyConnection, index: Index, order: str) -> Section:
    sql = EXTREMES.format(order=order, definition=", definition" * index.has_definitions)
    rows, game = _ask(database, sql), index.game
    square = Square.parse(rows[0]["square"])
    assert square
    opening = Move(square, read_letters(game, rows[0]["word"], "an opening"))
    return {"sql": sql, "rows": rows, "svg": Markup(draw_svg(Position.empty(game).after(opening)))}


def _heat(database: DuckDBPyConnection, index: Index) -> Section:
    placements = fetch_table(database, SAMPLED_FROM)
    database.register("reply_sample", sample_replies(index, placements))
    svg = heat_chart(_ask(database, HEAT), index.game.side)
    return {"sql": HEAT, "svg": svg, "seed": SEED, "openings": OPENINGS, "each": REPLIES_EACH}


def _scores(database: DuckDBPyConnection) -> Section | None:
    rows = _ask(database, SCORES)
    if not (draws := sum(int(row["draws"]) for row in rows)):
        return None
    rows = [row | {"chance": int(row["draws"]) / draws} for row in rows]
    return {
        "sql": SCORES,
        "svg": scores_chart(rows),
        "mean": sum(row["best_score"] * row["chance"] for row in rows),
        "bingo": sum(row["chance"] for row in rows if row["bingo"]),
        "highest": rows[-1]["best_score"],
    }


def _estimate(database: DuckDBPyConnection) -> Section | None:
    rows = _ask(database, ESTIMATES)
    totals = {row["method"]: row for row in rows if row["measure"] == "total"}
    walk, growth = (
        [row for row in rows if (row["method"], row["measure"]) == (method, "tiles")]
        for method in ("walk", "growth")
    )
    if not walk or "walk" not in totals:
        return None
    # The guess was about a full game, and means nothing beside a small one.
    guess = GUESS if totals["walk"]["log10"] >= GUESS / 2 else None
    return {
        "sql": ESTIMATES,
        "svg": tiles_chart(walk, growth, guess),
        "total": totals["walk"],
        "check": totals.get("growth"),
        "doubt": doubt([_interval(totals.get(method)) for method in ("walk", "growth")]),
        "peak": max(walk, key=lambda row: row["log10"])["n"],
        "guess": guess,
        "passes_guess": next((row["n"] for row in walk if row["log10"] > GUESS), None),
    }


def _interval(row: Row | None) -> Interval | None:
    return Interval(row["log10"], row["log10_low"], row["log10_high"]) if row else None


def _typical(database: DuckDBPyConnection, game: Game) -> Section | None:
    if not (rows := _ask(database, TYPICAL)):
        return None
    position = PositionReader(game).read(rows[0]["board"]).position
    return {"sql": TYPICAL, "svg": Markup(draw_svg(position)), **rows[0]}
