"""`report`: choose the run, gather its sections, and write the page."""

from pathlib import Path
from typing import Any

import duckdb
import jinja2
from markupsafe import Markup

from boardspace.counting.exact_sums import in_full
from boardspace.engine.index.index import Index
from boardspace.engine.index.reopen_index import reopen_index
from boardspace.formats.game_file import GameLike
from boardspace.formats.wordlist.lexicon import LexiconLike
from boardspace.query.choose_run import Request, announce_run, choose_run, run_choices, run_names
from boardspace.query.connection import add_views
from boardspace.query.run_views import run_views
from boardspace.runtime.disk.files import atomic
from boardspace.runtime.errors import BoardspaceError, argument
from boardspace.runtime.notices import announce, notice
from boardspace.runtime.tables.runs import Run, find_runs
from boardspace.runtime.tables.views import open_database
from boardspace.ui.report.number_words import percent, power, roughly
from boardspace.ui.report.provenance import estimate_making
from boardspace.ui.report.sections import COUNT_TABLES, gather
from boardspace.ui.report.standalone_svg import data_url, standalone_svg

_NOT_SHOWN = ("boards", "submissions")
_ENOUGH_ALONE = {"racks", "estimates", "sequences", "boards_by_tiles"}


def write_report(
    *,
    charts: str | Path | None = None,
    lexicon: LexiconLike = None,
    game: GameLike = None,
    output: str | Path = "output",
) -> Path:
    """Write `report.html` in a run's folder: one page, with its charts, that needs no network.

    The run is chosen as by `sql`. The page has a section for each stage that has run. `charts`
    names a folder in which to save each chart and board as SVG too.
    """
    run, request = choose_run(Path(output).expanduser(), lexicon, game)
    with open_database() as database:
        sources, damaged = run_views(database, run)
        if causes := [damaged[table] for table in damaged if table not in _NOT_SHOWN]:
            raise BoardspaceError("\n".join(causes))
        if not (sources.keys() >= COUNT_TABLES or sources.keys() & _ENOUGH_ALONE):
            raise _nothing_to_report(run)
        announce_run(run)
        has_boards = sources.keys() >= COUNT_TABLES or "samples" in sources
        index = _matching_index(run, request) if has_boards else None
        try:
            add_views(database, sources)
            sections = gather(database, set(sources), index)
            making = estimate_making(database, run) if "estimates" in sources else None
        except duckdb.Error as error:
            raise BoardspaceError(
                f"A table in {run.folder} cannot be read: {str(error).strip()}\n"
                "Delete it, and run the command that writes it again."
            ) from error
    names, files = run_names(run), dict[str, bytes]()

    def saved(name: str, svg: Markup, title: str) -> str:
        """The template calls this for each figure, and links to the file."""
        files[name] = standalone_svg(svg, title, f"{names['game']}, with {names['lexicon']}")
        return data_url(files[name])

    page = _render(
        **sections,
        making=making,
        run=names,
        saved=saved,
        board_space=run.description()["board_space"],
        lacks_boards=has_boards and index is None,
    )
    path = run.folder / "report.html"
    with atomic(path) as draft:
        draft.write_bytes(page.encode(errors="replace"))  # a file's name need not be Unicode
    if charts is not None:
        _save_charts(files, Path(charts).expanduser())
    return path


def _save_charts(files: dict[str, bytes], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, file in files.items():
            (folder / name).write_bytes(file)
    except OSError as error:
        raise BoardspaceError(
            f"Cannot write in {folder}: {error.strerror}. "
            f"Choose another folder with {argument('charts')}."
        ) from error
    announce(f"Saved {len(files)} SVG file{'s' * (len(files) != 1)} in {folder}.")


def _nothing_to_report(run: Run) -> BoardspaceError:
    runs = run_choices([other for other in find_runs(run.output) if other != run])
    return BoardspaceError(
        f"The run in {run.folder} has no finished count to report. Resume any that was stopped, "
        "or run `count-openings` with its word list and game"
        + (f", or choose another of the runs that exist:{runs}" if runs else ".")
    )


def _matching_index(run: Run, request: Request) -> Index | None:
    """The index that the run was made from; None, with a notice, if it cannot be had."""
    try:
        return reopen_index(run, *request.files)
    except (BoardspaceError, OSError) as error:
        notice(f"The report leaves out the boards and the heat map. {error}")
        return None


def _render(**values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(exactly=in_full, percent=percent, power=power, roughly=roughly)
    return environment.get_template("template.html").render(values)
