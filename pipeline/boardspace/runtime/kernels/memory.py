"""Ways for a kernel to reach memory sooner. There, the first three are single instructions."""

import numpy as np

from boardspace.runtime.kernels.helper import helper
from boardspace.runtime.kernels.records import Array

OCTET = 8  # bytes that are moved as one integer
AHEAD = 16  # steps of a short loop that pass while an item is fetched


def prefetch(array: Array, index: int) -> None:
    """Start to fetch an item that will soon be read. The index may be past the end."""


def read_octet(array: Array, start: int) -> int:
    """Of an array of bytes. The first is the lowest."""
    return int(array[start : start + OCTET].view("<i8")[0])


def write_octet(array: Array, start: int, octet: int) -> None:
    array[start : start + OCTET].view(np.dtype("<i8"))[0] = octet


@helper
def copy_bytes(target: Array, source: Array, start: int) -> None:
    """Fill `target` with the bytes of `source` from `start` on."""
    done, last = 0, len(target) - OCTET
    if last < 0:
        for i in range(len(target)):
            target[i] = source[start + i]
        return
    write_octet(target, last, read_octet(source, start + last))
    while done < last:
        write_octet(target, done, read_octet(source, start + done))
        done += OCTET
