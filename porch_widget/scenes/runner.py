"""The one runner of long searches. It takes a step of each in turn.

It runs on a background thread. Python in a browser has no threads, so there a few steps make a task
of the event loop, and messages get their turn in between.
"""

from __future__ import annotations

import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from ..solver.steps import Steps

_SECONDS_AT_A_TIME = 0.004


class Job:
    """A search, and who hears of its progress, its answer or its failure."""

    def __init__(self, steps: Steps[Any], report: Callable[[Job, str, Any], None]) -> None:
        self._steps = steps
        self._report = report
        self.cancelled = False

    def cancel(self) -> None:
        """Stop at the next step."""
        self.cancelled = True

    def step(self) -> bool:
        """Take one step. Returns whether there are more."""
        if self.cancelled:
            self._steps.close()
            return False
        try:
            so_far = next(self._steps)
        except StopIteration as done:
            self._report(self, "done", done.value)
        except Exception as error:
            self._report(self, "failed", error)
        else:
            if so_far is not None:
                self._report(self, "progress", so_far)
            return True
        return False


_jobs: deque[Job] = deque()
_guard = threading.Lock()
_working = False


def start(job: Job) -> None:
    """Run a job in the background. The thread lives only while there is work."""
    global _working
    with _guard:
        if not _working:
            if sys.platform == "emscripten":
                _take_a_turn_soon()
            else:
                threading.Thread(target=_work, name="porch-runner", daemon=True).start()
            _working = True
        _jobs.append(job)


def _work() -> None:
    while _take_a_turn():
        pass


def _take_a_turn_soon() -> None:
    import asyncio

    def take_it() -> None:
        # Going round the event loop costs more than many a step does.
        until = time.perf_counter() + _SECONDS_AT_A_TIME
        while _take_a_turn():
            if time.perf_counter() > until:
                return _take_a_turn_soon()
        return None

    asyncio.get_event_loop().call_soon(take_it)


def _take_a_turn() -> bool:
    """Step the job that has waited longest. Returns whether there was one."""
    global _working
    with _guard:
        if not _jobs:
            _working = False
            return False
        job = _jobs.popleft()
    if job.step():
        _jobs.append(job)
    return True
