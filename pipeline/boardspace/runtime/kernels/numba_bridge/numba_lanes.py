"""Teaches Numba `lanes`, as LLVM's vectors. LLVM splits them to suit a narrower processor."""

import operator
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from boardspace.runtime.kernels.lanes import LANES, ROW, add_up, load, occupied, store, widen

_intrinsic: Callable[[Callable[..., Any]], Any] = intrinsic


class _Lanes(types.Type):
    def __init__(self, bits: int) -> None:
        super().__init__(f"Lanes{bits}")
        self.vector = ir.VectorType(ir.IntType(bits), LANES)


_NARROW, _WIDE, _ROW = _Lanes(32), _Lanes(64), numba.from_dtype(ROW)
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.vector))


@_intrinsic
def _load(_: Any, row: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, inputs: Any) -> Any:
        return builder.load(builder.bitcast(inputs[0], _NARROW.vector.as_pointer()), align=4)

    return _NARROW(_ROW), emit


@_intrinsic
def _store(_: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, inputs: Any) -> Any:
        builder.store(inputs[1], builder.bitcast(inputs[0], _NARROW.vector.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(_ROW, _NARROW), emit


@_intrinsic
def _occupied(_: Any, lanes: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, inputs: Any) -> Any:
        flags = builder.icmp_signed("!=", inputs[0], _NARROW.vector(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(_NARROW), emit


@_intrinsic
def _widen(_: Any, lanes: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, inputs: Any) -> Any:
        pairs = builder.bitcast(inputs[0], ir.VectorType(_WIDE.vector.element, LANES // 2))
        half = pairs.type([32] * (LANES // 2))
        evens, odds = builder.ashr(builder.shl(pairs, half), half), builder.ashr(pairs, half)
        return builder.shuffle_vector(evens, odds, _NARROW.vector(list(range(LANES))))

    return _WIDE(_NARROW), emit


@_intrinsic
def _add_up(_: Any, lanes: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, inputs: Any) -> Any:
        signature = ir.FunctionType(_WIDE.vector.element, [_WIDE.vector])
        name = f"llvm.vector.reduce.add.v{LANES}i64"
        return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), inputs)

    return types.int64(_WIDE), emit


@_intrinsic
def _plus(_: Any, lanes: Any, other: Any) -> Any:
    return lanes(lanes, lanes), lambda _, builder, __, inputs: builder.add(*inputs)


@_intrinsic
def _times(_: Any, lanes: Any, other: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, inputs: Any) -> Any:
        factor = inputs[1]
        if other != lanes:
            number, factor = builder.trunc(factor, lanes.vector.element), lanes.vector(None)
            for lane in range(LANES):
                factor = builder.insert_element(factor, number, ir.IntType(32)(lane))
        return builder.mul(inputs[0], factor)

    return lanes(lanes, lanes if other == lanes else types.int64), emit


def _on_lanes(operation: Any) -> Any:
    return lambda a, b: (lambda a, b: operation(a, b)) if isinstance(a, _Lanes) else None


LANE_OVERLOADS: dict[Any, Callable[..., Any]] = {
    load: lambda row: lambda row: _load(row),
    store: lambda row, lanes: lambda row, lanes: _store(row, lanes),
    widen: lambda lanes: lambda lanes: _widen(lanes),
    add_up: lambda wide_lanes: lambda wide_lanes: _add_up(wide_lanes),
    occupied: lambda lanes: lambda lanes: _occupied(lanes),
    operator.add: _on_lanes(_plus),
    operator.mul: _on_lanes(_times),
}
