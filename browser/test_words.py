"""The Words page, and definitions wherever they are shown."""

import pytest
from playwright.sync_api import expect

from browser.pages import button, error, expect_row, expect_url


def expect_found(page, *words):
    expect(page.locator("#found button")).to_have_count(len(words))
    for word in words:
        expect(button(page, word)).to_be_visible()


def test_finding(visit, site):
    page = visit(f"{site}/words")
    expect(page.locator("#found-title")).to_have_text("25 words")
    page.fill("#anagram", "at?")
    expect_found(page, "ACT", "ATE", "CAT", "EAT", "SAT", "TAG", "TEA")
    page.fill("#pattern", "*t")
    expect_found(page, "ACT", "CAT", "EAT", "SAT")
    page.fill("#without", "c")
    expect_found(page, "EAT", "SAT")
    page.fill("#with", "e")
    expect_row(page, "found", "S", "EATdine", "S", "3", "1,143", "2")
    page.fill("#length", "long")
    expect(error(page, "length")).to_contain_text("long")
    expect(page.locator("#anagram")).to_have_value("at?")


def test_looking_up_reload_back_and_bookmarks(visit, site):
    page = visit(f"{site}/words?pattern=C*")
    button(page, "CAT").click()
    expect_url(page, "?pattern=C*&word=CAT")
    page.reload()
    for window in page, visit(page.url):
        expect(window.locator("#entry p")).to_have_text("a small feline")
        expect(window.locator("#entry dd")).to_contain_text(["ACT", "S", "S", "5"])
        expect_found(window, "CAT", "CATS", "CAST")
    page.get_by_role("link", name="ACT").click()
    expect(page.locator("#entry h2")).to_have_text("ACT is in words")
    page.fill("#word", "tac")
    expect(page.locator("#entry h2")).to_have_text("TAC is not in words")
    page.go_back()
    expect(page.locator("#entry h2")).to_have_text("ACT is in words")


@pytest.mark.parametrize(
    ("path", "places"),
    [("/words?pattern=TAG&word=TAG", ["#found", "#entry"]), ("/solve?rack=TAG", ["#plays"])],
)
def test_a_definition_stays_text(visit, site, path, places):
    page = visit(site + path)
    for place in places:
        expect(page.locator(place)).to_contain_text("<b>a label</b>")
        expect(page.locator(f"{place} :is(img, b)")).to_have_count(0)
