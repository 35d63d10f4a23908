"""A student's file as a strategy that is only ever run in a worker."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TextIO

from .files import load_strategy
from .pickles import freeze, thaw
from .strategies import Answer, AnyStrategy, Unfit, wants_memory, with_memory


@dataclass(frozen=True)
class ContestEntry:
    """It travels to a worker as a path, and arrives as the strategy in that file."""

    path: str

    def __call__(self, seen: object) -> None:
        raise Unfit("A student's file can be played only in a worker.")

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _arrived, (self.path,)


def rehearsal(path: str, seen: object) -> None:
    """A strategy that loads the file and gives up, so that any trouble shows as its fault."""
    _loaded(path)


def _arrived(path: str) -> AnyStrategy:
    try:
        strategy = _loaded(path)
    except Exception as error:
        # Were this raised here, the lab would try the file in the teacher's own process.
        return _refusing(error)

    def contained(seen: Any) -> Answer:
        with _contained():
            return strategy(seen)

    return with_memory(contained) if wants_memory(strategy) else contained


def _refusing(error: Exception) -> AnyStrategy:
    def refuse(seen: object) -> None:
        raise error

    return refuse


def _loaded(path: str) -> AnyStrategy:
    """A fresh copy for each game, from one run of the file."""
    with _contained():
        return thaw(_frozen(path))


@cache
def _frozen(path: str) -> bytes:
    return freeze(f"in {Path(path).name}", load_strategy(path)[1])


@contextmanager
def _contained() -> Iterator[None]:
    """Keep a file from filling the teacher's screen, and from passing for the teacher's Ctrl+C."""
    with redirect_stdout(_nowhere()), redirect_stderr(_nowhere()):
        try:
            yield
        except KeyboardInterrupt:
            raise Unfit("raised KeyboardInterrupt.") from None


@cache
def _nowhere() -> TextIO:
    return Path(os.devnull).open("w", encoding="utf-8", errors="replace")
