"""The report: its figures, its SQL, its text and its layout."""

import base64
import html
import json
import math
import os
import re
import shutil
import statistics
import subprocess
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pyarrow as pa
import pytest
from click.testing import CliRunner

import boardspace
from boardspace.engine.index.open_run import open_run
from boardspace.ui.cli.main import boardspace as group
from boardspace.ui.report.charts import tiles_chart
from boardspace.ui.report.number_words import power, roughly
from boardspace.ui.report.reply_sample import sample_replies
from boardspace.ui.report.report_queries import SAMPLED_FROM, SAMPLED_HEAT
from tests.support.cases import GAMES, random_game, small_game
from tests.support.slow import EMPTY
from tests.support.stored_tables import store, store_by_tiles, store_estimates

NAME = "<b>&x$"
DEFINITION = "<script>alert('$x$')</script> & " + "long" * 40
COUNTED = ["totals", "ladder", "replies", "openings", "heat"]
TEA_BY_TILES = json.loads((GAMES / "tea.json").read_text())["by_tiles"]
SVG = "{http://www.w3.org/2000/svg}"
CHROMIUM_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


def sections(page):
    return re.findall(r'<section id="(\w+)"', page)


def prose(page, name):
    """The text of a section, with that of its charts."""
    body = re.search(rf'<section id="{name}">(.*?)</section>', page, re.S)[1]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def queries_of(page):
    return [html.unescape(text) for text in re.findall(r"<pre>(.*?)</pre>", page, re.S)]


def report(**source):
    return boardspace.write_report(**source).read_text("utf-8")


def make_game(words, tiles, settings="size = 5\nrack_size = 3"):
    Path("words.txt").write_text(words, "utf-8")
    rows = "".join(f'"{tile}" = {{ count = 3, value = 2 }}\n' for tile in tiles)
    Path("game.toml").write_text(f"{settings}\n[tiles]\n{rows}", "utf-8")
    return {"lexicon": "words.txt", "game": "game.toml"}


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    """A run with every table, from a list whose name and definitions look like markup."""
    folder = tmp_path_factory.mktemp("report")
    words = (GAMES / "tea.txt").read_text().split()
    (folder / f"{NAME}.txt").write_text("".join(f"{word}\t{DEFINITION}\n" for word in words))
    source = {"lexicon": folder / f"{NAME}.txt", "game": GAMES / "tea.toml"}
    boardspace.count_replies(**source, output=folder / "output", scores=True)
    boardspace.solve_racks(**source, output=folder / "output")
    store_estimates(source, folder / "output", slope=15)
    store_by_tiles(source, folder / "output", TEA_BY_TILES[:3], whole=False)
    return {**source, "output": folder / "output"}


@pytest.fixture(scope="module")
def page(full):
    return report(output=full["output"])


def test_the_figures_are_those_of_the_run(full, page):
    def rows(query):
        return boardspace.sql(query, **full).to_pylist()

    assert sections(page) == [
        *COUNTED,
        "spread",
        "record",
        "best",
        "scores",
        "tiles",
        "estimate",
        "typical",
    ]
    for row in rows("FROM totals"):
        assert f"<dd>{row['boards']:,}</dd>" in page
    for row in rows("FROM ladder"):
        assert f"{row['step']}. {row['name']} {row['total']:,} " in prose(page, "ladder")
    placements = rows("FROM placements ORDER BY word, start_column")
    for kind in "cross", "extend", "hook", "parallel":
        total = sum(row[f"{kind}_replies"] for row in placements)
        assert f"{kind} {total:,} (" in prose(page, "replies")
    for extreme in max, min:
        row = extreme(placements, key=lambda row: row["replies"])
        assert f"Open with {row['word']} at {row['square']}" in prose(page, "openings")
    (mean,) = rows("SELECT sum(draws * best_score) / sum(draws) AS score FROM racks")
    assert f"On average it scores {mean['score']:.1f}" in prose(page, "scores")
    assert "about 2.00 × 10 120 (95% interval: 1.58 × 10 120 to 2.52" in prose(page, "estimate")
    assert "guess: 10 80" in prose(page, "estimate")
    assert "just 6 tiles" in page
    assert "3B TEA D3 AT" in prose(page, "typical")


