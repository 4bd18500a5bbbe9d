"""The command that estimates how many boards and games there are."""

import math
import textwrap
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import Any

import click

import boardspace
from boardspace.counting.estimate.round_outward import round_outward, round_powers
from boardspace.runtime.notices import announce
from boardspace.ui.cli.options import shared_options
from boardspace.ui.cli.output.form import Form
from boardspace.ui.cli.output.print_rows import print_arrow, print_board, print_text

_HEADLINES = {"total": "Reachable boards", "finished": "Finished boards", "games": "Games"}
_BY_TILES = "tiles", "sequences_by_tiles"


@click.command()
@click.option("--effort", type=float, default=1, metavar="X", help="Scale the work.  [default: 1]")
@click.option("--seed", type=int, default=0, metavar="S", help="Of the random runs.  [default: 0]")
@shared_options(cluster=True)
def estimate(form: Form, **options: Any) -> None:
    """Estimate how many boards and games there are, with 95% intervals.

    \b
    Example:
      boardspace estimate --lexicon enable
    """
    result = boardspace.estimate(**options)
    limit = result.ceiling
    ceiling = f"The ceiling, with words ignored, is {Decimal(limit):.2e}: exactly {limit}."
    left_out = (
        "Left out of the valid boards that the walk visits:\n"
        f"  unreachable: {_share(result.unreachable, result.unreachable_interval)}\n"
        f"  undecided: {_share(result.undecided, result.undecided_interval)}"
    )
    effort = str(options["effort"]).removesuffix(".0")
    made = (
        f"Made by boardspace {boardspace.__version__}, "
        f"with --effort {effort} --seed {options['seed']}."
    )
    if form.style != "table":
        announce(f"{ceiling}\n{left_out}\n{made}")
        print_arrow(result.estimates, form)
        return
    figures = result.estimates.drop_columns(["seed", "effort"])  # the same in every row
    rows = figures.to_pylist()
    for row in (row for row in rows if row["measure"] in _HEADLINES):
        rounded = round_powers(row["log10"], row["log10_low"], row["log10_high"])
        ends = (_power(figure, in_full=row["log10"] < 5) for figure in rounded)
        names = _HEADLINES[row["measure"]], row["method"]
        print("{}, estimated by {}: {} (95%: {} to {}).".format(*names, *ends))
    print(f"{ceiling}\n{left_out}\n{made}\n")
    cells = ([_rounded(*cell) for cell in row.items()] for row in _selection(rows))
    print_text(figures.column_names, cells, form)
    for board, plays in result.samples:
        print("\nA typical board:\n")
        print_board(board)
        unbroken = ", ".join(play.replace(" ", "\0") for play in plays)
        print("\n" + textwrap.fill(unbroken, 100).replace("\0", " "))
    print(
        "\nEvery row is in the table `estimates`, the shares in `left_out`, and these boards in "
        f"`samples`: {result.folder}"
    )


def _power(figure: Decimal | None, in_full: bool) -> str:
    return "?" if figure is None else format(figure, ",f" if in_full else "e")


def _share(share: float, ends: tuple[float, float] | None) -> str:
    if not share:
        return "none seen, which does not prove that there are none."
    if not ends:
        return f"{100 * share:.3g}%, seen by too few walks to give an interval."
    percents = (100 * Decimal(part) for part in (share, *ends))
    return "{:f}% (95%: {:f}% to {:f}%).".format(*round_outward(*percents))


def _rounded(column: str, value: object) -> object:
    """To four places, and the ends of an interval outward."""
    if not isinstance(value, float) or not math.isfinite(value):
        return value
    way = {"log10_low": ROUND_FLOOR, "log10_high": ROUND_CEILING}.get(column)
    return Decimal(f"{value:z.10f}").quantize(Decimal("0.0001"), way)


def _selection(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Where there are many sizes of board, every tenth is enough to read."""
    if sum(row["measure"] == "tiles" for row in rows) <= 40:
        return rows
    return [
        row for row in rows if row["measure"] not in _BY_TILES or row["n"] <= 5 or not row["n"] % 10
    ]
