"""By keyboard alone, with labels, in the dark, and in a narrow window."""

import pytest
from playwright.sync_api import expect

from browser.pages import CAT, CAT_TILES, button, expect_tiles, press

PAGES = {
    f"/solve?board={CAT}&rack=AEGST&rank=equity": "#plays tr",
    "/boards?opening=8G+CAT": "#replies tr",
    "/words?word=TAG": "#found tr",
}
_CONTROLS = {"button", "checkbox", "grid", "gridcell", "link", "progressbar", "radio", "textbox"}


def tab_to(page, selector, key="Tab"):
    for _ in range(40):
        press(page, key)
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"{key} does not reach {selector}")


def test_solving_by_keyboard(solve):
    tab_to(solve, ".board")
    press(solve, "ArrowLeft", "c", "a", "t")
    tab_to(solve, "#rack", "Shift+Tab")
    press(solve, "s", "Enter")
    expect_tiles(solve, "J8 S", kind=".ghost")
    press(solve, "ArrowDown")
    expect_tiles(solve, "F8 S", kind=".ghost")
    press(solve, "Enter")
    expect_tiles(solve, "F8 S", *CAT_TILES)
    expect(solve.locator("#rack")).to_be_focused()
    tab_to(solve, "#undo")
    press(solve, "Space")
    expect_tiles(solve, *CAT_TILES)
    tab_to(solve, "[name=rank]")
    press(solve, "ArrowRight")
    expect(solve.locator("#plays-table th").last).to_have_text("Equity")


def test_boards_and_words_by_keyboard(visit, site):
    page = visit(f"{site}/boards?id=0")
    expect(page.locator("#title")).to_have_text("Board 0")
    tab_to(page, "#next")
    press(page, "Enter")
    expect(page.locator("#title")).to_have_text("Board 1")
    tab_to(page, "nav a:last-child", "Shift+Tab")
    press(page, "Enter")
    expect(page.locator("#found-title")).to_have_text("25 words")
    tab_to(page, "#anagram")
    press(page, "a", "z")
    expect(page.locator("#found-title")).to_have_text("1 word")
    tab_to(page, "#found button")
    press(page, "Enter")
    expect(page.locator("#entry")).to_contain_text("pizza")


@pytest.mark.parametrize("path", PAGES)
def test_labels_widths_and_colours(visit, site, game_file, path):
    page = visit(site + path, width=400)
    page.wait_for_selector(PAGES[path])
    if path.startswith("/solve"):
        page.set_input_files("#file", game_file)
        page.wait_for_selector("#turns tr")
        button(page, "Paste board").click()

    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = [node for node in nodes if node.get("role", {}).get("value") in _CONTROLS]
    assert len(controls) > 10
    for control in controls:
        name = control["name"]
        source = next((s for s in name["sources"] if "value" in s), {})
        assert name["value"].strip() and source["type"] != "placeholder", control

    wide = (
        "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.outerHTML.slice(0, 99))"
    )
    assert page.locator("html, .scroll").evaluate_all(wide) == []

    expect(page.locator("body")).to_have_css("background-color", "rgb(250, 247, 239)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 25, 23)")


def test_a_narrow_window_shows_the_board_and_the_first_plays_together(visit, site):
    page = visit(f"{site}/solve?board={CAT}&rack=AEST", width=400)
    for part in page.locator("#rack"), page.get_by_role("grid"), page.locator("#plays tr").nth(1):
        expect(part).to_be_in_viewport(ratio=0.99)