def test_the_record_and_the_best_replies_are_those_of_the_run(full, page):
    record = boardspace.count_replies(**full).highest.to_pylist()[0]
    plays = [f"{record[f'{n}_square']} {record[f'{n}_word']}" for n in ("first", "second")]
    assert f"The record for two plays: {record['total']} " in prose(page, "record")
    assert f"{plays[1]} {record['second_score']} " in prose(page, "record")
    scores = boardspace.sql("FROM best_replies", **full)["reply_score"].drop_null().to_pylist()
    assert f"scores {sum(scores) / len(scores):.1f} on average" in prose(page, "best")
    assert f"to {min(scores)}, and the most reckless allows {max(scores)}." in prose(page, "best")


def test_the_record_board_shows_the_blanks_of_both_plays():
    source = make_game("AAAA\n", "A", "size = 7\nrack_size = 4\nblanks = 4")
    boardspace.count_replies(**source)
    page = report()
    ((first, score), (second, reply_score)) = re.findall(
        r"<tr><td>(\w+ )<b>(?:\w+)</b></td><td>(\d+)", page.partition('id="record"')[2]
    )
    assert (score, "opens with AAAa for" in prose(page, "record")) == ("6", True)
    reply = re.search(r"replies with (\w+) for", prose(page, "record"))[1]
    assert 2 * reply.count("A") == int(reply_score)
    assert boardspace.make_board(after=[f"{first}AAAa", second + reply], **source).svg() in page


def test_the_list_is_read_as_it_was_counted(tea):
    Path("old.txt").write_text("at\nTea\nÖl\nate\neat\n", "latin1")
    lexicon = boardspace.Lexicon("old.txt", encoding="latin1", keep_capitals=True)
    folder = boardspace.count_openings(lexicon=lexicon, game=tea.game).folder
    assert sections(report()) == COUNTED

    description = json.loads((folder / "run.json").read_text())
    for option in "encoding", "keep_capitals", "layout":  # as in an early run
        del description["files"]["lexicon"][option]
    del description["checksum"]
    (folder / "run.json").write_text(json.dumps(description))
    assert sections(report()) == COUNTED
    assert sections(report(lexicon=lexicon, game=tea.game)) == COUNTED


def test_each_figure_shows_sql_that_runs(full, page):
    queries = queries_of(page)
    assert len(queries) == page.count("<figure>") + 1 == page.count("<svg") + 1
    assert all(len(boardspace.sql(query, **full)) for query in queries)


@pytest.mark.parametrize("seed", range(4))
def test_the_exact_heat_map_is_that_of_the_slow_rules(seed, tmp_path):
    case = random_game(seed, tmp_path) if seed else small_game("tea")
    replies = [reply for first in case.rules.plays(EMPTY) for reply in case.rules.plays(first)]
    covered = Counter((row + 1, column + 1) for reply in replies for (row, column), _ in reply)
    shares = {square: count / len(replies) for square, count in sorted(covered.items())}
    boardspace.count_replies(**case.source, scores=True)
    page = report()
    (query,) = (query for query in queries_of(page) if "square_letters" in query)
    rows = (row.values() for row in boardspace.sql(query).to_pylist())
    assert {(row, column): share for row, column, share in rows if share} == pytest.approx(shares)
    shown = " ".join(f"{100 * share:.0f}" for share in shares.values() if share > 0.005)
    assert shown in prose(page, "heat")
    assert f"exact: it counts every sequence of two plays, {len(replies):,}" in prose(page, "heat")
    assert "sample" not in prose(page, "heat")


def test_the_spread_is_that_of_every_sequence(full, page):
    listed = boardspace.sql("SELECT first_score, second_score FROM all_sequences", **full)
    totals = sorted(sum(row.values()) for row in listed.to_pylist())
    assert (
        f"score {statistics.mean(totals):.1f} on average. "
        f"The median is {statistics.median_low(totals)}, "
        f"and no total is commoner than {statistics.mode(totals)}. The lowest is {totals[0]}, "
        f"and the highest is {totals[-1]}, for {totals.count(totals[-1])} sequence"
    ) in prose(page, "spread")
    assert f"add up to {len(totals):,}." in prose(page, "spread")


