"""A late answer never replaces a newer one, nor what was typed meanwhile."""

import pytest
from playwright.sync_api import expect

from browser.pages import (
    CAT,
    CAT_TILES,
    Held,
    button,
    expect_row,
    expect_tiles,
    expect_url,
    paste,
    type_at,
    url,
)

_NO_ABORT = "AbortController.prototype.abort = () => {}"


@pytest.fixture
def open_page(visit, site):
    """With requests that cannot be aborted, so that the late answer does arrive."""
    return lambda path: visit(site + path, before=lambda page: page.add_init_script(_NO_ABORT))


@pytest.mark.parametrize(
    ("path", "route", "field", "shown", "text"),
    [
        ("/solve", "solve", "#rack", "#plays button", "ZA"),
        ("/words", "find", "#anagram", "#found button", "ZA"),
        ("/words", "word", "#word", "#entry h2", "ZA is in words"),
    ],
)
def test_typing_again(open_page, path, route, field, shown, text):
    page = open_page(path)
    page.wait_for_selector("#found tr, #unseen li")
    held = Held(page, route)
    page.fill(field, "CAT")
    held.wait()
    page.fill(field, "ZA")
    expect(page.locator(shown).first).to_have_text(text)
    held.release()
    expect(page.locator(shown).first).to_have_text(text)


def test_a_rack_typed_while_one_is_drawn(open_page):
    page = open_page("/solve")
    held = Held(page, "draw")
    button(page, "Draw").click()
    page.fill("#rack", "ZA")
    held.release()
    expect(page.locator("#rack")).to_have_value("ZA")


def test_a_board_typed_while_one_is_pasted(open_page):
    page = open_page("/solve")
    page.wait_for_selector("#unseen li")
    held = Held(page, "position")
    paste(page, CAT)
    held.wait()
    type_at(page, "G8", "za")
    held.release()
    expect_tiles(page, "G8 Z", "H8 A")


def test_a_rack_typed_while_a_bookmark_opens(visit, site):
    held = []
    page = visit(url(site, "solve", board=CAT), before=lambda p: held.append(Held(p, "position")))
    page.fill("#rack", "S")
    held[0].release()
    expect_tiles(page, *CAT_TILES)
    expect_row(page, "plays", "8G", "CATSsmall felines", "", "6")


def test_boards_stepped_quickly(open_page):
    page = open_page("/boards?id=3")
    expect(page.locator("#title")).to_have_text("Board 3")
    held = Held(page, "board")
    button(page, "Next board").click()
    held.wait()
    button(page, "Next board").click()
    expect(page.locator("#title")).to_have_text("Board 5")
    held.release()
    expect(page.locator("#title")).to_have_text("Board 5")
    expect_url(page, "?id=5")


def test_a_number_typed_while_a_board_is_picked(visit, site):
    held = []
    page = visit(f"{site}/boards", before=lambda p: held.append(Held(p, "board")))
    page.fill("#id", "1,000,000")
    held[0].release()
    expect(page.locator("#title")).to_contain_text("Board")
    expect(page.locator("#id")).to_have_value("1,000,000")
