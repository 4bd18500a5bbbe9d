"""`count-sequences` as a batch job: what it stores, says, resumes and refuses."""

import json
import logging
from pathlib import Path

import pyarrow as pa
import pytest

import boardspace
from boardspace import BoardspaceError
from boardspace.counting.exhaustive import limits
from boardspace.counting.three_plays import count_sequences, hub_forecast, plan_tasks, slots
from boardspace.counting.three_plays.hub_tables import HubTables
from boardspace.runtime.tasks import kept_tasks
from boardspace.runtime.tasks.run_tasks import run_tasks
from tests.support.cases import known
from tests.support.stored_tables import store

TASKS = Path("output/tea/tea/sequence-tasks")
TABLE = TASKS.with_name("sequences.parquet")
COLUMNS = ["plays", "sequences", "boards", "new_boards"]
TEA = [{key: row[key] for key in COLUMNS} for row in known("tea")["totals"][:3]]


@pytest.fixture
def ran(monkeypatch):
    """The tasks that are run, which have one hub each."""
    monkeypatch.setattr(plan_tasks, "_HUBS_PER_TASK", dict.fromkeys(plan_tasks.Company, 1))
    tasks = []

    def recording(function, shared, some, **options):
        tasks.extend(task for task in some if isinstance(task, plan_tasks.HubTask))
        return run_tasks(function, shared, some, **options)

    monkeypatch.setattr("boardspace.runtime.tasks.job.run_tasks", recording)
    return tasks


def rows(case, **options):
    return boardspace.count_sequences(**case.source, **options).to_pylist()


def test_the_command_prints_the_table_that_it_stores(cli, tea):
    printed = cli("count-sequences", *tea.options, "--format", "json").stdout
    assert json.loads(printed) == TEA == boardspace.sql("FROM sequences").to_pylist()
    again = cli("count-sequences", *tea.options)
    assert "Up to date." in again.stderr
    assert again.stdout.split()[-4:] == [f"{count:,}" for count in TEA[2].values()]


def test_an_audit_stores_nothing(cli, tea):
    after = boardspace.count(plays=2, after=["3B TEA"], **tea.source)["sequences"].to_pylist()
    for opening in "3B TEA", "c2 tea", "3B TEa":
        printed = cli("count-sequences", *tea.options, "--opening", opening, "--format", "json")
        assert [row["sequences"] for row in json.loads(printed.stdout)] == [1, *after]
        assert {(r["boards"], r["new_boards"]) for r in json.loads(printed.stdout)} == {
            (None, None)
        }
    assert not Path("output").exists()


@pytest.mark.parametrize(
    ("opening", "cause"), [("1A TEA", "centre"), ("3B TTE", "TTE"), ("", "play"), ("TEA", "TEA")]
)
def test_an_illegal_opening_is_refused(tea, opening, cause):
    with pytest.raises(BoardspaceError, match=cause):
        rows(tea, opening=opening)


def test_a_stopped_run_resumes_and_a_damaged_task_is_run_again(tea, ran, caplog):
    assert rows(tea, workers=1) == TEA
    files, tasks = sorted(TASKS.glob("hubs-*")), len(ran)
    assert len(files) == tasks > 4
    TABLE.unlink()
    files[0].unlink()
    files[1].write_text(files[1].read_text()[:20])
    with caplog.at_level(logging.INFO, "boardspace"):
        assert rows(tea, workers=3) == TEA
    assert len(ran) == tasks + 2
    assert f"{tasks - 2} of the {tasks} tasks of hubs are already done" in caplog.text


@pytest.mark.parametrize(("workers", "used"), [(None, 8), (20, 20)])
def test_many_cores_are_used_only_if_asked_for(tea, monkeypatch, workers, used):
    """Each worker has its own buffers."""
    seen = set()

    def recording(function, shared, some, *, workers, **options):
        seen.add(workers)
        return run_tasks(function, shared, some, workers=1, **options)

    monkeypatch.setattr(count_sequences, "worker_count", lambda _: 64)
    monkeypatch.setattr("boardspace.runtime.tasks.job.run_tasks", recording)
    assert rows(tea, workers=workers) == TEA
    assert max(seen) == used


def test_tasks_of_other_code_or_another_board_space_are_not_used(tea, ran, monkeypatch):
    rows(tea)
    tasks = len(ran)
    TABLE.unlink()
    monkeypatch.setattr(kept_tasks, "logic_digest", lambda module: "other code")
    assert rows(tea) == TEA
    assert len(ran) == 2 * tasks

    Path("tea.toml").write_text(tea.game.read_text().replace("blanks = 1", "blanks = 0"))
    other = {"lexicon": tea.lexicon, "game": "tea.toml"}
    expected = boardspace.count(plays=3, **other).select(COLUMNS).to_pylist()
    assert boardspace.count_sequences(**other).to_pylist() == expected != TEA


