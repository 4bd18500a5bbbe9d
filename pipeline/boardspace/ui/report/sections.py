"""The page's sections: for each, a query, its rows, and what is drawn from them."""

from bisect import bisect_left
from itertools import accumulate

import numpy as np
from duckdb import DuckDBPyConnection
from markupsafe import Markup

from boardspace.counting.replies.scorer import Scorer
from boardspace.engine.index.index import Index
from boardspace.formats.board.picture import draw_svg
from boardspace.formats.board.position_reader import PositionReader
from boardspace.game.game import AS_BLANK, Game, tile_code
from boardspace.game.move import Move
from boardspace.game.notation import read_letters
from boardspace.game.position import Position
from boardspace.game.squares import Square
from boardspace.query.results import fetch_table
from boardspace.runtime.notices import notice
from boardspace.ui.report.charts import (
    best_replies_chart,
    heat_chart,
    kinds_chart,
    ladder_chart,
    lengths_chart,
    scores_chart,
    spread_chart,
)
from boardspace.ui.report.reply_sample import OPENINGS, REPLIES_EACH, SEED, sample_replies
from boardspace.ui.report.report_queries import (
    BEST_REPLIES,
    BOTH_DIRECTIONS,
    EXACT_HEAT,
    EXTREMES,
    KINDS,
    LADDER,
    LENGTHS,
    RECORD,
    SAMPLED_FROM,
    SAMPLED_HEAT,
    SCORES,
    SEQUENCES,
    SPREAD,
    TOTALS,
    TYPICAL,
    Section,
    ask,
)
from boardspace.ui.report.whole_game import estimate_section, tiles_section

COUNT_TABLES = frozenset({"words", "openings", "placements", "ladder", "totals"})


def gather(
    database: DuckDBPyConnection, tables: set[str], index: Index | None
) -> dict[str, Section | None]:
    """Every section by its name in the template; None where the run has nothing to put in it."""
    totals = _totals(database) if tables >= COUNT_TABLES else None
    opens = totals and totals["one"]["sequences"]
    answered = totals and totals["two"]["sequences"]
    best = _best_source(tables, index)
    heat = _exact_heat if "square_letters" in tables else _sampled_heat
    tiles = tiles_section(database) if "boards_by_tiles" in tables else None
    exact = tiles["rows"] if tiles else []
    return {
        "totals": totals,
        "sequences": _sequences(database) if "sequences" in tables else None,
        "ladder": _ladder(database) if opens else None,
        "kinds": _kinds(database) if answered else None,
        "lengths": _lengths(database) if answered else None,
        "most_open": _extremes(database, index, "DESC") if index and answered else None,
        "least_open": _extremes(database, index, "ASC") if index and answered else None,
        "heat": heat(database, index) if index and answered else None,
        "spread": _spread(database) if "score_counts" in tables else None,
        "record": _record(database, index, best) if index and best else None,
        "best_replies": _best_replies(database, best) if best else None,
        "scores": _scores(database) if "racks" in tables else None,
        "tiles": tiles,
        "estimate": estimate_section(database, exact) if "estimates" in tables else None,
        "typical": _typical(database, index.game) if index and "samples" in tables else None,
    }


def _best_source(tables: set[str], index: Index | None) -> str | None:
    """What to query for the best reply to every opening, if the run has them all."""
    if "best_replies" not in tables:
        return None
    if "best_replies_down" in tables:
        return BOTH_DIRECTIONS
    if index and not index.game.is_own_transpose:
        notice(
            "The report leaves out the best replies: on this board an opening down scores "
            "differently, and the run has only those across. Run `count-replies` again."
        )
        return None
    return "best_replies"


def _totals(database: DuckDBPyConnection) -> Section:
    one, two = ask(database, TOTALS)
    return {"sql": TOTALS, "one": one, "two": two}


def _sequences(database: DuckDBPyConnection) -> Section:
    """A table from an earlier release has no `boards`."""
    _, two, three = ask(database, SEQUENCES)
    counts = {"two": int(two["sequences"]), "three": int(three["sequences"])}
    return {"sql": SEQUENCES, **counts, "boards": three.get("boards")}


def _ladder(database: DuckDBPyConnection) -> Section:
    rows = ask(database, LADDER)
    return {"sql": LADDER, "rows": rows, "svg": ladder_chart(rows)}


