"""The charts, each as an `<svg>` element to put in a page."""

import io
import math
import re
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import matplotlib.style
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from boardspace.runtime.kernels.records import Array
from boardspace.ui.report.number_words import percent, roughly
from boardspace.ui.report.report_queries import Row

Arguments = ParamSpec("Arguments")

_INK, _FAINT, _RULE = "#26221c", "#6b6357", "#e6e0d2"
_GREEN, _SAND, _GOLD, _RED, _BLUE = "#1f6a5c", "#cdc2a8", "#dd9f2e", "#b8452f", "#5b93c4"
_KINDS = {"cross": _GREEN, "extend": _RED, "hook": _BLUE, "parallel": _GOLD}
_HEAT = LinearSegmentedColormap.from_list("heat", ["#f6f2e7", "#f3cd78", "#d9713c", "#7d2318"])
_EXPONENT = r'<tspan dy="-0.5em" font-size="80%">\1</tspan>'

# The type is sized for a phone. On a wider page, the style sheet makes it smaller.
_WIDTH = 460
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 15,
    "text.color": _INK,
    "axes.labelcolor": _FAINT,
    "axes.edgecolor": _SAND,
    "axes.axisbelow": True,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": _RULE,
    "xtick.color": _FAINT,
    "ytick.color": _FAINT,
    "xtick.bottom": False,
    "ytick.left": False,
    "legend.frameon": False,
    "legend.handlelength": 1,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1,
    "legend.borderpad": 0,
}


def _chart(draw: Callable[Arguments, Figure]) -> Callable[Arguments, Markup]:
    """Draw in the page's style, and give SVG that is the same each time and shares no id.

    A label that ends as `10^80` gets a raised exponent.
    """

    @wraps(draw)
    def svg(*arguments: Arguments.args, **options: Arguments.kwargs) -> Markup:
        file = io.StringIO()
        style: dict[Any, Any] = {**_STYLE, "svg.hashsalt": f"{draw.__name__}{arguments}"}
        with matplotlib.style.context(["default", style]):
            draw(*arguments, **options).savefig(file, format="svg", transparent=True)
        opening = re.search(r'<svg [^>]*(viewBox="[^"]*")[^>]*>', file.getvalue())
        assert opening
        body = file.getvalue()[opening.end() :]
        body = re.sub(r"<(metadata|style)\b.*?</\1>|(?<=<g) id=\"[^\"]*\"", "", body, flags=re.S)
        body = re.sub(r"\^(-?\d+)(?=</text>)", _EXPONENT, body)
        return Markup(f'<svg {opening[1]} aria-hidden="true">' + re.sub(r"\s+", " ", body))

    return svg


def _figure(height: float) -> Figure:
    return Figure(figsize=(_WIDTH / 72, height / 72))


def _axes(figure: Figure, left: float, bottom: float, top: float, right: float = 10) -> Axes:
    """Axes with these margins, in points."""
    height = figure.get_figheight() * 72
    size = 1 - (left + right) / _WIDTH, 1 - (bottom + top) / height
    return figure.add_axes((left / _WIDTH, bottom / height, *size))


def _plot(figure: Figure, xlabel: str, left: float, bottom: float = 46, top: float = 32) -> Axes:
    axes = _axes(figure, left, bottom, top)
    axes.set_xlabel(xlabel)
    axes.grid(axis="y")
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    return axes


def _legend(axes: Axes) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1.02), ncols=4, borderaxespad=0)


def _bars(names: list[str], lengths: list[float], notes: list[str], colours: list[str]) -> Figure:
    """Level bars of length 0 to 1, each under a line with its name and its figure."""
    figure = _figure(40 * len(names))
    axes = _axes(figure, 1, 0, 0, 1)
    axes.barh(range(len(names)), 1, 0.32, color=_RULE, alpha=0.5)
    axes.barh(range(len(names)), lengths, 0.32, color=colours)
    for place, (name, note) in enumerate(zip(names, notes, strict=True)):
        axes.text(0, place - 0.28, name)
        axes.text(1, place - 0.28, note, ha="right")
    axes.set(xlim=(0, 1), ylim=(len(names) - 0.7, -0.7))
    axes.set_axis_off()
    return figure


@_chart
def ladder_chart(steps: list[Row]) -> Figure:
    names = [f"{step['step']}. {step['name']}" for step in steps]
    totals = [int(step["total"]) for step in steps]
    colours = [_SAND] * (len(steps) - 1) + [_GREEN]
    lengths = [total / (max(totals) or 1) for total in totals]
    return _bars(names, lengths, [f"{total:,}" for total in totals], colours)


@_chart
def kinds_chart(replies: Row) -> Figure:
    counts = [int(replies[kind]) for kind in _KINDS]
    shares = [count / sum(counts) for count in counts]
    notes = [f"{n:,} ({percent(share)})" for n, share in zip(counts, shares, strict=True)]
    return _bars(list(_KINDS), shares, notes, list(_KINDS.values()))