@pytest.mark.parametrize(
    ("words", "side", "rack"),
    [("AAAAAAAA", 5, 3), ("AAAA", 5, 3), ("AB", 5, 3), ("AA", 1, 3), ("AA", 5, 1)],
)
def test_games_that_end_early(words, side, rack):
    Path("words.txt").write_text(words)
    tiles = "A = { count = 4, value = 1 }\nB = { count = 1, value = 1 }"
    Path("game.toml").write_text(f"size = {side}\nrack_size = {rack}\n[tiles]\n{tiles}")
    source = {"lexicon": "words.txt", "game": "game.toml"}
    found = boardspace.count_sequences(**source)["sequences"].to_pylist()
    assert found == boardspace.count(plays=3, **source)["sequences"].to_pylist()
    assert found[2] == 0
    assert "No game lasts" in boardspace.write_report(**source).read_text("utf-8")


def test_a_long_count_is_announced_and_an_endless_one_refused(tea, monkeypatch):
    monkeypatch.setattr(count_sequences, "predict_seconds", lambda *_: 3 * 365 * 86400)
    with pytest.raises(BoardspaceError, match="would take about 3 years, and the limit is a week"):
        rows(tea, workers=1)
    assert not Path("output").exists()
    monkeypatch.setattr(count_sequences, "predict_seconds", lambda *_: 7200)
    with boardspace.collect_notices() as notices:
        assert rows(tea, workers=1) == TEA
    assert any("will take about 2 hours" in notice for notice in notices)


def test_the_prediction_scales_a_sample_of_the_hubs_up(tea, monkeypatch):
    """On a clock by which each hub takes a second, and nothing else takes any time."""
    clock, count_hub = [0], hub_forecast.HubCounter._count_hub

    def slowly(*arguments):
        clock[0] += 1
        return count_hub(*arguments)

    monkeypatch.setattr(hub_forecast.HubCounter, "_count_hub", slowly)
    monkeypatch.setattr(hub_forecast, "working_seconds", lambda: clock[0])
    monkeypatch.setattr(hub_forecast, "_FEW_WORDS", 0)
    job = HubTables(boardspace.open_index(**tea.source))
    tasks = plan_tasks.plan_tasks(job)
    hubs = sum(len(task.hubs) for task in tasks)
    assert hub_forecast.predict_seconds(job, tasks, []) == hubs > clock[0]
    # With a term or two to a batch, the patience runs out, and only some terms are timed.
    monkeypatch.setattr(slots, "MOST_SLOTS", slots.FITTING + 3)
    assert hub_forecast.predict_seconds(job, tasks, []) >= hubs


def test_the_search_that_holds_boards_points_here(tea, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BOARDS", 10)
    with pytest.raises(BoardspaceError, match="count-sequences"):
        boardspace.count(plays=3, **tea.source)
    with pytest.raises(BoardspaceError, match=r"`estimate`\.$"):
        boardspace.count(plays=3, after=["3B TEA"], **tea.source)


def test_the_report_shows_the_count_when_the_run_has_it(tea):
    boardspace.count_openings(**tea.source)
    assert "Three plays in" not in boardspace.write_report(**tea.source).read_text("utf-8")
    rows(tea)
    page = boardspace.write_report(**tea.source).read_text("utf-8")
    assert f"exactly <b>{TEA[2]['sequences']:,}</b> ways" in page
    assert f"exactly <b>{TEA[2]['boards']:,}</b> different boards" in page


def test_a_table_without_boards_opens_and_is_counted_again(tea):
    store(tea.source, "output", sequences=pa.Table.from_pylist(TEA).select(COLUMNS[:2]))
    assert boardspace.sql("FROM sequences").column_names == COLUMNS[:2]
    assert "different boards" not in boardspace.write_report(**tea.source).read_text("utf-8")
    assert rows(tea) == TEA == boardspace.sql("FROM sequences").to_pylist()


def test_a_count_beyond_64_bits_is_stored_exactly(tea, monkeypatch):
    assert boardspace.count_sequences(output="small", **tea.source).schema.types == ["int64"] * 4
    monkeypatch.setattr(count_sequences, "_add_up", lambda *_: 10**25 + 1)
    rows(tea)
    assert boardspace.sql("SELECT max(sequences) AS n FROM sequences")["n"][0].as_py() == 10**25 + 1
