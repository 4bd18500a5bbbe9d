"""A game record on Solve."""

import pytest
from playwright.sync_api import expect

from browser.pages import (
    CAT_TILES,
    Held,
    button,
    error,
    expect_row,
    expect_tiles,
    expect_url,
    type_at,
)


@pytest.fixture
def game(solve, game_file):
    with solve.expect_file_chooser() as choosing:
        button(solve, "Open game").click()
    choosing.value.set_files(game_file)
    expect_url(solve, "turn=1")
    return solve


def test_stepping_with_the_review(game):
    expect_tiles(game, *CAT_TILES, kind=".ghost")
    expect(game.locator("#turn-review")).to_contain_text("8G CAT, 10 points. No move is better.")
    expect(button(game, "Previous turn")).to_be_disabled()
    button(game, "Next turn").click()
    expect_tiles(game, *CAT_TILES)
    expect(game.locator("#rack")).to_have_value("AEINRST")
    expect(game.locator("#turn-review")).to_contain_text("67 points. Equity lost: 56.0.")
    expect_row(game, "turns", "2", "<i>zoë</i>", "J8 SEA", "11", "F6 NASTIER", "56.0", row=1)
    button(game, "Final position").click()
    expect_tiles(game, *CAT_TILES, "J8 S", "J9 E", "J10 A", "K10 T")
    expect(button(game, "Next turn")).to_be_disabled()
    button(game, "Previous turn").click()
    expect(game.locator("#turn-review")).to_contain_text("Turn 4")


def test_quick_steps_all_count(game):
    held = Held(game, "position")
    button(game, "Next turn").click()
    held.wait()
    button(game, "Next turn").click()
    held.release()
    expect(game.locator("#turn-review")).to_contain_text("Turn 3, ann: Exchange VVWW")


def test_reload_back_and_close(game):
    button(game, "Next turn").click()
    expect_url(game, "turn=2")
    game.reload()
    expect(game.locator("#turn-review")).to_contain_text("Turn 2")
    expect_tiles(game, *CAT_TILES)
    game.go_back()
    expect(game.locator("#turn-review")).to_contain_text("Turn 1")
    expect_tiles(game)
    button(game, "Close the game").click()
    expect(game.locator("#record")).to_be_hidden()
    expect_tiles(game, kind=".ghost")


def test_names_stay_text(game):
    expect(game.locator("#record-title")).to_have_text("<b>Ann</b> 10 – Zoë <img src=x> 13")
    expect(game.locator("#record :is(b, i, img)")).to_have_count(0)


@pytest.mark.parametrize("data", [b">ann: ACT 8Z CAT +10 10\n", b"#" * 800_000], ids=["bad", "big"])
def test_a_bad_file_keeps_the_board(solve, data):
    type_at(solve, "G8", "cat")
    solve.set_input_files("#file", {"name": "my.gcg", "mimeType": "text/plain", "buffer": data})
    expect(error(solve, "record")).to_contain_text("my.gcg")
    expect_tiles(solve, *CAT_TILES)