@_chart
def lengths_chart(rows: list[Row]) -> Figure:
    figure = _figure(290)
    axes = _plot(figure, "Tiles in the opening", left=92)
    lengths, below = [row["length"] for row in rows], np.zeros(len(rows))
    for kind, colour in _KINDS.items():
        means = [row[kind] for row in rows]
        axes.bar(lengths, means, 0.7, bottom=below, color=colour, label=kind)
        below += means
    axes.set_xticks(lengths)
    axes.set(xlim=(lengths[0] - 0.7, lengths[-1] + 0.7), ylim=(0, below.max() * 1.05))
    axes.yaxis.set_major_formatter(lambda y, _: roughly(y) if y >= 1000 else f"{y:g}")
    _legend(axes)
    return figure


@_chart
def heat_chart(rows: list[Row], side: int) -> Figure:
    figure, shares = _figure(_WIDTH), np.zeros((side, side))
    axes = _axes(figure, 22, 0, 22, 0)
    for row in rows:
        shares[row["board_row"] - 1, row["board_column"] - 1] = row["share"]
    edges, scale = np.arange(side + 1) - 0.5, PowerNorm(0.7, 0, shares.max())
    axes.pcolormesh(edges, edges, shares, cmap=_HEAT, norm=scale, edgecolors="white", linewidth=1)
    size = min(14, 190 / side)
    for (y, x), share in np.ndenumerate(shares):
        if share > 0.005:
            ink = "white" if scale(share) > 0.7 else _INK
            axes.text(x, y, f"{100 * share:.0f}", ha="center", va="center", size=size, color=ink)
    for i in range(side):
        labels: dict[str, Any] = {"size": size, "color": _FAINT, "ha": "center", "va": "center"}
        margin = -0.5 - side / 38
        axes.text(i, margin, chr(ord("A") + i), **labels)
        axes.text(margin, i, str(i + 1), **labels)
    axes.invert_yaxis()
    axes.set_axis_off()
    return figure


@_chart
def spread_chart(counts: dict[int, int]) -> Figure:
    """Each total's share; and under it its count in powers of ten, which shows the rare ones."""
    figure, totals, sequences = _figure(440), list(counts), np.array([*counts.values()], float)
    step = math.gcd(*(total - totals[0] for total in totals)) or 1
    shares = _plot(figure, "", left=60, bottom=250)
    shares.set_title("Share of all sequences", loc="left", size="medium")
    style: dict[str, Any] = {"color": _GREEN, "edgecolor": _GREEN, "linewidth": 0.4}
    shares.bar(totals, sequences / sequences.sum(), 0.7 * step, **style)
    shares.yaxis.set_major_formatter(lambda y, _: f"{100 * y:g}%")

    powers = _plot(figure, "Score of both plays together", left=60, top=254)
    powers.set_title("Sequences, in powers of ten", loc="left", size="medium")
    logs, size = np.log10(sequences), 7 if len(totals) < 60 else 3
    powers.plot(totals, logs, ".", color=_GREEN, markersize=size, clip_on=False, zorder=3)
    powers.set(xlim=shares.get_xlim(), ylim=(0, math.floor(logs.max()) + 1))
    powers.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    powers.yaxis.set_major_formatter(lambda y, _: f"10^{y:.0f}")
    return figure


@_chart
def best_replies_chart(rows: list[Row]) -> Figure:
    """Scores are grouped, in a round width, where there are too many for a bar each."""
    figure = _figure(290)
    scores, placements = ([row[name] for row in rows] for name in ("reply_score", "placements"))
    ticks = MaxNLocator(60, steps=[1, 2, 5, 10]).tick_values(scores[0], scores[-1] + 1)
    width = max(1, round(ticks[1] - ticks[0]))
    grouped = f", in groups of {width}" * (width > 1)
    axes = _plot(figure, f"Score of the best reply{grouped}", left=72, top=12)
    heights = np.bincount(np.array(scores) // width - scores[0] // width, placements)
    middles = (np.arange(len(heights)) + scores[0] // width) * width + (width - 1) / 2
    shown = heights > 0  # an edge keeps the rarest in sight
    style: dict[str, Any] = {"color": _GREEN, "edgecolor": _GREEN, "linewidth": 0.6, "zorder": 3}
    axes.bar(middles[shown], heights[shown], 0.7 * width, clip_on=False, **style)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda y, _: f"{y:,.0f}")
    return figure


@_chart
def scores_chart(rows: list[Row]) -> Figure:
    figure = _figure(290)
    axes = _plot(figure, "Best score", left=48)
    step = math.gcd(*(row["best_score"] for row in rows)) or 1  # a double word makes all even
    others = {row["best_score"]: row["chance"] for row in rows if not row["bingo"]}
    for bingo, colour, label in (False, _GREEN, "other racks"), (True, _GOLD, "racks with a bingo"):
        if chances := {row["best_score"]: row["chance"] for row in rows if row["bingo"] == bingo}:
            below = [others.get(score, 0) * bingo for score in chances]
            style: dict[str, Any] = {"color": colour, "edgecolor": colour, "linewidth": 0.3}
            axes.bar([*chances], [*chances.values()], 0.7 * step, below, label=label, **style)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(lambda y, _: f"{100 * y:g}%")
    _legend(axes)
    return figure


@_chart
def exact_tiles_chart(rows: list[Row]) -> Figure:
    figure = _figure(290)
    axes = _plot(figure, "Tiles on the board", left=60)
    for column, colour in ("sequences", _GOLD), ("boards", _GREEN):
        logs = [math.log10(int(row[column])) if row[column] else math.nan for row in rows]
        axes.plot(
            [row["tiles"] for row in rows], logs, "o-", color=colour, markersize=5, label=column
        )
    _in_powers_of_ten(axes, 1.08 * axes.dataLim.y1)
    _legend(axes)
    return figure


def _in_powers_of_ten(axes: Axes, highest: float, ticks: int = 6) -> None:
    axes.set_ylim(0, max(highest, 1))
    axes.yaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 4, 5, 10]))
    axes.yaxis.set_major_formatter(lambda y, _: f"10^{y:.0f}")


