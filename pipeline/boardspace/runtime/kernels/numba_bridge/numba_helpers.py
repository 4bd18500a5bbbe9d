"""Teaches Numba a kernel's helpers, and the functions that are single instructions."""

from collections.abc import Callable
from functools import cache
from typing import Any
from unittest.mock import patch

import numba
from llvmlite import ir
from numba import types
from numba.core.compiler import Compiler
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global
from numba.extending import infer_getattr, intrinsic, lower_builtin, overload

from boardspace.runtime.kernels.bits import count_bits, lowest_bit
from boardspace.runtime.kernels.code_key import Code
from boardspace.runtime.kernels.helper import is_helper
from boardspace.runtime.kernels.numba_bridge.lean_pipeline import LeanCompiler
from boardspace.runtime.kernels.numba_bridge.numba_lanes import LANE_OVERLOADS
from boardspace.runtime.kernels.numba_bridge.numba_memory import MEMORY_OVERLOADS
from boardspace.runtime.kernels.records import halted

# No reference counts, no check of a divisor, and everything inlined into the kernel.
OPTIONS = {"_nrt": False, "error_model": "numpy", "forceinline": True, "no_cfunc_wrapper": True}


def numba_settings(**settings: Any) -> Any:
    """A context for compiling. `NUMBA_DISABLE_JIT` is meant for the user's own functions."""
    numba.config.reload_config()  # or Numba would, in the midst of it, if a variable has changed
    return patch.multiple(numba.config, DISABLE_JIT=False, **settings)


def teach(code: Code, tuples: type) -> None:
    """`tuples` is Numba's class of the types that stand for NamedTuples."""
    _teach_methods(tuples)
    for function in code.functions:
        _teach_function(function)


@cache
def _dispatcher(function: Callable[..., Any], checked: bool) -> Any:
    """It compiles a helper once for each list of types, whichever kernels call it."""
    compiler = Compiler if checked else LeanCompiler
    return numba.njit(no_cpython_wrapper=True, pipeline_class=compiler, **OPTIONS)(function)


@cache
def _teach_function(function: Callable[..., Any]) -> Any:
    """Returns the template that types a call of it as a method."""

    class AsFunction(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, kinds: tuple[Any, ...], named: Any) -> Any:
            self.callee = types.Dispatcher(_dispatcher(function, bool(numba.config.BOUNDSCHECK)))
            return self.callee.get_call_type(self.context, kinds, named)

        def get_impl_key(self, signature: Any) -> Any:
            return self.callee.get_overload(signature)

    infer_global(function, types.Function(AsFunction))

    def typed(context: Any, kinds: Any, named: Any) -> tuple[Any, Any]:
        callee = context.resolve_value_type(function)
        return callee, callee.get_call_type(context, kinds, named)

    class AsMethod(AbstractTemplate):
        key = function, "as a method"

        def generic(self, kinds: tuple[Any, ...], named: Any) -> Any:
            return typed(self.context, (self.this, *kinds), named)[1].as_method()

    def lower(context: Any, builder: Any, signature: Any, inputs: Any) -> Any:
        call = context.get_function(*typed(context.typing_context, signature.args, {}))
        context.add_linking_libs(getattr(call, "libs", ()))
        return call(builder, inputs)

    lower_builtin(AsMethod.key, types.VarArg(types.Any))(lower)
    return AsMethod


@cache
def _teach_methods(tuples: type) -> None:
    """Unlike `overload_method`, this lets two classes give one name to unlike methods."""

    class Methods(AttributeTemplate):
        key = tuples

        def generic_resolve(self, owner: Any, name: str) -> Any:
            method: Any = getattr(owner.instance_class, name, None)
            if is_helper(method):
                return types.BoundFunction(_teach_function(method), owner)
            return None

    infer_getattr(Methods)


def _instruction(function: Callable[[Any], Any], result: Any, emit: Callable[..., Any]) -> None:
    """Have kernels run `emit(builder, value)` in place of a function of one integer or record."""

    def define(_: Any, value: Any) -> Any:
        taken = value if isinstance(value, types.Record) else types.int64
        return result(taken), lambda _, builder, __, inputs: emit(builder, inputs[0])

    instruction = intrinsic(define)
    overload(function, jit_options=OPTIONS)(lambda value: lambda value: instruction(value))


def _read_flag(builder: Any, record: Any) -> Any:
    word = ir.IntType(64)
    flag = builder.load_atomic(builder.bitcast(record, word.as_pointer()), "monotonic", 8)
    return builder.icmp_signed("!=", flag, word(0))


_instruction(count_bits, types.int64, lambda builder, bits: builder.ctpop(bits))
_instruction(lowest_bit, types.int64, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))
_instruction(halted, types.boolean, _read_flag)
for _function, _choose in (LANE_OVERLOADS | MEMORY_OVERLOADS).items():
    overload(_function, jit_options=OPTIONS)(_choose)
