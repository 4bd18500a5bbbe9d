"""A larger board, tiles of two letters, and no board."""

from playwright.sync_api import expect

from benchmarks.driving import serving
from browser.pages import HERE, SMALL, WORDS, button, expect_row, expect_tiles, type_at


def test_super_scrabble(visit):
    with serving("--game", "super-scrabble", *SMALL) as site:
        page = visit(f"{site}/solve?rack=S", width=400)
        expect(page.get_by_role("gridcell")).to_have_count(21 * 21)
        expect(page.locator("#square-A1")).to_have_attribute("aria-label", "A1, quadruple word")
        type_at(page, "S21", "cat")
        expect_tiles(page, "S21 C", "T21 A", "U21 T")
        expect_row(page, "plays", "21R", "SCATshoo", "", "7")
        expect(page.get_by_role("grid")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == 400


def test_spanish_tiles(visit):
    words, leaves = HERE / "spanish.txt", HERE / "leaves.csv"
    with serving("--game", "scrabble-spanish", "--lexicon", words, "--leaves", leaves) as site:
        page = visit(f"{site}/solve")
        type_at(page, "H8", "[ch]e")
        expect_tiles(page, "H8 CH", "I8 E")
        page.fill("#rack", "LE")
        page.fill("#pattern", "L??*E")
        expect_row(page, "plays", "8F", "LE[CH]E", "", "8")
        type_at(page, "A1", "?")
        button(page, "CH").click()
        button(page, "Ñ").click()

        expect(page.locator("#unseen li")).to_contain_text(["CH 0", "Ñ 0", "? 1"])
        page.reload()
        expect_tiles(page, "A1 blank CH", "B1 Ñ", "H8 CH", "I8 E")


def test_a_game_without_a_board(visit):
    with serving("--game", "word-game", *WORDS) as site:
        page = visit(f"{site}/solve")
        expect(page.get_by_role("grid")).to_have_count(0)
        expect(page.get_by_label("Equity")).to_be_hidden()
        button(page, "Draw").click()
        expect(page.locator("#rack")).not_to_have_value("")
        page.fill("#rack", "ZIUQ")
        button(page, "QUIZ").click()
        expect(page.locator("#entry")).to_contain_text("a short test")
        page.go_back()
        expect(page.locator("#plays button")).to_have_text(["QUIZ"])
        page.get_by_role("link", name="Boards", exact=True).click()
        expect(page.get_by_role("heading")).to_have_text("No boards")
        expect(page.locator("#status")).to_have_text("Ready")