def _columns(rows: list[Row], *names: str) -> list[Array]:
    return [np.array([row[name] for row in rows], float) for name in names]  # a null is a gap


def _draw_curves(
    axes: Axes, walk: list[Row], growth: list[Row], exact: list[Row], dot: int
) -> None:
    tiles, logs, lows, highs = _columns(walk, "n", "log10", "log10_low", "log10_high")
    style = ".-" if len(walk) < 30 and not exact else "-"
    axes.plot(tiles, logs, style, color=_GREEN, linewidth=2.2, label="walk")
    axes.fill_between(tiles, lows, highs, color=_GREEN, alpha=0.25, lw=0, label="95% interval")
    if growth:
        points = _columns(growth, "n", "log10")
        axes.plot(*points, color=_GOLD, linewidth=1.6, linestyle=(0, (2, 2)), label="growth")
    if exact:
        dots: dict[str, Any] = {"color": _INK, "markersize": dot, "clip_on": False}
        axes.plot(*_columns(exact, "n", "log10"), "o", label="exact", **dots)


def _close_up(curve: Axes, walk: list[Row], growth: list[Row], exact: list[Row]) -> None:
    """The exact sizes again, where they are crowded and the lower right corner is free."""
    last, most, top = exact[-1]["n"], walk[-1]["n"], curve.get_ylim()[1]
    if 4 * last > most or any(row["n"] > 0.6 * most and row["log10"] < top / 2 for row in walk):
        return
    inset = curve.inset_axes((0.6, 0.11, 0.39, 0.37))
    near = ([row for row in rows if row["n"] <= last + 1] for rows in (walk, growth))
    _draw_curves(inset, next(near), next(near), exact, dot=6)
    _in_powers_of_ten(inset, 1.1 * inset.dataLim.y1, ticks=5)
    inset.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    inset.spines[:].set_visible(True)
    curve.fill_between((0.5, 1), 0.02, 0.49, color="white", transform=curve.transAxes)  # no grid


@_chart
def tiles_chart(walk: list[Row], growth: list[Row], exact: list[Row], guess: int | None) -> Figure:
    """The curve; and under it the interval alone, which is too thin to see on the curve's scale.

    Each row has its tiles as `n`, and its count as `log10`.
    """
    figure = _figure(460)
    curve = _plot(figure, "", left=60, bottom=158)
    _draw_curves(curve, walk, growth, exact, dot=6 if len(walk) < 30 else 4)
    tiles, logs, lows, highs = _columns(walk, "n", "log10", "log10_low", "log10_high")
    if guess:
        curve.axhline(guess, color=_RED, linewidth=1.2)
        curve.text(tiles[0], 1.05 * guess, f"the Slashdot guess: 10^{guess}", color=_RED)
    _in_powers_of_ten(curve, max(curve.get_ylim()[1], 1.15 * (guess or 0)))
    curve.tick_params(labelbottom=False)
    _legend(curve)
    if exact:
        _close_up(curve, walk, growth, exact)

    spread = _plot(figure, "Tiles on the board", left=60, top=338)
    spread.set_title("The interval, as a multiple of the estimate", loc="left", size="medium")
    spread.fill_between(tiles, lows - logs, highs - logs, color=_GREEN, alpha=0.25, linewidth=0)
    spread.axhline(0, color=_GREEN, linewidth=1.2)
    widths = np.abs([lows - logs, highs - logs])
    reach = max(widths[np.isfinite(widths)].max(initial=0), 0.01)
    spread.set(xlim=curve.get_xlim(), ylim=(-1.2 * reach, 1.2 * reach))
    factor = f"{10**reach:.3g}" if reach < 2.9 else f"10^{reach:.0f}"
    spread.set_yticks([-reach, 0, reach], [f"÷{factor}", "1", f"×{factor}"])
    return figure
