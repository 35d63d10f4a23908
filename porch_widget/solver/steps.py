"""Long searches advance in steps, so that a caller can show progress, or stop."""

from collections.abc import Generator
from typing import TypeVar

_Answer = TypeVar("_Answer")

Steps = Generator[object, None, _Answer]
"""A search that yields every few hundredths of a second and returns its answer.

What it yields is the answer so far, or None. Closing it cancels the search.
"""


def run_to_end(steps: Steps[_Answer]) -> _Answer:
    """Take every step, and return the answer."""
    try:
        while True:
            next(steps)
    except StopIteration as done:
        answer: _Answer = done.value
        return answer
    finally:
        steps.close()
