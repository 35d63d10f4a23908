"""The one runner of long searches. It takes a step of each in turn, on a background thread."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from ..solver.steps import Steps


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
_thread: threading.Thread | None = None


def start(job: Job) -> None:
    """Run a job in the background. The thread lives only while there is work."""
    global _thread
    with _guard:
        _jobs.append(job)
        if _thread is None:
            _thread = threading.Thread(target=_work, name="porch-runner", daemon=True)
            _thread.start()


def _work() -> None:
    global _thread
    while True:
        with _guard:
            if not _jobs:
                _thread = None
                return
            job = _jobs.popleft()
        if job.step():
            _jobs.append(job)
