"""Runs a kernel through plain Numba, where an index past the end raises `IndexError`."""

import shutil
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaError

from boardspace.runtime.disk.cache import code_digest
from boardspace.runtime.disk.files import writing_in
from boardspace.runtime.kernels.code_key import Code
from boardspace.runtime.kernels.loader import announce_compiling, kernel_folder
from boardspace.runtime.kernels.numba_bridge.numba_helpers import numba_settings, teach


def checked_kernel(
    function: Callable[..., int], code: Code, arguments: tuple[Any, ...], key: str
) -> Callable[[tuple[Any, ...], list[int]], int]:
    """As `load_kernel`."""
    # Numba's cache would not see a change to a helper, so each key has a folder of its own.
    folder = kernel_folder(function, key, code_digest(__name__), "checked")
    if not folder.exists():
        announce_compiling()
    # The setting, unlike the option, reaches every helper.
    settings = {"CACHE_DIR": str(folder), "BOUNDSCHECK": True}
    with global_compiler_lock, writing_in(folder), numba_settings(**settings):
        teach(code, types.BaseNamedTuple)
        options = {"_nrt": False, "error_model": "numpy", "boundscheck": True}
        jit, kinds = numba.njit(cache=True, nogil=True, **options), tuple(map(_type_of, arguments))
        try:
            entry = jit(function).compile(kinds)
        except NumbaError:
            raise
        except Exception:  # a damaged cache fails in any way that a pickle can
            shutil.rmtree(folder)
            entry = jit(function).compile(kinds)
    return lambda values, _: int(entry(*values))


def _type_of(value: Any) -> Any:
    """As in a fast kernel: every integer has 64 bits, and no array is told apart as read-only."""
    if isinstance(value, np.ndarray):
        return types.Array(numba.from_dtype(value.dtype), value.ndim, "C")
    if isinstance(value, tuple):
        return types.BaseTuple.from_types(list(map(_type_of, value)), type(value))
    return numba.from_dtype(value.dtype) if isinstance(value, np.void) else types.int64
