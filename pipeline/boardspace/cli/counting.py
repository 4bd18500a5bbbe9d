"""The commands that count the openings and query the results."""

from itertools import chain
from pathlib import Path

import click

import boardspace
from boardspace.cli.imports import without_pandas
from boardspace.cli.options import format_option, output_option, source_options, workers_option
from boardspace.cli.printing import BATCH_ROWS, FIRST_ROWS, print_arrow, print_rows
from boardspace.cli.suggestions import suggest
from boardspace.game.gamefile import game_path, read_game, shipped_games
from boardspace.lexicon.source import SHIPPED, Lexicon
from boardspace.notices import announce

_NEXT_QUERY = "SELECT word, square, replies FROM placements ORDER BY replies DESC, word LIMIT 10"


@click.command("count-openings")
@click.option("--force", is_flag=True, help="Run every stage, even those that are up to date.")
@source_options
@output_option
@format_option
@workers_option
def count_openings(
    force: bool, lexicon: Lexicon, game: str | None, output: Path, form: str, workers: int | None
) -> None:
    """Count every board after two plays, exactly.

    \b
    Example:
      boardspace count-openings --lexicon enable
    """
    count = boardspace.count_openings(
        lexicon=lexicon, game=game, output=output, force=force, workers=workers
    )
    announce(f"Wrote {', '.join(count.written)}." if count.written else "Up to date.")
    if form != "table":
        print_arrow(count.ladder, form)
        return
    print(f"There are exactly {count.boards:,} different boards after two plays.\n")
    print("From a rough count by hand to that figure, one correction at a time:\n")
    print_arrow(count.ladder, form)
    print("\nThe totals (the last two tell apart which squares hold the blanks):\n")
    print_arrow(count.totals, form)

    names = {"lexicon": count.folder.parent.name, "game": count.folder.name}
    folder = None if output == Path("output") else output
    print(f"\nThe tables are Parquet files in {count.folder}. Try a query:\n")
    print(" ", suggest("sql", _NEXT_QUERY, **names, output=folder))
    if names["lexicon"] == SHIPPED:
        print("\nThe hand count in step 1 was a hobbyist's, on ENABLE. To count that:\n")
        print(" ", suggest("count-openings", lexicon="enable", game=game, output=folder))


@click.command(context_settings={"ignore_unknown_options": True})  # a query may start with --
@click.argument("query", required=False)
@click.option("--all-runs", is_flag=True, help="Stack all runs, with lexicon and game columns.")
@source_options
@output_option
@format_option
def sql(
    query: str | None, all_runs: bool, lexicon: Lexicon, game: str | None, output: Path, form: str
) -> None:
    """Query the tables with DuckDB, or list them.

    \b
    Example:
      boardspace sql "SELECT word, replies FROM openings ORDER BY replies DESC LIMIT 5"
    """
    from boardspace.query.connection import open_tables, statement
    from boardspace.query.results import remaining_batches, suits_arrow

    if query and query.startswith("-") and "\n" not in query:
        raise click.NoSuchOption(query)
    with (
        without_pandas(),
        open_tables(lexicon, game, output, all_runs, statement(query)) as database,
    ):
        result = database.execute(statement(query))
        columns = [column[0] for column in result.description or []]
        rows = result.fetchmany(FIRST_ROWS)
        if len(rows) == FIRST_ROWS and suits_arrow(result):
            print_rows(columns, rows, form, remaining_batches(result, BATCH_ROWS))
        else:
            later = chain.from_iterable(iter(lambda: result.fetchmany(BATCH_ROWS), []))
            print_rows(columns, chain(rows, later), form)


@click.command()
@click.argument("name", required=False)
@format_option
def games(name: str | None, form: str) -> None:
    """List the shipped games, or print one as a file to edit.

    \b
    Example:
      boardspace games scrabble > my-game.toml
    """
    if name:
        read_game(path := game_path(name))
        click.echo(path.read_bytes(), nl=False)
        return
    rows = (
        (g.name, g.side or None, g.rack_size, sum(g.counts) + g.blanks, g.blanks, g.bingo)
        for g in map(read_game, shipped_games().values())
    )
    print_rows(("game", "side", "rack_size", "tiles", "blanks", "bingo"), rows, form)
