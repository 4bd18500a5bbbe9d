"""Teaches Numba `memory`."""

import sys
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from boardspace.runtime.kernels.memory import OCTET, prefetch, read_octet, write_octet

_intrinsic: Callable[[Callable[..., Any]], Any] = intrinsic
_WORD, _FLAG = ir.IntType(64), ir.IntType(32)


def _address(context: Any, builder: Any, signature: Any, inputs: Any, checked: bool) -> Any:
    array, index = context.make_array(signature.args[0])(context, builder, inputs[0]), inputs[1]
    if checked and context.enable_boundscheck:
        for end in index, builder.add(index, _WORD(OCTET - 1)):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    return builder.bitcast(builder.gep(array.data, [index]), _WORD.as_pointer())


def _lowest_first(builder: Any, octet: Any) -> Any:
    return octet if sys.byteorder == "little" else builder.bswap(octet)


@_intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, inputs: Any) -> Any:
        address = _address(context, builder, signature, inputs, checked=False)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _FLAG, _FLAG, _FLAG])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, nearest_cache, of_data = _FLAG(0), _FLAG(3), _FLAG(1)
        builder.call(function, [address, to_read, nearest_cache, of_data])
        return context.get_dummy_value()

    return types.none(array, types.int64), emit


@_intrinsic
def _read(_: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, inputs: Any) -> Any:
        address = _address(context, builder, signature, inputs, checked=True)
        return _lowest_first(builder, builder.load(address, align=1))

    return types.int64(array, types.int64), emit


@_intrinsic
def _write(_: Any, array: Any, start: Any, octet: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, inputs: Any) -> Any:
        address = _address(context, builder, signature, inputs, checked=True)
        builder.store(_lowest_first(builder, inputs[2]), address, align=1)
        return context.get_dummy_value()

    return types.none(array, types.int64, types.int64), emit


MEMORY_OVERLOADS: dict[Any, Callable[..., Any]] = {
    prefetch: lambda array, index: lambda array, index: _prefetch(array, index),
    read_octet: lambda array, start: lambda array, start: _read(array, start),
    write_octet: lambda array, i, octet: lambda array, i, octet: _write(array, i, octet),
}
