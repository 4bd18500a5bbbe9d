"""The README's chart: the report's own, drawn from the published files."""

from pathlib import Path

from boardspace.runtime.tables.views import create_views, open_database, path_literal
from boardspace.ui.report.report_queries import BY_TILES, ask
from boardspace.ui.report.standalone_svg import standalone_svg
from boardspace.ui.report.whole_game import estimate_section
from publish.result_files import ROOT

CHART = ROOT / "docs" / "boards-by-tiles.svg"


def draw_readme_chart(folder: Path) -> bytes | None:
    """None until the folder has both the exact counts and the estimates."""
    files = {table: folder / f"{table}.csv" for table in ("boards_by_tiles", "estimates")}
    if not all(path.is_file() for path in files.values()):
        return None
    with open_database() as database:
        database.execute(create_views({t: f"FROM {path_literal(p)}" for t, p in files.items()}))
        estimate = estimate_section(database, ask(database, BY_TILES))
    assert estimate
    return standalone_svg(
        estimate["svg"], "Scrabble boards with ENABLE, by tiles", "Estimated, with the exact counts"
    )
