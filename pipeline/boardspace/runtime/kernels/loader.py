"""Loads a kernel's saved machine code, and has it compiled if there is none.

`numba_bridge` saves each kernel as an object file, and this module loads that with llvmlite alone.
That saves about 0.4 s at start-up, against importing Numba and waking its own cache.
"""

import ctypes
import gc
import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from boardspace.runtime.disk.cache import cache_folder, code_digest, digest
from boardspace.runtime.disk.files import atomic, locked
from boardspace.runtime.errors import BoardspaceError
from boardspace.runtime.kernels.code_key import Code
from boardspace.runtime.kernels.machine import ENTRY, target_machine
from boardspace.runtime.kernels.rehearsal import begin_rehearsals
from boardspace.runtime.notices import notice

_COMPILER = "boardspace.runtime.kernels.numba_bridge.compiler"
_compiling = threading.Lock()


def load_kernel(
    function: Callable[..., int], code: Code, arguments: tuple[Any, ...], key: str
) -> Callable[[tuple[Any, ...], list[int]], int]:
    """A function of the arguments and of their words. `key` stands for the code and its types."""
    with _naming_the_way_out(function):
        machine, host = target_machine()
    folder = kernel_folder(function, key, code_digest(_COMPILER), host)
    if not (machine_code := _read(folder)):
        announce_compiling()
        begin_rehearsals()
        with locked(folder, quiet=True):  # another process may be compiling it already
            machine_code = _read(folder) or _compile(function, code, arguments, folder)
    with _naming_the_way_out(function):
        entry = _link(machine_code, machine)
    return lambda _, words: entry((ctypes.c_int64 * len(words))(*words))


def kernel_folder(function: Callable[..., int], *keys: object) -> Path:
    return cache_folder() / "kernels" / f"{function.__name__.strip('_')}-{digest(keys)[:24]}"


@cache
def announce_compiling() -> None:
    notice("Compiling kernels for this machine. It takes a while, and happens once.")


@contextmanager
def _naming_the_way_out(function: Callable[..., int]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise BoardspaceError(
            f"Cannot load the kernel {function.__name__} on this machine ({error!r:.300}). Set "
            "BOARDSPACE_KERNELS=checked to run through plain Numba: it is slower, and gives the "
            "same results."
        ) from error


@contextmanager
def _no_collecting() -> Iterator[None]:
    """The compiler makes millions of objects and keeps most, so a search for garbage is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _link(machine_code: bytes, machine: Any) -> Any:
    import llvmlite.binding as llvm

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(machine_code))
    engine.finalize_object()
    if not (address := engine.get_function_address(ENTRY)):
        raise RuntimeError("its object file has no entry point")
    engine.detach()  # never freed: a thread may still be in the code when the interpreter exits
    return ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(address)


def _read(folder: Path) -> bytes:
    """The saved code, or nothing if it is missing, unreadable or does not match its checksum."""
    try:
        saved = (folder / "code").read_bytes()
    except OSError:
        return b""
    return saved[32:] if hashlib.sha256(saved[32:]).digest() == saved[:32] else b""


def _compile(
    function: Callable[..., int], code: Code, arguments: tuple[Any, ...], folder: Path
) -> bytes:
    with _compiling, _naming_the_way_out(function), _no_collecting():
        from boardspace.runtime.kernels.numba_bridge.compiler import compile_kernel

        machine_code = compile_kernel(function, code, arguments)
    with atomic(folder / "code") as draft:
        draft.write_bytes(hashlib.sha256(machine_code).digest() + machine_code)
    return machine_code
