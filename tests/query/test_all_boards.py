"""`all_boards`: its rows against the slow generator, and its filters against a stored copy."""

import random
import threading
from collections import Counter

import pyarrow.compute as pc
import pytest

import boardspace
from boardspace.boards.board_rows import SCHEMA, RowMaker
from boardspace.counting.replies.reply_lister import ReplyLister
from boardspace.counting.replies.scorer import Scorer
from boardspace.query.scan import dataset, pruning
from boardspace.query.scan.filters import take_apart
from tests.support.cases import cgp, random_game, seeds, written
from tests.support.slow import EMPTY, spelled
from tests.support.slow_moves import with_blanks


def slow_rows(case):
    """The columns after `id` of every sequence, whether or not it owns its board."""
    rules = case.rules

    def name(board, play):
        square, run = rules.name(board, play)
        return square, written(spelled(board | play, run))

    for opening in rules.plays(EMPTY):
        first, (points, blanks) = name(EMPTY, opening), with_blanks(case, EMPTY, opening, ())
        yield *first, None, None, None, points, None, cgp(case, opening, blanks)
        step = -1 if first[0][0].isalpha() else 1
        for reply in rules.plays(opening):
            kind = rules.kind(*({(at[::step], v) for at, v in play} for play in (opening, reply)))
            second, both = with_blanks(case, opening, reply, blanks)
            board = cgp(case, opening | reply, both)
            yield *first, *name(opening, reply), kind, points, second, board


@pytest.mark.parametrize("game", seeds(30, quick=8))
@pytest.mark.kernels
def test_every_row_is_as_the_slow_generator_has_it(game, tmp_path):
    case = random_game(game, tmp_path)
    try:
        index = boardspace.open_index(**case.source)
    except boardspace.BoardspaceError:
        assert not any(slow_rows(case))
        return
    table = boardspace.sql("FROM all_boards", **case.source)
    rows, expected = [tuple(row.values()) for row in table.to_pylist()], set(slow_rows(case))
    assert table.schema == SCHEMA
    assert [row[0] for row in rows] == list(range(len(rows)))
    assert [row for row in rows if row[1:] not in expected] == []
    assert sorted(row[-1].upper() for row in rows) == sorted({row[-1].upper() for row in expected})
    shown = boardspace.show(range(len(rows)), lexicon=index)
    assert [" ".join(filter(None, row[1:5])) for row in rows] == [" ".join(b.plays) for b in shown]
    sequences = boardspace.sql("FROM all_sequences", **case.source)
    assert sequences.schema == SCHEMA.remove(0)
    rows = Counter(tuple(row.values()) for row in sequences.to_pylist())
    assert rows == Counter(row for row in expected if row[2])


@pytest.fixture
def made(monkeypatch):
    """How many boards each batch makes. Batches are tiny, and no gap is filled."""
    sizes, rows = [], RowMaker.rows

    def counted(self, ranges, columns):
        sizes.append(sum(stop - first for first, stop in ranges))
        return rows(self, ranges, columns)

    monkeypatch.setattr(RowMaker, "rows", counted)
    monkeypatch.setattr(pruning, "_RANGE_COST", 0)
    monkeypatch.setattr(pruning, "_FIRST_BATCH", 8)
    monkeypatch.setattr(dataset, "_BATCH_ROWS", 512)
    return sizes


@pytest.fixture
def database(tea, made):
    with boardspace.connect(**tea.source) as database:
        database.execute("CREATE TABLE stored AS FROM all_boards")
        made.clear()
        yield database


def random_predicate(rng, rows, depth):
    if depth and rng.random() < 0.7:
        left, right = (random_predicate(rng, rows, depth - 1) for _ in range(2))
        return rng.choice([f"({left} AND {right})", f"({left} OR {right})", f"NOT ({left})"])
    column = rng.choice([0, 0, 0, 2, 2, *range(9)])
    odd = [-1, 2**63 - 1, -(2**63), 2**70, 2.5] if SCHEMA[column].type == "int64" else ["tea", ""]

    def value():
        chosen = rng.choice(odd) if rng.random() < 0.08 else rng.choice(rows)[column]
        return "NULL" if chosen is None else repr(chosen)

    def test():
        listed = ", ".join(value() for _ in range(rng.choice([1, 2, 5, 40])))
        forms = [f"{sign} {value()}" for sign in ("=", "=", "<>", "<", "<=", ">", ">=")]
        forms += [f"IN ({listed})", f"NOT IN ({listed})", f"BETWEEN {value()} AND {value()}"]
        forms += ["IS NULL", "IS NOT NULL", f"IS DISTINCT FROM {value()}", "::TEXT LIKE 'T%'"]
        return f"{SCHEMA.names[column]} {rng.choice(forms)}"

    return test() if rng.random() < 0.7 else f"({test()} OR {test()})"


