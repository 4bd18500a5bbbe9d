"""The commands that count exactly beyond two plays."""

from typing import TYPE_CHECKING, Any

import click

import boardspace
from boardspace.runtime.notices import announce
from boardspace.ui.cli.options import position_options, shared_options
from boardspace.ui.cli.output.form import Form
from boardspace.ui.cli.output.print_finished import printing_finished_rows
from boardspace.ui.cli.output.print_rows import print_arrow

if TYPE_CHECKING:
    import pyarrow as pa

_TOTALS = {"boards": "Boards", "finished": "Finished boards", "games": "Games"}


@click.command()
@click.option("--plays", type=int, metavar="N", help="Count what follows each of N plays.")
@click.option("--tiles", type=int, metavar="N", help="Count the boards of up to N tiles.")
@click.option("--divide", is_flag=True, help="Give the subtotal under each first play.")
@position_options
@shared_options(cluster=True)
def count(form: Form, **options: Any) -> None:
    """Count boards exactly, by plays or by tiles, from any position.

    With neither --plays nor --tiles, count a whole small game, with its finished boards and games.

    \b
    Example:
      boardspace count --tiles 7
      boardspace count --plays 1 --after '8H QUIZ'
    """
    with printing_finished_rows(form):
        table = boardspace.count(**options)
    print_arrow(table, form)
    if options["plays"] is None and options["tiles"] is None:
        # A board can be under several first plays, but a game is under one.
        totals = "\n".join(_total(table, n) for n in (["games"] if options["divide"] else _TOTALS))
        if form.style == "table":
            print(f"\n{totals}")
        else:
            announce(totals)


def _total(table: "pa.Table", column: str) -> str:
    from boardspace.counting.exact_sums import column_total, in_full

    return f"{_TOTALS[column]}: {in_full(column_total(table[column].to_pylist()))}"


@click.command("count-sequences")
@click.option(
    "--opening",
    metavar="PLAY",
    help="Count only the sequences that start so, as '8E FUZZ', and no boards.",
)
@shared_options(cluster=True)
def count_sequences(form: Form, **options: Any) -> None:
    """Count the sequences and boards of three plays, exactly. It can take hours.

    It uses 8 cores at most, unless --workers asks for more.

    \b
    Example:
      boardspace count-sequences --lexicon enable
      boardspace count-sequences --lexicon enable --opening '8E FUZZ'
    """
    print_arrow(boardspace.count_sequences(**options), form)
