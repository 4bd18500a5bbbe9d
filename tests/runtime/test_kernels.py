"""The compiler and the loader, and the checked way to run the same kernels."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from boardspace import BoardspaceError
from boardspace.runtime.kernels import bits, loader
from boardspace.runtime.kernels.bits import count_bits, lowest_bit
from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.kernel import given_first, kernel
from boardspace.runtime.kernels.lanes import add_up, as_rows, load, occupied, store, widen
from boardspace.runtime.kernels.records import Record


@pytest.fixture(params=["fast", "checked"])
def either_way(request, monkeypatch):
    monkeypatch.setenv("BOARDSPACE_KERNELS", request.param)


class Tally(Record):
    small: np.int8
    count: int
    mean: float


class Doubler(NamedTuple):
    tally: Tally

    @helper
    def take(self, value):
        self.tally.count += 2 * value


class Scaler(NamedTuple):
    tally: Tally
    factor: int

    @helper
    def take(self, value):
        self.tally.count += self.factor * value


class Job(NamedTuple):
    grid: np.ndarray
    rows: np.ndarray
    taker: Doubler | Scaler


@kernel
def _sum(job, extra):
    for i in range(len(job.grid)):
        for value in job.grid[i][1:]:
            job.taker.take(value)
            job.rows[0, i].count += value
        job.rows[0, i].mean, job.rows[0, i].small = job.rows[0, i].count / 2, i - 1
        job.rows[1, i] = job.rows[0, i]
    return extra + count_bits(extra) + lowest_bit(extra)


def test_arrays_records_and_methods(either_way):
    grid = np.arange(6, dtype=np.int16).reshape(2, 3)
    for taker, count in (Doubler(Tally.new(count=1)), 25), (Scaler(Tally.array(3)[2], -3), -36):
        job = Job(grid, Tally.array(2, 2), taker)
        assert _sum(job, -(2**62)) == -(2**62) + 2 + 62
        assert taker.tally.count == count
        assert job.rows.tolist() == [[(-1, 3, 1.5), (0, 9, 4.5)]] * 2


@helper
def _item(array, index):
    return array[index]


@kernel
def _read(array, index):
    return _item(array, index)


def test_a_first_argument_can_be_laid_out_once(either_way):
    array = np.arange(4)
    read = given_first(_read, array)
    array[3] = 7
    assert (read(1), read(index=3)) == (1, 7)


def test_the_door_refuses_what_would_be_misread(either_way):
    array = np.arange(4)
    assert _read(array, np.int8(3)) == _read(array.astype(np.int8), 3) == 3
    for index in 2**63, -(2**63) - 1, 2**64:
        with pytest.raises(OverflowError):
            _read(array, index)
    for arguments in (array[::2], 0), (array, 1.0):
        with pytest.raises(TypeError):
            _read(*arguments)


@helper
def _digits(a, b=2, c=3):
    return 100 * a + 10 * b + c


class Digits(NamedTuple):
    a: int

    @helper
    def after(self, b=2, c=3):
        return _digits(c=c, b=b, a=self.a)


@kernel
def _by_name(out, digits, b=4, c=5):
    out[0], out[1], out[2] = digits.after(), digits.after(c=c), digits.after(c=c, b=b)
    out[3], out[4] = digits.after(b), _digits(7, c=c)
    return 0


def test_arguments_may_be_named_or_left_to_their_defaults(either_way):
    out = np.zeros(5, np.int64)
    _by_name(out, Digits(1))
    assert out.tolist() == [123, 125, 145, 143, 725]
    _by_name(c=9, digits=Digits(8), out=out)
    assert out.tolist() == [823, 829, 849, 843, 729]
    for named in {"d": 1}, {"out": out}:
        with pytest.raises(TypeError):
            _by_name(out, Digits(1), **named)


@pytest.mark.parametrize("mark", [kernel, helper])
def test_an_argument_without_a_position_is_refused(mark):
    for function in (lambda a, *, b=1: a + b), (lambda **named: 0):
        with pytest.raises(TypeError, match="keyword-only"):
            mark(function)


def test_a_checked_kernel_catches_an_overrun_in_a_helper(monkeypatch):
    _read(np.arange(4), 0)
    monkeypatch.setenv("BOARDSPACE_KERNELS", "checked")
    with pytest.raises(IndexError):
        _read(np.arange(4), 4)
    monkeypatch.setenv("BOARDSPACE_KERNELS", "check")
    with pytest.raises(BoardspaceError, match="Set it to checked"):
        _read(np.arange(4), 0)


def test_a_kernel_that_could_raise_is_not_compiled(monkeypatch):
    monkeypatch.delenv("BOARDSPACE_KERNELS", raising=False)

    @kernel
    def raising(number):
        if number:
            raise ValueError
        return 0

    with pytest.raises(BoardspaceError, match="may allocate or raise"):
        raising(0)


def test_a_loader_that_fails_names_the_way_out(monkeypatch):
    def refuse(*_):
        raise OSError("no executable memory")

    monkeypatch.delenv("BOARDSPACE_KERNELS", raising=False)
    monkeypatch.setattr(loader, "_link", refuse)
    fresh = kernel(_read.__wrapped__)
    with pytest.raises(BoardspaceError, match=r"no executable memory.*BOARDSPACE_KERNELS=checked"):
        fresh(np.arange(4), 2)
    monkeypatch.setenv("BOARDSPACE_KERNELS", "checked")
    assert fresh(np.arange(4), 2) == 2


HELPERS = '''
from boardspace.runtime.kernels.helper import helper
MESSAGE, STEP = "Too large.", 3
@helper
def more(number):
    """Adds a step."""
    return number + STEP
'''
PROGRAM = """
import sys
from boardspace.runtime.kernels.kernel import kernel
from helping import more
print(kernel(lambda number: more(number))(10), "numba" in sys.modules)
"""


@pytest.mark.slow
def test_code_is_compiled_again_only_if_it_changes_or_is_damaged():
    def run(helpers):
        Path("helping.py").write_text(helpers)
        settings = {**os.environ, "BOARDSPACE_CACHE": "cache", "BOARDSPACE_KERNELS": ""}
        command = [sys.executable, "-B", "-c", PROGRAM]
        return subprocess.check_output(command, env=settings, text=True).split()

    assert run(HELPERS) == ["13", "True"]
    reworded = "# A remark\n" + HELPERS.replace("Too large", "Too big").replace("Adds", "Takes")
    assert run(reworded) == ["13", "False"]
    (saved,) = Path("cache/kernels").glob("*/code")
    saved.write_bytes(saved.read_bytes()[:-9])
    assert run(HELPERS) == ["13", "True"]
    assert run(HELPERS.replace(", 3", ", 4")) == ["14", "True"]
    assert run(HELPERS.replace("+ STEP", "* STEP")) == ["30", "True"]


@pytest.mark.slow
def test_a_damaged_cache_of_checked_kernels_is_made_again():
    Path("helping.py").write_text(HELPERS)
    Path("program.py").write_text(PROGRAM)
    settings = {**os.environ, "BOARDSPACE_CACHE": "cache", "BOARDSPACE_KERNELS": "checked"}
    for _ in range(2):
        printed = subprocess.check_output([sys.executable, "-B", "program.py"], env=settings)
        assert printed.split()[0] == b"13"
        saved = list(Path("cache/kernels").rglob("*.nb?"))
        assert saved
        for path in saved:
            path.write_bytes(path.read_bytes()[:40])


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["", "checked"])
def test_settings_for_the_users_own_numba_code_do_not_matter(mode):
    Path("helping.py").write_text(HELPERS)
    Path("program.py").write_text(PROGRAM)
    settings = {**os.environ, "BOARDSPACE_CACHE": "cache", "BOARDSPACE_KERNELS": mode}
    settings |= {"NUMBA_DISABLE_JIT": "1", "NUMBA_BOUNDSCHECK": "1"}
    printed = subprocess.check_output([sys.executable, "-B", "program.py"], env=settings)
    assert printed.split()[0] == b"13"


def test_the_bit_helpers_agree_with_sets():
    def packed(members):
        return sum(1 << member for member in set(members))

    for number in range(1, 1 << 7):
        members = {i for i in range(7) if bits.has(number, i)}
        assert packed(members) == number
        assert bits.only_lowest(number) == 1 << min(members) == number - bits.without_lowest(number)
        assert bits.several(number) == (len(members) > 1)
        assert bits.beside(number) == packed(i + d for i in members for d in (-1, 1) if i + d >= 0)
        assert bits.count_runs(number) == sum(i - 1 not in members for i in members)
        for i in members:
            assert bits.below(number, i) == packed(j for j in members if j < i)
            assert bits.above(number, i) == packed(j for j in members if j > i)
            joined = (j for j in members if members >= {*range(min(i, j), max(i, j))})
            assert bits.run_at(number, i) == packed(joined)


def _use_lanes(rows, times):
    store(rows[2], load(rows[0]) + load(rows[1]) * times)
    return add_up(widen(load(rows[0])) * widen(load(rows[2]))) + occupied(load(rows[1]))


def test_lanes_in_a_kernel_are_those_of_numpy(either_way):
    numbers = np.random.default_rng(0).integers(-(2**29), 2**29, 21)
    numbers[[9, 15]] = 0
    rows, expected = as_rows(numbers), as_rows(numbers)
    assert kernel(_use_lanes)(rows, -77) == _use_lanes(expected, -77)
    assert (rows["lanes"] == expected["lanes"]).all()
    assert occupied(load(rows[1])) == 0b01111101
