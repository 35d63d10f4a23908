"""Waiting for the browser with `await`, but with no event loop and no thread.

A task runs until it needs an answer that has not come, and goes on inside the call that brings
the answer. A disk answers at once, so there a task has ended by the time that `start` returns.
"""

from collections.abc import Callable, Coroutine, Generator
from typing import Any, Generic, TypeVar

_T = TypeVar("_T")

Pending = Coroutine[Any, Any, _T]


class Future(Generic[_T]):
    """A value that any number of tasks may await."""

    def __init__(self) -> None:
        self.given = False
        self._waiting: list[Callable[[], None]] = []

    def give(self, value: _T) -> None:
        self._value, self.given = value, True
        while self._waiting:
            self._waiting.pop(0)()

    def __await__(self) -> Generator[list[Callable[[], None]], None, _T]:
        if not self.given:
            yield self._waiting
        return self._value


def start(task: Pending[_T], then: Callable[[_T], object] = lambda _: None) -> None:
    """Run a task as far as it can go, and call `then` with its outcome when it ends."""
    try:
        waiting = task.send(None)
    except StopIteration as end:
        outcome = end.value
    else:
        waiting.append(lambda: start(task, then))
        return
    then(outcome)


def finish(task: Pending[_T]) -> _T:
    """The outcome of a task that never has to wait."""
    outcomes: list[_T] = []
    start(task, outcomes.append)
    return outcomes[0]
