"""Compiles a kernel to an object file that needs nothing from Numba when it runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import llvmlite.binding as llvm
import numba
from numba import types
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from boardspace.runtime.kernels.code_key import Code
from boardspace.runtime.kernels.helper import has_long_loops
from boardspace.runtime.kernels.machine import ENTRY, target_machine
from boardspace.runtime.kernels.numba_bridge.lean_pipeline import LeanCompiler
from boardspace.runtime.kernels.numba_bridge.numba_helpers import OPTIONS, numba_settings, teach
from boardspace.runtime.kernels.numba_bridge.numba_types import TupleAddress, unpacker
from boardspace.runtime.kernels.numba_bridge.remembering import remembering


def compile_kernel(function: Callable[..., int], code: Code, arguments: tuple[Any, ...]) -> bytes:
    """Object code whose `ENTRY` calls the function on arguments laid out as 64-bit words."""
    unpack = unpacker(arguments)
    signature = types.int64(types.CPointer(types.int64))
    with _ir_only():
        teach(code, TupleAddress)
        body = numba.njit(no_cpython_wrapper=True, pipeline_class=LeanCompiler, **OPTIONS)(function)
        entry = numba.cfunc(signature, _nrt=False)(lambda words: body(*unpack(words)))

    module = entry._library._final_module
    for value in (*module.functions, *module.global_variables):
        if value.name == entry.native_name:
            value.name = ENTRY
        elif not value.is_declaration:
            value.linkage = "internal"
    machine, _ = target_machine()
    for _ in range(3):  # it can take a second round to prove that nothing raises
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        # Most loops here are a few steps long, and would spend longer choosing a version.
        options.loop_unrolling = options.loop_interleaving = False
        options.loop_vectorization = has_long_loops(function)
        passes = llvm.create_pass_builder(machine, options)
        passes.getModulePassManager().run(module, passes)
        needs = [f.name for f in module.functions if f.name.startswith(("numba_", "NRT_", "Py"))]
        if not needs:
            return machine.emit_object(module)
    raise TypeError(f"kernel {function.__name__} may allocate or raise: it calls {needs}")


@contextmanager
def _ir_only() -> Iterator[None]:
    """Stop Numba from optimising and assembling every helper on its own, at each level of calls.

    That would take longer than all the rest, and only the final module is ever run.
    """
    with global_compiler_lock, numba_settings(BOUNDSCHECK=False):
        cpu_target.target_context.refresh()  # this builds Numba's runtime, which others may need
        with (
            remembering(),
            patch.object(JITCPUCodegen, "set_env", lambda *_: None),
            patch.multiple(
                JITCodeLibrary,
                _optimize_functions=lambda library, module: None,
                _optimize_final_module=lambda library: None,
                _finalize_final_module=lambda library: setattr(library, "_finalized", True),
                get_pointer_to_function=lambda library, name: library._ensure_finalized() or 0,
            ),
        ):
            yield
