"""The command that writes a run up as a page."""

from pathlib import Path

import click

import boardspace
from boardspace.formats.wordlist.lexicon import Lexicon
from boardspace.ui.cli.options import shared_options
from boardspace.ui.cli.output.form import Form
from boardspace.ui.cli.output.print_rows import print_rows


@click.command()
@click.option(
    "--charts",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Also save each chart and board in this folder, as SVG.",
)
@shared_options()
def report(
    charts: Path | None, lexicon: Lexicon, game: str | None, output: Path, form: Form
) -> None:
    """Write one self-contained HTML page about a run.

    \b
    Example:
      boardspace report --lexicon enable --charts charts
    """
    path = boardspace.write_report(charts=charts, lexicon=lexicon, game=game, output=output)
    print_rows({"path": Path}, [[path]], form)
