"""What the kernels use of Cython's pure-Python mode, as mypy should see it."""

import builtins
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

_T = TypeVar("_T")

compiled: bool

# Any, since a kernel mixes these freely with each other and with bool, as C does.
bint: TypeAlias = Any
char: TypeAlias = Any
schar: TypeAlias = Any
uchar: TypeAlias = Any
short: TypeAlias = Any
ushort: TypeAlias = Any
int: TypeAlias = Any
uint: TypeAlias = Any
longlong: TypeAlias = Any
ulonglong: TypeAlias = Any
float: TypeAlias = Any
double: TypeAlias = Any
void: TypeAlias = None

class _NoGil:
    def __call__(self, function: _T) -> _T: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *details: object) -> None: ...

nogil: _NoGil

def cclass(cls: _T) -> _T: ...
def final(cls: _T) -> _T: ...
def cfunc(function: _T) -> _T: ...
def ccall(function: _T) -> _T: ...
def inline(function: _T) -> _T: ...
def exceptval(value: builtins.int = ..., *, check: bool = ...) -> Callable[[_T], _T]: ...
def declare(kind: object, value: object = ..., *, visibility: str = ...) -> Any: ...
def cast(kind: object, value: object) -> Any: ...
