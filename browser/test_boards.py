"""The Boards page."""

import re

from playwright.sync_api import expect

import boardspace
from browser.pages import (
    CAT,
    CAT_TILES,
    HERE,
    button,
    error,
    expect_row,
    expect_tiles,
    expect_url,
    press,
    type_at,
    url,
)

LEXICON = HERE / "words.txt"


def expect_board(page, number):
    (found,) = boardspace.show(number, lexicon=LEXICON)
    expect(page.locator("#title")).to_have_text(f"Board {number:,}")
    expect(page.locator("#plays .square")).to_have_text([play.split()[0] for play in found.plays])
    expect(page.locator("#plays button")).to_have_text([play.split()[1] for play in found.plays])
    expect_url(page, f"?id={number}")


def test_numbers_reload_back_and_bookmarks(visit, site):
    page = visit(f"{site}/boards?id=0")
    expect_board(page, 0)
    expect(button(page, "Previous board")).to_be_disabled()
    button(page, "Next board").click()
    expect_board(page, 1)
    page.fill("#id", "1,000")
    press(page, "Enter")
    expect_board(page, 1000)
    button(page, "Previous board").click()
    expect_board(page, 999)
    page.reload()
    expect_board(page, 999)
    page.go_back()
    expect_board(page, 1000)
    expect_board(visit(page.url), 1000)
    with page.expect_response("**/api/board") as picking:
        button(page, "Random").click()
    expect_board(page, int(picking.value.json()["id"]))


def test_bad_fields_keep_the_board(visit, site):
    page = visit(url(site, "boards", board=CAT))
    expect_tiles(page, *CAT_TILES)
    for field, text, said in ("id", "ten", "whole number"), ("opening", "8H ZZZ", "ZZZ"):
        page.fill(f"#{field}", text)
        press(page, "Enter")
        expect(error(page, field)).to_contain_text(said)
    page.fill("#pasted", "15/15/15")
    button(page, "Check").click()
    expect(error(page, "board")).to_contain_text("3 rows")
    expect_tiles(page, *CAT_TILES)


def test_a_typed_board_gets_its_verdict_plays_and_number(visit, site):
    page = visit(url(site, "solve", board=CAT))
    expect(page.locator("#unseen-count")).to_have_text("97")
    page.get_by_role("link", name="Check board").click()
    expect(page.locator("#title")).to_have_text("A legal board")
    expect_row(page, "plays", "8G", "CAT", "10")
    (verdict,) = boardspace.check(CAT, lexicon=LEXICON)
    expect(page.locator("#detail")).to_have_text(f"It is board {verdict.id:,}.")
    type_at(page, "J8", "z")
    expect(page.locator("#title")).to_have_text("Not legal: a word is not in the list")
    expect(page.locator("#detail")).to_contain_text("CATZ")
    page.go_back()
    expect_tiles(page, *CAT_TILES)
    page.locator("#detail a").click()
    expect_board(page, verdict.id)
    page.get_by_role("link", name="Open in Solve").click()
    expect(page.locator("#unseen-count")).to_have_text("97")
    expect_tiles(page, *CAT_TILES)


def test_replies_by_kind(visit, site):
    replies = boardspace.replies("8G CAT", lexicon=LEXICON).drop_null().to_pylist()
    page = visit(f"{site}/boards?id=0")
    page.fill("#opening", "8g CAT")
    button(page, "Show replies").click()
    expect(page.locator("#title")).to_have_text(
        f"{len(replies)} replies to 8G CAT, which scores 10"
    )
    expect(page.locator("#replies .key").first).to_have_text(str(max(r["score"] for r in replies)))
    page.get_by_role("button", name=re.compile("^extend")).click()
    expect_url(page, "&kind=extend")
    page.reload()
    expect(page.locator("#replies button")).to_have_text(["CATS", "SCAT"])
    button(page, "SCAT").hover()
    expect_tiles(page, "F8 S", kind=".ghost")
    button(page, "SCAT").click()
    expect(page.locator("#title")).to_have_text("A legal board")
    expect_tiles(page, "F8 S", *CAT_TILES)
    page.go_back()
    expect(page.locator("#replies button")).to_have_text(["CATS", "SCAT"])
