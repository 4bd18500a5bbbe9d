"""What a kernel can be given, beside integers and NamedTuples: arrays, records and a halt."""

import mmap
from functools import cache
from typing import Any, Self, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]


class Record:
    """Named numbers that a kernel changes in place. Subclass it, and annotate the fields.

    A field is an `int` of 64 bits, a `float`, or a narrower NumPy integer. A record is NumPy's, so
    it has no methods, and a row of `Record.array` is a view: `rows[i].size += 1` changes the array.
    """

    @classmethod
    def new(cls, **fields: float) -> Self:
        """One record. The fields that are not given are 0."""
        return cast(Self, cls.array(1, **fields)[0])

    @classmethod
    def array(cls, *shape: int, **fields: Any) -> Array:
        """An array of records. In Python, `array["size"]` is a whole field."""
        array = np.zeros(shape, _layout(cast(type, cls)))
        for name, value in fields.items():
            array[name] = value
        return array

    @classmethod
    def unfilled(cls, length: int) -> Array:
        """An array to be written before it is read. Pages that are never touched cost nothing."""
        return np.empty(length, _layout(cast(type, cls)))

    @classmethod
    def mapped(cls, length: int) -> Array:
        return mapped_zeros(length, _layout(cast(type, cls)))


def mapped_zeros(length: int, kind: DTypeLike) -> Array:
    """In pages of their own, which cost nothing until touched, and are given back when freed.

    A thread's heap would keep them, so that memory grew with each task's buffers.
    """
    size = length * np.dtype(kind).itemsize
    return np.frombuffer(mmap.mmap(-1, size or 1, access=mmap.ACCESS_COPY), kind, length)


@cache
def _layout(kind: type) -> np.dtype[Any]:
    return np.dtype((np.record, np.dtype(list(kind.__annotations__.items()), align=True)))


class Halt(Record):
    """Give one, at any depth of its arguments, to a kernel that may run for a second or more.

    The kernel asks `halted(halt)` in its loops, and then returns anything: its caller raises.
    """

    asked: int


HALT = _layout(Halt)


def halted(halt: Halt) -> bool:
    """Whether the kernel is to give up. It reads the flag afresh, which `halt.asked` may not."""
    return bool(halt.asked)
