"""Compiles a kernel to an object file that needs nothing from Numba when it runs."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload, register_jitable

from boardspace.run.kernels import (
    ENTRY,
    HELPERS,
    count_bits,
    lowest_bit,
    target_machine,
    unsigned,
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
    unpack = _unpacker(_type_of(arguments))
    signature = types.int64(types.CPointer(types.int64))
    entry = numba.cfunc(signature, _nrt=False)(lambda words: body(*unpack(words)))

    module = llvm.parse_assembly(entry.inspect_llvm())
    for value in (*module.functions, *module.global_variables):
        if value.name == entry.native_name:
            value.name = ENTRY
        elif not value.is_declaration:
            value.linkage = "internal"
    machine, _ = target_machine()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    if needs := [f.name for f in module.functions if f.name.startswith(("numba_", "NRT_", "Py"))]:
        raise TypeError(f"kernel {function.__name__} may allocate or raise: it calls {needs}")
    return machine.emit_object(module)


def _type_of(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return types.Array(numba.from_dtype(value.dtype), value.ndim, "C")
    if isinstance(value, tuple):
        return types.BaseTuple.from_types([_type_of(item) for item in value], type(value))
    return types.int64


def _unpacker(arguments_type: Any) -> Any:
    """A compiled inverse of `kernels._flatten`."""

    def generate(context: Any, builder: Any, _: Any, inputs: Any) -> Any:
        constant = ir.IntType(64)
        words = (builder.load(builder.gep(inputs[0], [constant(i)])) for i in count())
        return _rebuild(context, builder, arguments_type, words)

    return intrinsic(lambda _, words: (arguments_type(words), generate))


def _rebuild(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        items = [_rebuild(context, builder, item, words) for item in kind]
        return context.make_tuple(builder, kind, items)
    if not isinstance(kind, types.Array):
        return next(words)
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(next(words), array.data.type)
    shape = [next(words) for _ in range(kind.ndim)]
    strides = [ir.IntType(64)(kind.dtype.bitwidth // 8)]
    for extent in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], extent))
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
    )
    return array._getvalue()


def _instruction(function: Callable[[int], int], result: Any, emit: Callable[..., Any]) -> None:
    """Have kernels run `emit(builder, value)` in place of a function of one integer."""

    def generate(_: Any, builder: Any, __: Any, inputs: Any) -> Any:
        return emit(builder, inputs[0])

    instruction = intrinsic(lambda _, value: (result(types.int64), generate))
    overload(function, jit_options=_OPTIONS)(lambda value: lambda value: instruction(value))


_instruction(count_bits, types.int64, lambda builder, bits: builder.ctpop(bits))
_instruction(lowest_bit, types.int64, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))
_instruction(unsigned, types.uint64, lambda _, index: index)
