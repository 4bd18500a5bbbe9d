"""Queries on `all_boards`, as whole commands."""

import boardspace
from benchmarks.measuring import Bench, report

RANGE = 200_000_000
# Each column is made and read, and the aggregate adds little of its own.
NUMBERS = "sum(id), sum(first_score), sum(second_score)"
TEXTS = ("first_square", "first_word", "second_square", "second_word", "kind")


def run(bench: Bench) -> None:
    total = boardspace.coverage(output=bench.folder)[-1].last + 1
    first, size = total // 3, min(RANGE, total // 2)
    boardspace.sql(f"FROM all_boards WHERE id = {first}", output=bench.folder)  # warms the index

    report("one id", bench.command("sql", f"FROM all_boards WHERE id = {first}"), "1 s")
    best = "SELECT count(*), max(second_score) FROM all_boards WHERE first_word = 'QUIZ'"
    report("an aggregate over one opening word", bench.command("sql", best), "1 s")
    report("LIMIT 10", bench.command("sql", "FROM all_boards LIMIT 10"))

    most = ", ".join([NUMBERS, *(f"count({name})" for name in TEXTS)])
    for what, columns, rows, target in (
        ("without board", most, size, "10"),
        ("with board", f"{most}, count(board)", size // 4, ""),
        ("the second word alone", "count(second_word)", size, ""),
    ):
        query = f"SELECT {columns} FROM all_boards WHERE id >= {first} AND id < {first + rows}"
        usage = bench.command("sql", query, times=1)
        report(f"scan {rows:,} rows, {what}", usage, "1 GB")
        report("  rate", f"{rows / usage.cpu / 1e6:.1f} million a CPU second", target)
