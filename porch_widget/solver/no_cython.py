"""What the kernels use of `cython`, for running their source where Cython is not installed.

Uncompiled, C types are only Python's numbers, and the compiler's marks do nothing.
"""

import builtins
from collections.abc import Callable
from typing import Any, TypeVar

_T = TypeVar("_T")


class _Type:
    def __init__(self, convert: Callable[[Any], object]) -> None:
        self.convert = convert

    def __getitem__(self, dimensions: object) -> "_Type":
        return self


bint = _Type(bool)
int = longlong = ulonglong = _Type(builtins.int)
double = _Type(float)
void = None


class _Mark:
    """A decorator, or a `with` block, that changes nothing."""

    def __call__(self, function: _T) -> _T:
        return function

    def __enter__(self) -> None:
        pass

    def __exit__(self, *details: object) -> None:
        pass


cclass = cfunc = final = nogil = _Mark()


def exceptval(*value: object, check: bool = True) -> _Mark:
    return nogil


def cast(kind: _Type, value: object) -> Any:
    return kind.convert(value)


def declare(kind: _Type, value: object = None, *, visibility: str = "") -> Any:
    return None if value is None else cast(kind, value)
