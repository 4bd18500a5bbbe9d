"""The command that writes a run up as a page."""

from pathlib import Path

import click

import boardspace
from boardspace.cli.options import format_option, output_option, source_options
from boardspace.cli.printing import print_rows
from boardspace.lexicon.source import Lexicon


@click.command()
@source_options
@output_option
@format_option
def report(lexicon: Lexicon, game: str | None, output: Path, form: str) -> None:
    """Write one self-contained HTML page about a run.

    \b
    Example:
      boardspace report --lexicon enable
    """
    path = boardspace.write_report(lexicon=lexicon, game=game, output=output)
    print_rows(["path"], [[str(path)]], form)
