"""The SQL behind the page. Each query is shown beside what it feeds."""

from typing import Any

from duckdb import DuckDBPyConnection

from boardspace.runtime.tasks.stopping import stoppable

Row = dict[str, Any]
Section = dict[str, Any]  # what the template needs of one query


def ask(database: DuckDBPyConnection, sql: str) -> list[Row]:
    result = database.sql(sql)
    rows = stoppable(result.fetchall, database.interrupt)
    return [dict(zip(result.columns, row, strict=True)) for row in rows]


TOTALS = """
SELECT plays, sequences, boards,
  (SELECT count(*) FROM words) AS words
FROM totals ORDER BY plays
"""

SEQUENCES = """
SELECT *
FROM sequences ORDER BY plays
"""

LADDER = """
SELECT step, name, total, description
FROM ladder ORDER BY step
"""

KINDS = """
SELECT sum(cross_replies) AS "cross",
  sum(extend_replies) AS extend,
  sum(hook_replies) AS hook,
  sum(parallel_replies) AS parallel
FROM placements
"""

LENGTHS = """
SELECT length,
  avg(cross_replies) AS "cross",
  avg(extend_replies) AS extend,
  avg(hook_replies) AS hook,
  avg(parallel_replies) AS parallel
FROM placements JOIN openings USING (word)
GROUP BY length ORDER BY length
"""

EXTREMES = """
SELECT word, square, p.replies,
  blanks_needed{definition}
FROM placements p JOIN words USING (word)
  JOIN openings USING (word)
QUALIFY 1 = row_number() OVER (
  PARTITION BY word
  ORDER BY p.replies {order}, start_column)
ORDER BY p.replies {order}, word LIMIT 5
"""

SAMPLED_FROM = "SELECT word, start_column, replies FROM placements ORDER BY start_column, word"

SAMPLED_HEAT = """
SELECT board_row, board_column,
  count(*) / (SELECT count(DISTINCT reply)
              FROM reply_sample) AS share
FROM reply_sample
GROUP BY board_row, board_column
ORDER BY board_row, board_column
"""

# An opening down has as many replies as its mirror image across.
EXACT_HEAT = """
WITH opened AS (
  SELECT p.replies, start_column
    + unnest(range(length)) AS place
  FROM placements p
    JOIN openings USING (word))
SELECT board_row, board_column,
  sum(n) / (SELECT sequences FROM totals
            WHERE plays = 2) AS share
FROM (
  SELECT square[2:]::INT AS board_row,
    ascii(square) - 64 AS board_column,
    sequences AS n FROM square_letters
  UNION ALL
  SELECT {centre}, place, -replies FROM opened
  UNION ALL
  SELECT place, {centre}, -replies FROM opened)
GROUP BY ALL ORDER BY ALL
"""

SPREAD = """
SELECT first_score + second_score AS total,
  sum(sequences) AS sequences
FROM score_counts
GROUP BY total ORDER BY total
"""

BOTH_DIRECTIONS = """(FROM best_replies UNION ALL BY NAME
  FROM best_replies_down)
 """

RECORD = """
SELECT square, word, score,
  reply_square, reply_word, reply_score,
  score + reply_score AS total,
  count(*) OVER (PARTITION BY total) AS ties
FROM {best} WHERE reply_word NOT NULL
ORDER BY total DESC, word, start_column,
  length(square), square
LIMIT 1
"""

BEST_REPLIES = """
SELECT reply_score, count(*) AS placements
FROM {best} WHERE reply_word NOT NULL
GROUP BY reply_score ORDER BY reply_score
"""

SCORES = """
SELECT best_score, bingo, sum(draws) AS draws
FROM racks
GROUP BY best_score, bingo
ORDER BY best_score, bingo
"""

BY_TILES = """
SELECT tiles, boards, sequences, finished, games
FROM boards_by_tiles WHERE boards > 0
ORDER BY tiles
"""

ESTIMATES = """
SELECT method, measure, n,
  log10, log10_low, log10_high
FROM estimates
WHERE isfinite(log10)
ORDER BY method, measure, n
"""

TYPICAL = """
SELECT board, tiles, plays
FROM samples LIMIT 1
"""
