"""Kernels: functions that Numba compiles once, and that later runs load as machine code.

Importing Numba and waking its own cache takes over a second, longer than most commands' work.
So `compiler` saves each kernel as an object file, and this module loads that with llvmlite
alone. The price is that a kernel neither allocates nor raises: its caller passes in every buffer.

A kernel takes integers, C-contiguous arrays and NamedTuples of those, and returns an integer.
It runs without the GIL. Its indices are never negative, and a slice stands alone in its brackets
(`a[i][:n]`). Keep to signed integers: Numba makes `uint64 + int64` a float.
"""

import ctypes
import hashlib
import threading
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from boardspace.errors import notice
from boardspace.run.cache import cache_folder, code_digest, digest
from boardspace.run.files import atomic, locked

Array = NDArray[Any]
P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])

ENTRY = "boardspace_kernel"
HELPERS: list[Callable[..., Any]] = []
_loading = threading.Lock()


def helper(function: F) -> F:
    """Mark a function that kernels may call. It is inlined there, and stays plain Python here."""
    HELPERS.append(function)
    return function


def kernel(function: Callable[P, int]) -> Callable[P, int]:
    """Run a function as machine code."""
    entries: dict[tuple[str, ...], Any] = {}

    @wraps(function)
    def call(*arguments: P.args, **_: P.kwargs) -> int:
        words: list[int] = []
        kinds: list[str] = []
        _flatten(arguments, words, kinds)
        signature = tuple(kinds)
        if signature not in entries:
            with _loading:
                if signature not in entries:
                    entries[signature] = _load(function, arguments, signature)
        return entries[signature]((ctypes.c_int64 * len(words))(*words))

    return call


def count_bits(bits: int) -> int:
    """The number of ones in a 64-bit integer. In a kernel, one instruction."""
    return (int(bits) % 2**64).bit_count()


def lowest_bit(bits: int) -> int:
    """The position of the lowest one in an integer that is not 0. In a kernel, one instruction."""
    return (int(bits) & -int(bits)).bit_length() - 1


def _flatten(values: tuple[Any, ...], words: list[int], kinds: list[str]) -> None:
    """Lay arguments out as 64-bit words: an integer as itself, an array as address and shape."""
    for value in values:
        if isinstance(value, np.ndarray):
            if not value.flags.c_contiguous:
                raise TypeError("a kernel's arrays must be C-contiguous")
            words += (value.ctypes.data, *value.shape)
            kinds.append(value.dtype.char * value.ndim)
        elif isinstance(value, tuple):
            _flatten(value, words, kinds)
        else:
            words.append(value)
            kinds.append("")


def _load(function: Callable[..., int], arguments: tuple[Any, ...], signature: object) -> Any:
    import llvmlite.binding as llvm

    machine, host = target_machine()
    code = code_digest(function.__module__)
    key = digest(code, function.__qualname__, signature, host)
    folder = cache_folder() / "kernels" / f"{function.__name__.strip('_')}-{key[:24]}"
    if not (machine_code := _read(folder)):
        _announce_compiling()
        with locked(folder, quiet=True):  # another process may be compiling it already
            machine_code = _read(folder) or _compile(function, arguments, folder)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(machine_code))
    engine.finalize_object()
    entry: Any = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(
        engine.get_function_address(ENTRY)
    )
    engine.detach()  # never freed: a thread may still be in the code when the interpreter exits
    return entry


def _read(folder: Path) -> bytes:
    """The saved code, or nothing if it is missing or does not match its checksum."""
    path = folder / "code"
    saved = path.read_bytes() if path.is_file() else b""
    return saved[32:] if hashlib.sha256(saved[32:]).digest() == saved[:32] else b""


def _compile(function: Callable[..., int], arguments: tuple[Any, ...], folder: Path) -> bytes:
    from boardspace.run.compiler import compile_kernel

    machine_code = compile_kernel(function, arguments)
    with atomic(folder / "code") as draft:
        draft.write_bytes(hashlib.sha256(machine_code).digest() + machine_code)
    return machine_code


def target_machine() -> tuple[Any, list[str]]:
    """LLVM's description of this processor, and the strings that identify it."""
    import llvmlite
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, cpu = llvm.get_process_triple(), llvm.get_host_cpu_name()
    features = llvm.get_host_cpu_features().flatten()
    target = llvm.Target.from_triple(triple)
    machine = target.create_target_machine(cpu, features, opt=3, jit=True)
    return machine, [llvmlite.__version__, triple, cpu, features]


@cache
def _announce_compiling() -> None:
    notice("Compiling kernels for this machine. It takes a while, and happens once.")
