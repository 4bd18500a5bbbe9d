"""Kernels: functions that run as machine code, without the GIL.

A kernel takes integers, C-contiguous arrays, records and NamedTuples of those, and returns an
integer. It neither allocates nor raises: its caller passes in every buffer. Its indices are never
negative, a slice stands alone in its brackets (`a[i][:n]`), and no helper returns an array. Never
mix signed and unsigned integers, since Numba makes `uint64 + int64` a float; and never let a signed
sum wrap, since it assumes that none does.
"""

import inspect
import operator
import os
import threading
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np

from boardspace.runtime.disk.cache import digest
from boardspace.runtime.errors import BoardspaceError
from boardspace.runtime.kernels.code_key import code_behind
from boardspace.runtime.kernels.helper import require_positions
from boardspace.runtime.kernels.loader import load_kernel
from boardspace.runtime.kernels.records import HALT
from boardspace.runtime.tasks.progress import setting_up
from boardspace.runtime.tasks.stopping import raise_if_stopped, stoppable

P = ParamSpec("P")
First = TypeVar("First")


class _Arguments:
    """One call's arguments as 64-bit words: an integer as itself, an array as address and shape."""

    def __init__(self, values: tuple[Any, ...]) -> None:
        self.words: list[int] = []
        self.kinds: list[Any] = []  # each different list needs its own machine code
        self.halts: list[Any] = []
        self._add(values)

    def _add(self, values: tuple[Any, ...]) -> None:
        for value in values:
            if isinstance(value, np.ndarray):
                if not value.flags.c_contiguous:
                    raise TypeError("a kernel's arrays must be C-contiguous")
                self.words += (value.ctypes.data, *value.shape)
                self.kinds.append((value.dtype, value.ndim))
            elif isinstance(value, _Packed):
                self.words += value.arguments.words
                self.kinds += value.arguments.kinds
                self.halts += value.arguments.halts
            elif isinstance(value, tuple):
                self.kinds.append(type(value))
                self._add(value)
            elif isinstance(value, np.void):
                self.words.append(np.frombuffer(value.data, np.uint8).ctypes.data)
                self.kinds.append((value.dtype, 0))
                if value.dtype == HALT:
                    self.halts.append(value)
            elif -(2**63) <= (number := operator.index(value)) < 2**63:
                self.words.append(number)
                self.kinds.append(None)
            else:
                raise OverflowError(f"{number} does not fit a kernel's 64 bits")

    def halt(self, asked: int = 1) -> None:
        for halt in self.halts:
            halt["asked"] = asked


class _Packed:
    def __init__(self, value: Any) -> None:
        self.value, self.arguments = value, _Arguments((value,))


def given_first(function: Callable[Concatenate[First, P], int], first: First) -> Callable[P, int]:
    """A kernel with its first argument laid out once, for a large one that many calls share."""
    return partial(function, cast(First, _Packed(first)))


def kernel(function: Callable[P, int]) -> Callable[P, int]:
    """Run a function as machine code. `BOARDSPACE_KERNELS=checked` adds bounds checks."""
    require_positions(function)
    entries: dict[tuple[Any, ...], Any] = {}
    loading = threading.Lock()

    @wraps(function)
    def call(*given: P.args, **named: P.kwargs) -> int:
        raise_if_stopped()
        values = _in_order(function, given, named)
        arguments, mode = _Arguments(values), os.environ.get("BOARDSPACE_KERNELS") or "fast"
        if values and isinstance(values[0], _Packed):
            values = (values[0].value, *values[1:])
        signature = (mode, *arguments.kinds)
        if (entry := entries.get(signature)) is None:
            with loading, setting_up():
                entry = entries.get(signature) or _load(function, values, arguments.kinds, mode)
                entries[signature] = entry
        if not arguments.halts:
            return entry(values, arguments.words)
        arguments.halt(0)
        return stoppable(partial(entry, values, arguments.words), arguments.halt)

    return call


def _in_order(
    function: Callable[..., int], given: tuple[Any, ...], named: dict[str, Any]
) -> tuple[Any, ...]:
    """Every argument in its position, with the defaults."""
    if not named and len(given) == function.__code__.co_argcount:
        return given
    bound = inspect.signature(function).bind(*given, **named)
    bound.apply_defaults()
    return bound.args


def _load(
    function: Callable[..., int], values: tuple[Any, ...], kinds: list[Any], mode: str
) -> Callable[[tuple[Any, ...], list[int]], int]:
    classes = [kind for kind in kinds if isinstance(kind, type)]
    code = code_behind(function, classes)
    key = digest(code.text, repr(kinds), [kind._fields for kind in classes])  # type: ignore[attr-defined]
    if mode == "fast":
        return load_kernel(function, code, values, key)
    if mode == "checked":
        from boardspace.runtime.kernels.numba_bridge.checked import checked_kernel

        return checked_kernel(function, code, values, key)
    raise BoardspaceError(f"BOARDSPACE_KERNELS is {mode!r}. Set it to checked, or unset it.")