def _kinds(database: DuckDBPyConnection) -> Section:
    (replies,) = ask(database, KINDS)
    shares = {kind: count / sum(replies.values()) for kind, count in replies.items()}
    return {"sql": KINDS, "shares": shares, "svg": kinds_chart(replies)}


def _lengths(database: DuckDBPyConnection) -> Section:
    return {"sql": LENGTHS, "svg": lengths_chart(ask(database, LENGTHS))}


def _extremes(database: DuckDBPyConnection, index: Index, order: str) -> Section:
    sql = EXTREMES.format(order=order, definition=", definition" * index.has_definitions)
    rows, game = ask(database, sql), index.game
    opening = _move(game, rows[0]["square"], rows[0]["word"])
    return {"sql": sql, "rows": rows, "svg": Markup(draw_svg(Position.empty(game).after(opening)))}


def _move(game: Game, square_name: str, word: str) -> Move:
    square = Square.parse(square_name)
    assert square
    return Move(square, read_letters(game, word, "a play"))


def _record(database: DuckDBPyConnection, index: Index, best: str) -> Section | None:
    if not (rows := ask(database, sql := RECORD.format(best=best))):
        return None
    row, game = rows[0], index.game
    first = _move(game, row["square"], row["word"])
    second = _move(game, row["reply_square"], row["reply_word"])
    # The table does not say which of the opening's tiles are blanks.
    numbers = (n for move in (first, second) for n in (move.square.code, index.find(move.tiles)))
    scores = Scorer(index).score(*(np.array([number]) for number in numbers))
    first = _with_blanks(first, int(scores.first_blanks[0]))
    second = _with_blanks(second, int(scores.second_blanks[0]))
    return row | {
        "sql": sql,
        "svg": Markup(draw_svg(Position.empty(game).after(first).after(second))),
        "word": first.word(game),
        "has_blanks": max(first.tiles + second.tiles) >= AS_BLANK,
    }


def _with_blanks(move: Move, blanks: int) -> Move:
    tiles = bytes(tile_code(tile, blanks, i) for i, tile in enumerate(move.tiles))
    return Move(move.square, tiles)


def _best_replies(database: DuckDBPyConnection, best: str) -> Section | None:
    if not (rows := ask(database, sql := BEST_REPLIES.format(best=best))):
        return None
    placements = sum(row["placements"] for row in rows)
    return {
        "sql": sql,
        "has_down": best == BOTH_DIRECTIONS,
        "svg": best_replies_chart(rows),
        "mean": sum(row["reply_score"] * row["placements"] for row in rows) / placements,
        "lowest": rows[0]["reply_score"],
        "highest": rows[-1]["reply_score"],
    }


def _exact_heat(database: DuckDBPyConnection, index: Index) -> Section:
    sql = EXACT_HEAT.format(centre=index.game.centre + 1)
    return {"sql": sql, "svg": heat_chart(ask(database, sql), index.game.side), "is_exact": True}


def _sampled_heat(database: DuckDBPyConnection, index: Index) -> Section:
    placements = fetch_table(database, SAMPLED_FROM)
    database.register("reply_sample", sample_replies(index, placements))
    svg = heat_chart(ask(database, SAMPLED_HEAT), index.game.side)
    sample = {"seed": SEED, "openings": OPENINGS, "each": REPLIES_EACH}
    return {"sql": SAMPLED_HEAT, "svg": svg, "is_exact": False, **sample}


def _spread(database: DuckDBPyConnection) -> Section | None:
    if not (counts := {row["total"]: int(row["sequences"]) for row in ask(database, SPREAD)}):
        return None
    totals, so_far = list(counts), list(accumulate(counts.values()))
    sequences = so_far[-1]
    return {
        "sql": SPREAD,
        "svg": spread_chart(counts),
        "sequences": sequences,
        "mean": sum(total * count for total, count in counts.items()) / sequences,
        "median": totals[bisect_left(so_far, sequences, key=lambda count: 2 * count)],
        "commonest": max(totals, key=counts.__getitem__),
        "lowest": totals[0],
        "highest": totals[-1],
        "at_highest": counts[totals[-1]],
    }


def _scores(database: DuckDBPyConnection) -> Section | None:
    rows = ask(database, SCORES)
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


def _typical(database: DuckDBPyConnection, game: Game) -> Section | None:
    if not (rows := ask(database, TYPICAL)):
        return None
    position = PositionReader(game).read(rows[0]["board"]).position
    return {"sql": TYPICAL, "svg": Markup(draw_svg(position)), **rows[0]}
