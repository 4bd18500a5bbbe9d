"""Racks, plays and what else Solve shows."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.driving import serving
from browser.pages import (
    CAT,
    CAT_TILES,
    COMPILING_MS,
    WORDS,
    button,
    error,
    expect_row,
    expect_tiles,
    expect_url,
    press,
    type_at,
    url,
)


@pytest.fixture
def cat(visit, site):
    page = visit(url(site, "solve", board=CAT, rack="SV"))
    expect_row(page, "plays", "8G", "CATSsmall felines", "V", "6")
    return page


def test_score_and_equity(solve):
    solve.fill("#rack", "cats")
    expect_row(solve, "plays", "8E", "ACTSdoes", "", "12")
    solve.get_by_label("Equity").check()
    expect_row(solve, "plays", "8F", "ACTdo", "S", "10", "40.0")
    solve.fill("#rack", "SVV")
    expect_row(solve, "plays", "–", "Exchange VV", "S", "0", "30.0")


def test_leaves_are_learned_in_the_background(visit):
    """The page is told that they are half learned until the test has seen it solve by score."""

    def by_score(route):
        route.continue_(post_data=route.request.post_data_json | {"rank": ""})

    def half_learned(route):
        leaves = {"done": False, "share": 0.5, "error": ""}
        route.fulfill(json=route.fetch().json() | {"leaves": leaves})

    def hold_back(page):
        page.route("**/api/status", half_learned)
        page.route("**/api/solve", by_score)

    with serving(*WORDS) as site:
        page = visit(url(site, "solve", rack="CATS", rank="equity"), before=hold_back)
        expect_row(page, "plays", "8E", "ACTSdoes", "", "12")
        expect(page.locator("#status")).to_contain_text("learning leaves, 50%")
        expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
        page.unroute_all(behavior="wait")
        expect(page.locator("#status")).to_have_text("Ready", timeout=COMPILING_MS)
        expect(page.locator("#plays-table th").last).to_have_text("Equity")
        expect(page.get_by_role("progressbar")).to_be_hidden()


def test_draw_fills_the_rack(cat):
    button(cat, "Draw").click()
    expect(cat.locator("#rack")).to_have_value(re.compile(r"^(?=.*S)(?=.*V)[A-Z?]{7}$"))
    expect(cat.locator("#unseen-count")).to_have_text("90")
    expect_tiles(cat, *CAT_TILES)


def test_the_filter(cat):
    cat.get_by_label("Filter").fill("s*")
    expect(cat.locator("#plays button")).to_have_text(["SCAT"])
    cat.get_by_label("Filter").fill("[s")
    expect(error(cat, "pattern")).to_contain_text("[")
    cat.get_by_label("Filter").fill("q*")
    expect(cat.locator("#no-plays")).to_contain_text("nothing to play")
    expect(error(cat, "pattern")).to_be_hidden()


def test_every_use_of_a_blank_and_more_rows(solve):
    solve.fill("#rack", "AT?")
    solve.get_by_label("Filter").fill("AT")
    expect(solve.locator("#plays button")).to_have_text(["AT"] * 2)
    solve.get_by_label("Every use of a blank").check()
    expect(solve.locator("#plays tr")).to_have_count(6)
    solve.get_by_label("Filter").fill("")
    expect(solve.locator("#plays tr").nth(6)).to_be_visible()
    solve.fill("#rack", "ACEST?")
    expect(solve.locator("#plays tr")).to_have_count(50)
    button(solve, "Show more").click()
    expect(solve.locator("#plays tr").nth(50)).to_be_attached()


def test_a_bad_rack_keeps_the_board(cat):
    cat.fill("#rack", "S3")
    expect(error(cat, "rack")).to_contain_text("3")
    expect(cat.locator("#rack")).to_have_attribute("aria-invalid", "true")
    expect(cat.locator("#plays tr")).to_have_count(0)
    expect_tiles(cat, *CAT_TILES)


def test_pointing_choosing_and_undo(cat):
    button(cat, "SCAT").hover()
    expect_tiles(cat, "F8 S", kind=".ghost")
    cat.hover("header")
    expect_tiles(cat, kind=".ghost")
    button(cat, "CATS").click()
    expect_tiles(cat, *CAT_TILES, "J8 S")
    expect(cat.locator("#rack")).to_have_value("V")
    button(cat, "Clear").click()
    expect_tiles(cat)
    button(cat, "Undo").click()
    expect_tiles(cat, *CAT_TILES, "J8 S")
    press(cat, "ControlOrMeta+z")
    expect_tiles(cat, *CAT_TILES)
    expect(cat.locator("#rack")).to_have_value("SV")
    expect(button(cat, "Undo")).to_be_disabled()


def test_unseen_tiles_phonies_and_notices(cat):
    expect(cat.locator("#unseen-count")).to_have_text("95")
    expect(cat.locator("#unseen li")).to_contain_text(["A 8", "C 1", "S 3", "V 1", "? 2"])
    expect_tiles(cat, kind=".phony")
    type_at(cat, "I9", "z")
    expect_tiles(cat, "I8 T", "I9 Z", kind=".phony")
    expect(cat.locator("#notices")).to_contain_text("TZ")
    cat.fill("#rack", "Z")
    expect(cat.locator("#notices")).to_contain_text("The bag could not deal Z")
    button(cat, "Clear").click()
    expect(cat.locator("#notices li")).to_have_count(0)


def test_copy_cgp(cat):
    button(cat, "Copy CGP").click()
    expect(cat.locator("#done")).to_have_text("The position is copied.")
    assert cat.evaluate("navigator.clipboard.readText()") == f"{CAT} SV/ 0/0 0"


def test_save_svg(cat):
    with cat.expect_download() as saving:
        button(cat, "Save SVG").click()
    assert saving.value.suggested_filename == "board.svg"
    picture = ElementTree.parse(saving.value.path()).getroot()
    assert picture.tag.endswith("svg")
    assert "T" in picture.itertext()  # the columns end at O


def test_reload_back_and_bookmarks(visit, cat):
    cat.get_by_label("Equity").check()
    expect_url(cat, "&rank=equity")
    cat.get_by_label("Filter").fill("s*")
    expect_url(cat, "&pattern=s*")
    cat.reload()
    for page in cat, visit(cat.url):
        expect_row(page, "plays", "8F", "SCATshoo", "V", "6", "6.0")
        expect(page.get_by_label("Filter")).to_have_value("s*")
    button(cat, "SCAT").click()
    expect_url(cat, "&rack=V&rank=equity")
    cat.go_back()
    expect_tiles(cat, *CAT_TILES)
    expect(cat.locator("#rack")).to_have_value("SV")
    cat.go_forward()
    expect_tiles(cat, "F8 S", *CAT_TILES)
    cat.reload()
    button(cat, "Undo").click()
    expect_tiles(cat, *CAT_TILES)


def test_the_menu_returns_to_the_position(cat):
    cat.get_by_role("link", name="Words").click()
    expect(cat.locator("#found-title")).to_have_text("25 words")
    cat.get_by_role("link", name="Solve").click()
    expect_tiles(cat, *CAT_TILES)


def test_enter_in_the_rack_goes_to_the_first_play_and_does_not_make_it(cat):
    cat.press("#rack", "Enter")
    expect(cat.locator("#plays button").first).to_be_focused()
    expect(cat.locator("#rack")).to_have_value("SV")
