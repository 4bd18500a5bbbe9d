"""The library's messages, which are made for a shell, as a page should show them."""

import re

_FOR_A_PAGE = {
    r"Give one, (such as .*), or use --draw\.": r"Type one, \1, or draw one.",
    r"^--(length|rank) ": r"The \1 ",
    r"a larger --budget": "`boardspace check`, with a larger --budget,",
    r"name that with --game\.": "start `boardspace serve` with that --game.",
    r"use this command: boardspace find --(anagram|pattern) .*": r"type it as the \1.",
}


def for_a_page(message: str) -> str:
    """On one line, and with no advice to use an option where the page has a control."""
    message = " ".join(message.split())
    for phrase, replacement in _FOR_A_PAGE.items():
        message = re.sub(phrase, replacement, message)
    return message
