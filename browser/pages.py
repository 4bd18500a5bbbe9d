"""What the tests do on a page, and what they expect to see there. Every check waits for it."""

import re
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

HERE = Path(__file__).parent
WORDS = "--lexicon", HERE / "words.txt"
SMALL = *WORDS, "--leaves", HERE / "leaves.csv"
PATIENCE_MS = 30_000
COMPILING_MS = 300_000
CAT = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15"
CAT_TILES = "G8 C", "H8 A", "I8 T"


def url(site, page, **fields):
    return f"{site}/{page}?{urlencode(fields)}"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def type_at(page, square, text):
    page.click(f"#square-{square}")
    page.keyboard.type(text)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def paste(page, text):
    """Through the real clipboard, on the board."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.get_by_role("grid").focus()
    press(page, "ControlOrMeta+v")


def expect_tiles(page, *tiles, kind=":not(.ghost)"):
    """Just these, in reading order, each as its square and its face: "H8 A", or "H8 blank A"."""
    shown = page.locator(f".board .tile{kind}")
    expect(shown).to_have_count(len(tiles))
    for i, tile in enumerate(tiles):
        label = re.compile(f"^{tile.replace(' ', ', ', 1)}(,|$)")
        expect(shown.nth(i)).to_have_attribute("aria-label", label)


def expect_row(page, body, *cells, row=0):
    expect(page.locator(f"#{body} tr").nth(row).locator("td")).to_have_text(list(cells))


def expect_url(page, ending):
    expect(page).to_have_url(re.compile(f"{re.escape(ending)}$"))


def error(page, field):
    return page.locator(f'.error[data-for="{field}"]')


class Held:
    """Keeps back the answer to the first request to a route, until `release`."""

    def __init__(self, page, route):
        self._page, self._routes = page, []
        self._pattern = f"**/api/{route}"
        page.route(self._pattern, self._hold)

    def _hold(self, route):
        if self._routes:
            return route.continue_()
        self._routes.append(route)

    def wait(self):
        while not self._routes:
            self._page.evaluate("new Promise(requestAnimationFrame)")

    def release(self):
        """Returns once the page has had the answer, and has asked and been answered after it."""
        self.wait()
        self._routes[0].fulfill(response=self._routes[0].fetch())
        self._page.evaluate(
            """async () => {
                const headers = { "Content-Type": "application/json" };
                await (await fetch("/api/status", { method: "POST", headers })).json();
                await new Promise(requestAnimationFrame);
            }"""
        )
