"""Export what an output folder has. This counts nothing."""

from pathlib import Path

import click

from boardspace.query.choose_run import choose_run
from boardspace.runtime.errors import BoardspaceError, speaking_to
from publish.readme_chart import CHART, draw_readme_chart
from publish.result_files import RESULTS, TABLES, export_run


@click.command()
@click.option("--output", type=click.Path(path_type=Path), default="output", metavar="DIR")
def main(output: Path) -> None:
    """Export the run of ENABLE and scrabble in DIR, and draw the README's chart again."""
    try:
        with speaking_to("shell"):
            run, _ = choose_run(output.expanduser(), "enable", "scrabble")
            written = export_run(run, RESULTS)
    except BoardspaceError as error:
        raise click.ClickException(str(error)) from error
    for table in TABLES:
        done = (
            "written"
            if table in written
            else "left as it is: the run has no table from its command"
        )
        click.echo(f"{table}.csv is {done}.")
    if chart := draw_readme_chart(RESULTS):
        CHART.write_bytes(chart)
        click.echo(f"{CHART.name} is drawn.")


main()