def test_the_sampled_heat_map_is_near_the_exact_shares(tea):
    boardspace.count_openings(**tea.source)
    page = report()
    assert "percent of a sample" in page and "is exact" not in prose(page, "heat")
    index, exact, pairs = boardspace.open_index(**tea.source), Counter(), 0
    with boardspace.connect(**tea.source) as database:
        openings = database.sql("SELECT square || ' ' || word FROM placements").fetchall()
        sample = sample_replies(index, database.sql(SAMPLED_FROM).to_arrow_table())
        database.register("reply_sample", sample)
        shares = {divmod(5 * r + c - 6, 5): s for r, c, s in database.sql(SAMPLED_HEAT).fetchall()}
    for (opening,) in openings:
        for reply in boardspace.replies(opening, lexicon=index).to_pylist():
            plays = [opening, f"{reply['square']} {reply['word']}"]
            exact.update(
                divmod(p, 5)
                for p in boardspace.make_board(after=plays, lexicon=index).position.fresh
            )
            pairs += 1
    assert shares == pytest.approx({cell: n / pairs for cell, n in exact.items()}, abs=0.02)
    shown = " ".join(f"{100 * share:.0f}" for share in shares.values() if share > 0.005)
    assert shown in prose(page, "heat")


def test_names_and_definitions_stay_text(page):
    assert NAME not in page
    assert "<script" not in page
    assert "<b>&lt;b&gt;&amp;x$</b>" in page
    assert DEFINITION in prose(page, "openings")


def test_the_page_stands_alone(full, page):
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids))
    links = re.findall(r'(?:href="|src="|url\()(?!data:image/svg)([^")]*)', page)
    assert set(links) <= {f"#{name}" for name in ids}
    assert not re.search(r"https?:|@import", re.sub(r'xmlns="[^"]*"', "", page))
    assert str(full["output"].parent) not in page


def test_the_command_writes_the_same_page_again(full, page):
    result = CliRunner().invoke(group, ["report", "--output", full["output"], "--format", "json"])
    path = full["output"] / NAME / "tea" / "report.html"
    assert json.loads(result.stdout) == [{"path": str(path)}]
    assert path.read_text("utf-8") == page


def test_the_command_names_its_lexicon_once(full, cli):
    assert cli("report", "--output", full["output"]).stderr.count(f"Lexicon {NAME}") == 1


def test_each_figure_is_saved_as_the_file_that_the_page_offers(full, page, cli):
    result = cli("report", "--output", full["output"], "--charts", "new/charts")
    offered = re.findall(r'download="([^"]*)" href="data:image/svg\+xml;base64,([^"]*)"', page)
    saved = {path.name: path.read_bytes() for path in Path("new/charts").iterdir()}
    assert saved == {name: base64.b64decode(data) for name, data in offered}
    assert f"Saved {page.count('<figure>')} SVG files" in result.stderr
    titles = []
    for name, _ in offered:
        svg = ElementTree.fromstring(saved[name])
        titles.append(svg.find(f"{SVG}title").text)
        assert svg.find(f"{SVG}rect").get("fill") == "#fff"
        assert f"tea, with {NAME}" in [text.text for text in svg.findall(f"{SVG}text")]
        assert len(svg.find(f"{SVG}svg"))
        named = set(re.findall(rb' id="([^"]*)"', saved[name]))
        assert set(re.findall(rb'(?:href="|url\()#([^")]*)', saved[name])) <= named
    assert titles == [html.unescape(title) for title in re.findall("<h3>(.*)</h3>", page)]


def test_a_file_cannot_take_the_charts(tea, cli):
    store_by_tiles(tea.source, "output", TEA_BY_TILES)
    Path("taken").write_text("mine")
    assert "folder with --charts" in cli("report", "--charts", "taken", status=2).stderr
    assert Path("taken").read_text() == "mine"


def headlines(page):
    found = re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", page)
    return {name: re.sub("&nbsp.*<sup>(.*)</sup>", r"e\1", figure) for name, figure in found}


