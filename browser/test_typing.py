"""Putting a position on the board of Solve."""

from playwright.sync_api import expect

from browser.pages import (
    CAT,
    CAT_TILES,
    button,
    error,
    expect_row,
    expect_tiles,
    expect_url,
    paste,
    press,
    type_at,
    url,
)


def test_typing_across_and_down(solve):
    type_at(solve, "G8", "cat")
    solve.keyboard.type(" SEA")
    expect_tiles(solve, *CAT_TILES, "J8 S", "J9 E", "J10 A")
    expect_url(solve, "/6CATS5/9E5/9A5/15/15/15/15/15")


def test_a_second_click_turns(solve):
    solve.click("#square-H8")
    type_at(solve, "H8", "at")
    expect_tiles(solve, "H8 A", "H9 T")
    expect(button(solve, "↓ Down")).to_be_visible()


def test_arrows_move_and_turn_and_stop_at_the_edge(solve):
    solve.click("#square-A1")
    press(solve, "ArrowUp", "ArrowLeft", "ArrowRight", "a", "t", "ArrowDown", "s", "e")
    expect_tiles(solve, "B1 A", "C1 T", "D2 S", "D3 E")


def test_a_word_stops_at_the_edge(solve):
    type_at(solve, "N8", "cats")
    expect_tiles(solve, "N8 C", "O8 A")


def test_backspace_restores_what_was_typed_over_and_delete_removes(solve):
    type_at(solve, "G8", "cats")
    press(solve, "Backspace")
    expect_tiles(solve, *CAT_TILES)
    type_at(solve, "G8", "s")
    expect_tiles(solve, "G8 S", "H8 A", "I8 T")
    press(solve, "Backspace")
    expect_tiles(solve, *CAT_TILES)
    press(solve, "Delete")
    expect_tiles(solve, "H8 A", "I8 T")


def test_blanks_by_key_and_by_button_score_nothing(solve):
    type_at(solve, "G8", "?cat")
    expect_tiles(solve, "G8 blank C", "H8 A", "I8 T")
    solve.fill("#rack", "S")
    expect_row(solve, "plays", "8F", "ScATshoo", "", "3")
    solve.click("#square-G8")
    button(solve, "Blank").click()
    expect_tiles(solve, *CAT_TILES)
    expect_row(solve, "plays", "8G", "CATSsmall felines", "", "6")


def test_fast_typing_loses_nothing(solve):
    solve.fill("#rack", "S")
    type_at(solve, "A8", "abcdefghijklmno")
    press(solve, *["Backspace"] * 3)
    solve.keyboard.type("xyz")
    expect_tiles(solve, *map("{}8 {}".format, "ABCDEFGHIJKLMNO", "ABCDEFGHIJKLXYZ"))
    expect_url(solve, "/ABCDEFGHIJKLXYZ/15/15/15/15/15/15/15&rack=S")


def test_pasting_on_the_board_takes_the_rack_too(solve):
    paste(solve, f"{CAT} AES/ 0/0 0")
    expect_tiles(solve, *CAT_TILES)
    expect(solve.locator("#rack")).to_have_value("AES")
    paste(solve, "15/15/15")
    expect(error(solve, "board")).to_contain_text("3 rows")
    expect_tiles(solve, *CAT_TILES)


def test_a_bad_board_in_the_form_loses_nothing_and_a_grid_loads(visit, site):
    page = visit(url(site, "solve", board=CAT))
    button(page, "Paste board").click()
    page.fill("#pasted", "15/15/15")
    button(page, "Load").click()
    expect(page.locator("#pasted + .error")).to_contain_text("3 rows")
    expect(page.locator("#pasted")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#pasted")).to_have_value("15/15/15")
    expect_tiles(page, *CAT_TILES)

    page.fill("#pasted", "\n".join(["." * 15] * 7 + [".......ZA......"] + ["." * 15] * 7))
    button(page, "Load").click()
    expect_tiles(page, "H8 Z", "I8 A")
    expect(page.locator("#paste-form")).to_be_hidden()


def test_a_bad_board_in_the_url_can_be_mended(visit, site):
    page = visit(f"{site}/solve?board=15/15/15")
    expect(error(page, "board")).to_contain_text("3 rows")
    expect_url(page, "?board=15/15/15")