@pytest.mark.parametrize("seed", seeds(4, quick=1))
def test_random_predicates_give_what_a_stored_copy_gives(database, seed):
    rng, rows = random.Random(seed), database.sql("FROM stored").fetchall()
    for _ in range(50):
        columns = ", ".join(rng.sample(SCHEMA.names, rng.randint(1, 3)))
        query = f"SELECT {rng.choice([columns, columns, '*', 'count(*)'])} FROM {{}} WHERE "
        query += random_predicate(rng, rows, 2)
        got, expected = (database.sql(query.format(t)).fetchall() for t in ("all_boards", "stored"))
        assert Counter(got) == Counter(expected), query


@pytest.mark.parametrize(
    "where",
    [
        "id = 300",
        "id = -1",
        f"id IN {tuple(range(3, 600, 7))}",
        "id BETWEEN 100 AND 200",
        "id < 10 OR id > 600",
        "first_word = 'TEA'",
        "first_word = 'tea'",
        "first_word IN ('AT', 'EAT') AND id > 200",
        "first_square = '3B'",
        "first_score > 8",
        "kind IS NULL",
        "second_word IS NOT NULL AND first_word = 'TEA'",
    ],
)
def test_a_filter_makes_only_the_rows_that_it_needs(database, made, where):
    rows = database.sql(f"FROM all_boards WHERE {where}").fetchall()
    assert sorted(rows) == database.sql(f"FROM stored WHERE {where} ORDER BY id").fetchall()
    assert sum(made) == len(rows) < len(database.table("stored"))


@pytest.mark.parametrize(
    "query",
    [
        "SELECT a.id, b.board FROM {0} a JOIN {0} b ON a.id = b.id + 1",
        "FROM {0} WHERE id < 9 UNION ALL FROM {0} WHERE kind = 'hook'",
        "SELECT kind, count(*), max(second_score), min(second_word) FROM {0} GROUP BY ALL",
        "FROM (FROM {0} ORDER BY second_score DESC, id LIMIT 3)",
        "FROM (FROM {0} WHERE second_word = 'TEA' LIMIT 3 OFFSET 2)",
        "FROM {0} WHERE id IN (SELECT max(id) FROM {0} GROUP BY first_word)",
        "SELECT first_word, first_score, id FROM {0}",
    ],
)
def test_it_behaves_as_a_table(database, query):
    got, expected = (
        database.sql(f"{query.format(table)} ORDER BY ALL").fetchall()
        for table in ("all_boards", "stored")
    )
    assert got == expected != []


@pytest.mark.parametrize("call", ["tiles(board)", "board_words(board)", "plays(board, 'A?')"])
def test_a_filter_reaches_the_scan_past_a_function(database, made, call):
    query = "SELECT id, f FROM {}, {} f WHERE id BETWEEN 100 AND 119 ORDER BY ALL"
    got, expected = (
        database.sql(query.format(t, call)).fetchall() for t in ("all_boards", "stored")
    )
    assert got == expected != []
    assert sum(made) == 20


def test_a_filter_that_cannot_be_read_is_still_applied(database, monkeypatch):
    monkeypatch.setattr(dataset, "take_apart", lambda _: None)
    query = "SELECT board FROM {} WHERE id > 99 AND second_word = 'AT'"
    got, expected = (database.sql(query.format(t)).fetchall() for t in ("all_boards", "stored"))
    assert got == expected != []


def test_only_comparisons_of_id_are_used_to_skip():
    number = pc.field("id")
    assert take_apart((number > 4) & number.isin([9, None])).steps() == [4, 5, 9, 10]
    assert take_apart(pc.bit_wise_and(number, 1) == 0).steps() is None
    assert take_apart(number > 4.5).steps() is None


@pytest.mark.parametrize("where", ["true", "id % 1000000000000 = 1", "board = $first"])
def test_a_limit_stops_a_vast_scan_without_a_word(where):
    with boardspace.collect_notices() as notices, boardspace.connect() as database:
        (give_up := threading.Timer(120, database.interrupt)).start()
        query = f"FROM all_boards WHERE {where} LIMIT 1"
        query = query.replace("$first", repr(boardspace.show(0)[0].board.cgp))
        assert len(database.sql(query).fetchall()) == 1
        give_up.cancel()
        assert not [t for t in threading.enumerate() if t.name.startswith("all_boards")]
    assert not [notice for notice in notices if "all_boards" in notice]


def test_columns_that_are_not_selected_are_not_made(database, monkeypatch):
    monkeypatch.delattr(Scorer, "score")
    assert database.sql("SELECT max(second_word) FROM all_boards").fetchall()
    monkeypatch.delattr(ReplyLister, "replies")
    assert database.sql("SELECT count(*), max(first_word) FROM all_boards").fetchall()


def test_a_long_scan_names_its_time_and_the_cheaper_ways_once(tea, made, monkeypatch):
    monkeypatch.setattr(dataset, "_TIMED", 0)
    monkeypatch.setattr("boardspace.runtime.tasks.job.WORTH_A_NOTICE", 0)
    with boardspace.collect_notices() as notices, boardspace.connect(**tea.source) as database:
        ((count,),) = database.sql("SELECT count(*) FROM all_boards").fetchall()
    (notice,) = notices
    assert notice.startswith(f"Reading {count:,} rows of all_boards will take about")
    assert "shortcuts" in notice
