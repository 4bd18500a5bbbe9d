"""Telling how far a long job has got, and how long it has to go."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

from boardspace.runtime.notices import announce

Item = TypeVar("Item")

_BAR_DELAY = 1  # seconds, as are the rest
_FIRST_LINE = 5
_WORTH_A_LINE = 10  # of work left
_SHORTEST_GAP, _LONGEST_GAP = 20, 600  # between lines; the gap grows with the time spent
_UNITS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "minute": 60, "second": 1}


class _SetUp:
    """The time in which any thread was setting up."""

    lock = threading.Lock()
    threads, began, seconds = 0, 0.0, 0.0


@contextmanager
def setting_up() -> Iterator[None]:
    """For what happens once, as compiling does. Predictions leave its time out."""
    with _SetUp.lock:
        if not _SetUp.threads:
            _SetUp.began = monotonic()
        _SetUp.threads += 1
    try:
        yield
    finally:
        with _SetUp.lock:
            _SetUp.threads -= 1
            if not _SetUp.threads:
                _SetUp.seconds += monotonic() - _SetUp.began


def working_seconds() -> float:
    """A clock that stands still while anything is `setting_up`."""
    with _SetUp.lock:
        return (_SetUp.began if _SetUp.threads else monotonic()) - _SetUp.seconds


def about(seconds: float) -> str:
    """A duration, worded as roughly as a prediction deserves: "about 3 minutes"."""
    if seconds >= 1000 * _UNITS["year"]:
        return "more than 1,000 years"
    for unit, length in _UNITS.items():
        if seconds >= 1.5 * length:
            count = round(seconds / length)
            return f"about {count if count < 20 else round(count, -1)} {unit}s"
    return "about a second"


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """The same items, with a bar on a terminal, and elsewhere a plain line now and then."""
    if sys.stderr is not None and sys.stderr.isatty():
        from tqdm import tqdm

        yield from tqdm(items, label, total, leave=False, unit="task", delay=_BAR_DELAY)
        return
    began = working_seconds()
    next_line: float = _FIRST_LINE
    for done, item in enumerate(items, 1):
        spent = working_seconds() - began
        left = spent * (total - done) / done
        if spent >= next_line and left >= _WORTH_A_LINE:
            announce(f"{label.capitalize()}: {100 * done // total}% done, {about(left)} left.")
            next_line = spent + min(max(spent / 2, _SHORTEST_GAP), _LONGEST_GAP)
        yield item
