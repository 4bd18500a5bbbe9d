"""Helpers, the functions and methods that kernels call; and all the code behind one kernel."""

from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
_MARK, _LONG = "is_helper", "long_loops"


def helper(function: F) -> F:
    """Mark a function, or a NamedTuple's method, that kernels may call.

    It is inlined there, and stays plain Python here.
    """
    setattr(function, _MARK, True)
    return function


def long_loops(function: F) -> F:
    """Mark a kernel whose loops run over hundreds of items, and gain from vector instructions."""
    setattr(function, _LONG, True)
    return function


def has_long_loops(function: object) -> bool:
    return hasattr(function, _LONG)


def is_helper(value: object) -> bool:
    return isinstance(value, FunctionType) and hasattr(value, _MARK)


class Code(NamedTuple):
    """What a kernel is made of, taken from memory and not from files that may have changed."""

    functions: list[Any]  # the helpers that it reaches, at any depth
    text: list[Any]  # all that decides its machine code: no comment, docstring or line number


def code_behind(kernel: Callable[..., int], classes: Iterable[type]) -> Code:
    """`classes` are those of its NamedTuples, in a fixed order."""
    found: list[Any] = [kernel]
    code, owners = Code(found, [has_long_loops(kernel)]), list(classes)
    for function in found:  # the list grows
        code.text.append([function.__qualname__, repr(function.__defaults__)])
        for block in _blocks(function.__code__):
            constants = [repr(c) for c in block.co_consts if not isinstance(c, str | CodeType)]
            code.text.append([block.co_code.hex(), block.co_names, constants])
            for name in block.co_names:
                methods = [m for owner in owners if is_helper(m := getattr(owner, name, None))]
                value = function.__globals__.get(name)
                if isinstance(value, FunctionType):
                    code.text.append([name, value.__module__, value.__qualname__])
                elif isinstance(value, int | float | tuple):
                    code.text.append([name, repr(value)])
                found += [f for f in (*methods, value) if is_helper(f) and f not in found]
    return code._replace(functions=found[1:])


def _blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _blocks(constant)
