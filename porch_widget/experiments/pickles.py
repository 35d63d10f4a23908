"""Strategies as bytes, so that every game starts from a fresh copy, on whichever worker."""

import functools
import io
import pickle
import random
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from .random_numbers import SHARED_GENERATOR, own_generator, own_random_module
from .strategies import AnyStrategy, Unfit

_CACHED = type(functools.cache(print))


def freeze(name: str, strategy: AnyStrategy) -> bytes:
    """The strategy, with the functions and values that it uses from its notebook."""
    file = io.BytesIO()
    try:
        _Pickler(file).dump(strategy)
    except (pickle.PicklingError, TypeError) as error:
        raise Unfit(
            f"The strategy {name} uses something that cannot be copied to a worker, "
            f"such as a widget or an open file: {error}"
        ) from error
    return file.getvalue()


def thaw(frozen: bytes) -> AnyStrategy:
    strategy: AnyStrategy = pickle.loads(frozen)
    return strategy


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if value is random:
            return own_random_module, ()
        # `from random import choice` brings the shared generator with it.
        if value is SHARED_GENERATOR:
            return own_generator, ()
        # A cached function is pickled by name, and a worker has no notebook to look that up in.
        if type(value) is _CACHED and value.__module__ == "__main__":
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Any, parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
