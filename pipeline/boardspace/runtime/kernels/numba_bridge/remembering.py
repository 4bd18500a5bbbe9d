"""Has Numba answer each question about types once, and not at every line of every round."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from numba.core.base import BaseContext as Target
from numba.core.types.functions import BaseFunction
from numba.core.typing.context import BaseContext as Typing

_answers: dict[Any, Any] = {}
_call_type = BaseFunction.get_call_type


def _remembered_call_type(function: Any, context: Any, kinds: Any, named: Any) -> Any:
    key = _codes((function, *kinds, *named, *dict(named).values()))
    if key not in _answers:
        signature = _call_type(function, context, kinds, named)
        _answers[key] = signature, function.get_impl_key(signature)
    signature, function._impl_keys[signature.args] = _answers[key]  # lowering looks there
    return signature


def _remembered(method: Callable[..., Any]) -> Callable[..., Any]:
    def remembered(context: Any, *given: Any, **named: Any) -> Any:
        key = method, _codes((*given, *named, *named.values()))
        if (answer := _answers.get(key)) is None:
            answer = _answers[key] = method(context, *given, **named)
        return answer

    return remembered


def _codes(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """A type's number is far quicker to hash than the type."""
    return tuple([getattr(value, "_code", value) for value in values])


@contextmanager
def remembering() -> Iterator[None]:
    """Only for kernels, whose options are all the same: the answers depend on those."""
    with ExitStack() as patches:
        patches.enter_context(patch.object(BaseFunction, "get_call_type", _remembered_call_type))
        for owner, name in (
            (Typing, "find_matching_getattr_template"),
            (Typing, "can_convert"),
            (Typing, "unify_pairs"),
            (Target, "get_abi_sizeof"),
        ):
            patches.enter_context(patch.object(owner, name, _remembered(getattr(owner, name))))
        yield
