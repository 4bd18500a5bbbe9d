"""The site: starting it, solving by HTTP and in Chromium, and many requests at once."""

import json
import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import boardspace
from benchmarks.driving import NO_CHROMIUM, OFFLINE, find_chromium, serving
from benchmarks.games import positions
from benchmarks.measuring import Bench, report

Question = dict[str, Any]

_AT_ONCE = 20
_ROWS = 50  # as the page asks for
_DIRECT = build_opener(ProxyHandler({}))
# From the key's own time stamp until the frame with the new rows has been painted.
_TIME_NEXT_KEY = """() => {
    window.drawn = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
        const painted = () => resolve(performance.now() - timeStamp);
        new MutationObserver(() => requestAnimationFrame(() => setTimeout(painted)))
            .observe(document.getElementById("plays"), { childList: true });
    }, { once: true }));
}"""


def run(bench: Bench) -> None:
    leaves = os.environ.get("LEAVES")
    options = ["--leaves", leaves] if leaves else []
    start = time.perf_counter()
    with serving(*options):
        report("ready, the first time", f"{time.perf_counter() - start:.1f} s")

    index = boardspace.open_index()
    questions = [
        {"board": board.cgp, "rack": rack, "rows": _ROWS}
        for board, rack in positions(index, 100)
        if 30 <= sum(map(str.isalpha, board.cgp)) <= 70
    ][:_AT_ONCE]
    by_equity = [question | {"rank": "equity"} for question in questions]
    mixed = questions[::2] + by_equity[1::2]
    right = [_right_answer(index, question, leaves) for question in mixed]  # learns the leaves

    start = time.perf_counter()
    with serving(*options) as site:
        report("ready, from then on", f"{time.perf_counter() - start:.1f} s")
        for name, asked in ("score", questions), ("equity", by_equity):
            report(f"a mid-game solve by HTTP, by {name}", _spread([_ms(site, q) for q in asked]))
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            start = time.perf_counter()
            answers = list(pool.map(partial(_solve, site), mixed))
            seconds = time.perf_counter() - start
        if answers != right:
            raise RuntimeError("a request got an answer that is not its own")
        report(f"{len(mixed)} requests at once, each answer right", f"{seconds * 1000:.0f} ms")
        _time_keys(site, by_equity)
    report("load of the machine, over the last minute", f"{os.getloadavg()[0]:.1f}")


def _right_answer(index: boardspace.Index, question: Question, leaves: str | None) -> list[Any]:
    ranking: Question = {"rank": "equity", "leaves": leaves} if "rank" in question else {}
    rack, board = question["rack"], question["board"]
    found = boardspace.solve(rack, board=board, top=_ROWS, distinct=True, lexicon=index, **ranking)
    return [(play.square, play.word, play.score, play.leave) for play in found.plays]


def _solve(site: str, question: Question) -> list[Any]:
    body = json.dumps(question).encode()
    request = Request(f"{site}/api/solve", body, {"Content-Type": "application/json"})
    with _DIRECT.open(request) as response:
        plays = json.load(response)["plays"]
    return [(play["square"], play["word"], play["score"], play["leave"]) for play in plays]


def _ms(site: str, question: Question) -> float:
    start = time.perf_counter()
    _solve(site, question)
    return (time.perf_counter() - start) * 1000


def _spread(ms: list[float]) -> str:
    return f"median {statistics.median(ms):.0f} ms, slowest {max(ms):.0f} ms"


def _time_keys(site: str, questions: list[Question]) -> None:
    """The key is the last tile of the rack."""
    what, program = "key press to plays drawn, by equity", find_chromium()
    if not program:
        return report(what, f"not measured. {NO_CHROMIUM}")
    if not find_spec("playwright"):
        return report(what, "not measured. `make test-browser` installs Playwright.")
    from playwright.sync_api import sync_playwright

    times = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        for question in questions:
            *first, last = question["rack"]
            fields = {"board": question["board"], "rack": "".join(first), "rank": "equity"}
            page.goto(f"{site}/solve?{urlencode(fields)}", wait_until="networkidle")
            page.wait_for_selector("#plays tr")
            page.press("#rack", "End")
            page.evaluate(_TIME_NEXT_KEY)
            page.keyboard.press(last)
            times.append(page.evaluate("window.drawn"))
    report(what, _spread(times), "100 ms")