def test_the_first_sizes_are_exact_and_the_rest_is_said_to_be_estimated(page):
    assert "Tiles Boards Sequences 2 12 12 3 66 84 4 224 524 Boards" in prose(page, "tiles")
    assert list(headlines(page).items())[2:] == [
        ("In all, by estimate", "2.00e120"),
        ("Finished boards, by estimate", "1.00e119"),
        ("Games, by estimate", "1.00e240"),
    ]
    text = prose(page, "estimate")
    assert "finished boards are estimated at 1.00 × 10 119 (95% interval: 7.9 × 10 118 to" in text
    assert "games are estimated at 1.00 × 10 240 (95%" in text
    assert "boards after three plays are estimated at 1,000 (95% interval: 790 to 1,260)" in text
    assert "Estimated sequences of plays" in text
    assert text.count("growth exact") == 2 and "black points are exact" in text


def test_an_exact_figure_takes_the_place_of_its_estimate(tea):
    store_estimates(tea.source, "output", slope=0.5)
    assert "make those plays are estimated at 10,000 (" in prose(report(), "estimate")
    store_by_tiles(tea.source, "output", TEA_BY_TILES)
    store(tea.source, "output", sequences=pa.table({"plays": [1, 2, 3], "sequences": [4, 5, 6]}))
    page = report()
    assert headlines(page) == {
        "Ways to make three plays, exactly": "6",
        "In all, exactly": "8,293",
        "Finished boards, exactly": "4,927",
        "Games, exactly": "61,708",
    }
    assert "7 2,783 46,850 2,783 46,850 8 3,064 103,870 0 0" in prose(page, "tiles")
    assert not re.search("(games|finished boards|those plays) are est", prose(page, "estimate"))


def test_a_count_by_tiles_is_enough_for_a_page(tea):
    rows = [*TEA_BY_TILES[:2], {"tiles": 4, "boards": 2**53 + 1, "sequences": 10**30 + 1}]
    store_by_tiles(tea.source, "output", rows, whole=False)
    page = report()
    assert sections(page) == ["tiles"]
    assert headlines(page) == {"Of 4 tiles, exactly": f"{2**53 + 1:,}"}
    assert f"4 {2**53 + 1:,} {10**30 + 1:,}" in prose(page, "tiles")


@pytest.mark.parametrize(("sizes", "panels"), [(3, 2), (40, 1)])
def test_crowded_exact_points_are_drawn_again_close_up(sizes, panels):
    walk = [{"n": n, "log10": n, "log10_low": n - 1, "log10_high": n + 1} for n in range(1, 41)]
    exact = [{"n": n, "log10": n} for n in range(1, sizes + 1)]
    in_the_legend = 1
    dots = re.findall("<use [^>]*fill: #26221c", tiles_chart(walk, [], exact, None))
    assert len(dots) == panels * sizes + in_the_legend


def test_methods_that_disagree_are_said_to(tea, page):
    store_estimates(tea.source, "output", slope=0.5, apart=0.3)
    assert "do not overlap" in prose(report(), "estimate")
    assert report().count("by an unsettled estimate") == 3
    assert "overlap" not in prose(page, "estimate")


def test_a_count_too_long_to_store_is_said_to_be(tea):
    rows = [{"tiles": n, "boards": 1, "sequences": 10**n, "finished": 1} for n in (2, 39)]
    store_by_tiles(tea.source, "output", [row | {"games": row["sequences"]} for row in rows])
    assert "and the games over 38 digits" in prose(report(), "tiles")


def test_a_small_estimate_goes_without_the_guess(tea):
    store_estimates(tea.source, "output", slope=0.5)
    page = report()
    assert sections(page) == ["estimate", "typical"]
    assert "Slashdot" not in page


def test_tiles_of_several_letters_and_a_list_that_moves_or_changes(caplog):
    source = make_game("OCHO\nCHO\nOO\n", ["CH", "O"])
    boardspace.count_openings(**source)
    Path("moved").mkdir()
    moved = Path("words.txt").rename("moved/words.txt")
    page = report(lexicon=moved, game="game")
    assert sections(page) == COUNTED
    assert "O[CH]O" in page

    for text in None, "OO\n":
        if text:
            Path("words.txt").write_text(text)
        assert report() == page
    Path(source["game"]).unlink()
    page = report()
    assert sections(page) == COUNTED[:3]
    assert "are left out" in page
    assert "leaves out the boards and the heat map" in caplog.text


