"""The commands that count beyond two plays, and estimate the rest."""

import textwrap
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

import boardspace
from boardspace.cli.options import (
    after_option,
    board_option,
    format_option,
    output_option,
    scheduler_option,
    source_options,
    workers_option,
)
from boardspace.cli.printing import print_arrow, print_board, print_rows
from boardspace.errors import announce


@click.command()
@click.option("--plays", type=int, metavar="N", help="Count what follows each of N plays.")
@click.option("--tiles", type=int, metavar="N", help="Count the boards of up to N tiles.")
@click.option("--divide", is_flag=True, help="Give the subtotal under each first play.")
@board_option
@after_option
@source_options
@output_option
@format_option
@workers_option
def count(output: Path, form: str, **options: Any) -> None:
    """Count boards exactly, by plays or by tiles, from any position.

    \b
    Example:
      boardspace count --tiles 4
      boardspace count --plays 1 --after '8H QUIZ'
    """
    print_arrow(boardspace.count(**options), form)


@click.command()
@click.option("--effort", type=float, default=1, metavar="X", help="Scale the work.  [default: 1]")
@click.option("--seed", type=int, default=0, metavar="S", help="Of the random runs.  [default: 0]")
@source_options
@output_option
@format_option
@workers_option
@scheduler_option
def estimate(form: str, **options: Any) -> None:
    """Estimate how many boards there are in all, with 95% intervals.

    \b
    Example:
      boardspace estimate --lexicon enable
    """
    result = boardspace.estimate(**options)
    limit = result.ceiling
    ceiling = f"The ceiling, with words ignored, is {Decimal(limit):.2e}: exactly {limit}."
    if form != "table":
        announce(ceiling)
        print_arrow(result.estimates, form)
        return
    rows = result.estimates.to_pylist()
    for row in (row for row in rows if row["measure"] == "total"):
        ends = [
            f"{Decimal(10) ** Decimal(row[end]):.2e}" if row[end] is not None else "?"
            for end in ("log10", "log10_low", "log10_high")
        ]
        print("Reachable boards, estimated by {}: {} (95%: {} to {}).".format(row["method"], *ends))
    print(ceiling)
    print(
        f"Left out: the {result.unreachable:.2%} of valid boards that are unreachable, and "
        f"{result.undecided:.2%} that were not settled.\n"
    )
    # By tiles, every tenth size is enough to read.
    long = max((row["n"] or 0 for row in rows), default=0) > 20
    shown = (
        row
        for row in rows
        if not (long and row["measure"] == "tiles" and row["n"] > 5 and row["n"] % 10)
    )
    cells = (
        [Decimal(f"{v:.4f}") if isinstance(v, float) else v for v in row.values()] for row in shown
    )
    print_rows(result.estimates.column_names, cells, form)
    for board, plays in result.samples:
        print("\nA typical board:\n")
        print_board(board)
        print(
            "\n"
            + textwrap.fill(", ".join(p.replace(" ", "\0") for p in plays), 100).replace("\0", " ")
        )
    print(
        f"\nEvery row is in the table `estimates`, and these boards in `samples`: {result.folder}"
    )
