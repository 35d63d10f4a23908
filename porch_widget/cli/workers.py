"""Spreading a stream of tasks over the cores, with the standard library alone."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from .options import ALL_CORES

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# One hard deal takes as long as hundreds of easy ones, and the other cores must not run dry.
_AHEAD_PER_WORKER = 256
_MOST_ON_WINDOWS = 61


def in_order(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int
) -> Iterator[_Result]:
    """`map(work, tasks)` on several processes, reading only a bounded way ahead."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    jobs = cores or 1 if jobs == ALL_CORES else min(jobs, cores or 1)
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    tasks = iter(tasks)
    first = list(islice(tasks, jobs))
    if len(first) < 2:
        yield from map(work, chain(first, tasks))
        return

    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    others = set(active_children())
    waiting: deque[Future[_Result]] = deque()
    with ProcessPoolExecutor(len(first), get_context("spawn"), _leave_interrupts_to_parent) as pool:
        try:
            for task in chain(first, tasks):
                waiting.append(pool.submit(work, task))
                while waiting and (waiting[0].done() or len(waiting) > jobs * _AHEAD_PER_WORKER):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            raise OSError("a worker died, perhaps out of memory: try fewer --jobs") from None
        except BaseException:
            # Leaving the pool would wait for the searches under way, however long they are.
            for worker in set(active_children()) - others:
                worker.terminate()
            raise


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