@pytest.mark.parametrize(
    ("words", "expected"), [("ABABA", ["totals"]), ("AAA", ["totals", "ladder"])]
)
def test_games_without_openings_or_replies(words, expected):
    boardspace.count_replies(**make_game(words, "AB"), scores=True)
    assert sections(report()) == expected


def test_a_game_without_a_board():
    boardspace.solve_racks(**make_game("AB\nABA\n", "AB", "rack_size = 3"))
    assert sections(report()) == ["scores"]


def test_what_is_missing_gets_a_list_of_the_runs(tea):
    with pytest.raises(boardspace.BoardspaceError, match="no run in output yet"):
        report()
    index = boardspace.open_index(**tea.source)
    open_run(index, "output").refresh()
    with pytest.raises(
        boardspace.BoardspaceError, match=r"count-openings. with its word list and game\.$"
    ):
        report()
    with pytest.raises(boardspace.BoardspaceError, match=r"(?s)count-op.*`lexicon='tea'` `game="):
        report(**small_game("scarce").source)


def test_numbers_round_as_they_are_said():
    assert [*map(roughly, (12.4, 999_999, 345_306_312_568))] == ["12", "1 million", "345 billion"]


@pytest.mark.parametrize(
    ("figures", "shown"),
    [
        ((9986, 9846, 10128), ["9,990", "9,840", "10,130"]),
        ((12, 12, 12), ["12", "12", "12"]),
        ((1000, 1000, 1000), ["1,000", "1,000", "1,000"]),
        ((500, 3.19, 78_321), ["500", "3.1", "78,330"]),
        ((31_623, None, None), ["32,000", None, None]),
        ((9.986e79, 9.846e79, 1.0128e80), ["9.99e79", "9.84e79", "1.013e80"]),
    ],
)
def test_an_interval_is_rounded_to_its_own_precision_and_outward(figures, shown):
    logs = (figure and math.log10(figure) for figure in figures)
    found = power(dict(zip(("log10", "log10_low", "log10_high"), logs, strict=True)))
    assert [x and re.sub("&nbsp.*<sup>(.*)</sup>", r"e\1", x) for x in found] == shown


def test_the_record_may_open_down():
    Path("words.txt").write_text("CAT\nACT\nTACT\nAT\nTA\n")
    source = {"lexicon": "words.txt", "game": GAMES.parent / "inputs" / "lopsided.toml"}
    count = boardspace.count_replies(**source)
    record = count.highest.to_pylist()[0]
    (across,) = boardspace.sql("SELECT max(score + reply_score) FROM best_replies", **source)[0]
    assert record["first_square"].startswith("C") and record["total"] > across.as_py()
    page = report(**source)
    assert f"two plays: {record['total']} " in prose(page, "record")
    assert f"{record['first_square']} {record['first_word']} " in prose(page, "record")
    assert "across or down" in prose(page, "best")

    (count.folder / "best_replies_down.parquet").unlink()  # as in an early run
    with boardspace.collect_notices() as notices:
        assert sections(report(**source)) == COUNTED
    assert "Run `count-replies` again" in notices[-1]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_nothing_overflows_on_a_desktop_or_a_phone(page, tmp_path):
    """Frames set the widths, because a headless window cannot be as narrow as a phone."""
    widths = [1280, 390, 320]
    frames = "".join(f'<iframe width={w} srcdoc="{html.escape(page)}"></iframe>' for w in widths)
    script = """onload = () => document.body.textContent = JSON.stringify(
        Array.from(window, ({innerWidth, document: {documentElement: root}}) => [
            innerWidth,
            root.scrollWidth - root.clientWidth,
            [...root.querySelectorAll("svg")].filter(svg => svg.clientWidth > 250).length,
        ]))"""
    harness = tmp_path / "frames.html"
    harness.write_text(f"<meta charset=utf-8><script>{script}</script>{frames}", "utf-8")
    command = ["chromium", *CHROMIUM_FLAGS, f"--user-data-dir={tmp_path / 'profile'}"]
    command += ["--no-sandbox"] * (os.geteuid() == 0) + ["--dump-dom", harness.as_uri()]
    shown = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    measured = json.loads(re.search(r"<body>(.*)</body>", shown, re.S)[1])
    assert measured == [[width, 0, page.count("<svg")] for width in widths]
