"""Sets of board numbers, as sorted lists of (first, stop)."""

from collections.abc import Iterable, Iterator

Range = tuple[int, int]


def merged(ranges: Iterable[Range]) -> list[Range]:
    result: list[Range] = []
    for first, stop in sorted(ranges):
        if result and first <= result[-1][1]:
            result[-1] = result[-1][0], max(stop, result[-1][1])
        elif first < stop:
            result.append((first, stop))
    return result


def without(ranges: Iterable[Range], taken: Iterable[Range]) -> list[Range]:
    holes, result = merged(taken)[::-1], []
    for first, stop in merged(ranges):
        while holes and holes[-1][0] < stop:
            result.append((first, holes[-1][0]))
            first = max(first, holes[-1][1])
            if first > stop:
                break
            holes.pop()
        result.append((first, stop))
    return [(first, stop) for first, stop in result if first < stop]


def size(ranges: Iterable[Range]) -> int:
    return sum(stop - first for first, stop in ranges)


def on_grid(ranges: Iterable[Range], cell: int) -> Iterator[Range]:
    """The same numbers, cut at each multiple of `cell`."""
    for first, stop in ranges:
        for edge in range(first - first % cell, stop, cell):
            yield max(first, edge), min(stop, edge + cell)
