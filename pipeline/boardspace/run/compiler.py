"""Compiles a kernel to an object file that needs nothing from Numba when it runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import intrinsic, overload, register_jitable

from boardspace.run.arguments import unpacker
from boardspace.run.kernels import (
    ENTRY,
    HELPERS,
    count_bits,
    lowest_bit,
    target_machine,
)

# No reference counts, no checks that could raise, and everything inlined into the kernel.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "forceinline": True,
    "no_cfunc_wrapper": True,
}


def compile_kernel(function: Callable[..., int], arguments: tuple[Any, ...]) -> bytes:
    """Object code whose `ENTRY` calls the function on arguments laid out as 64-bit words."""
    while HELPERS:
        register_jitable(**_OPTIONS)(HELPERS.pop())
    body = numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)
    unpack = unpacker(arguments)
    signature = types.int64(types.CPointer(types.int64))
    with _ir_only():
        entry = numba.cfunc(signature, _nrt=False)(lambda words: body(*unpack(words)))

    module = llvm.parse_assembly(entry.inspect_llvm())
    for value in (*module.functions, *module.global_variables):
        if value.name == entry.native_name:
            value.name = ENTRY
        elif not value.is_declaration:
            value.linkage = "internal"
    machine, _ = target_machine()
    for _ in range(3):  # it can take a second round to prove that nothing raises
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        # Most loops here are a few steps long, and would spend longer choosing a version.
        options.loop_vectorization = options.loop_unrolling = options.loop_interleaving = False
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
    with global_compiler_lock:
        cpu_target.target_context.refresh()  # this builds Numba's runtime, which others may need
        with (
            patch.object(JITCPUCodegen, "set_env"),
            patch.multiple(
                JITCodeLibrary,
                _optimize_functions=lambda library, module: None,
                _optimize_final_module=lambda library: None,
                _finalize_final_module=lambda library: setattr(library, "_finalized", True),
                get_pointer_to_function=lambda library, name: library._ensure_finalized() or 0,
            ),
        ):
            yield


def _instruction(function: Callable[[int], int], emit: Callable[..., Any]) -> None:
    """Have kernels run `emit(builder, value)` in place of a function of one integer."""

    def generate(_: Any, builder: Any, __: Any, inputs: Any) -> Any:
        return emit(builder, inputs[0])

    instruction = intrinsic(lambda _, value: (types.int64(types.int64), generate))
    overload(function, jit_options=_OPTIONS)(lambda value: lambda value: instruction(value))


_instruction(count_bits, lambda builder, bits: builder.ctpop(bits))
_instruction(lowest_bit, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))
