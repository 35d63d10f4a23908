"""The workers of one comparison. Each of joblib's threads borrows one for a game."""

from __future__ import annotations

import math
import sys
import threading
from functools import lru_cache
from typing import NamedTuple

from ..formats import read_deal
from ..klondike import Deal, Rules
from .game_log import Row
from .games import Fault, play_guarded
from .pickles import thaw
from .worker import row_of
from .worker_process import CannotLoad, WorkerProcess


class Contest(NamedTuple):
    """What every game of a comparison has in common."""

    names: tuple[str, ...]
    frozen: tuple[bytes, ...]
    rules: Rules
    time_limit: float
    one_job: bool
    run: str
    """Tells this run from an earlier one, whose workers may have imported older code."""


class WorkerPool:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._lock = threading.Lock()
        self._idle: list[WorkerProcess] = []
        self._busy: list[WorkerProcess] = []
        self._dismissed = False
        # Python in a browser can start no process.
        unwatched = contest.time_limit == math.inf or sys.platform == "emscripten"
        self._played_here = set(range(len(contest.names)) if contest.one_job and unwatched else ())

    def __reduce__(self) -> tuple[object, tuple[Contest]]:
        return _pool_on_a_cluster, (self._contest,)

    def play(self, place: int, key: str) -> tuple[int, list[Row]]:
        """Each strategy's game on one deal."""
        deal = read_deal(key, format="cards")
        return place, [self._play(index, key, deal) for index in range(len(self._contest.names))]

    def dismiss(self) -> list[Fault]:
        """End every worker, and give the games that were under way, the longest wait first."""
        with self._lock:
            self._dismissed = True
            processes, self._idle, self._busy = self._busy + self._idle, [], []
            processes.sort(key=lambda process: -process.seconds_on_this_move)
            unfinished = [self._unfinished(process) for process in processes]
        for process in processes:
            process.stop()
        return list(filter(None, unfinished))

    def _unfinished(self, process: WorkerProcess) -> Fault | None:
        if (under_way := process.under_way()) is None:
            return None
        index, game = under_way
        assert game.deal is not None
        text = f"had taken {process.seconds_on_this_move:.1f} s over the move."
        return Fault(self._contest.names[index], game.deal, "interrupted", text, game.record)

    def _play(self, index: int, key: str, deal: Deal) -> Row:
        names, frozen, rules, time_limit, one_job, _ = self._contest
        if index not in self._played_here:
            process = self._borrow()
            try:
                row = process.play(index, key, deal, rules, time_limit)
            except CannotLoad as error:
                if not one_job:
                    raise CannotLoad(
                        f"A worker cannot load the strategy {names[index]}: {error}. "
                        "With jobs=1 it is played in this process."
                    ) from None
                self._played_here.add(index)
                self._give_back(process)
            else:
                self._give_back(process)
                return row
        return row_of(index, key, play_guarded(thaw(frozen[index]), deal, rules))

    def _borrow(self) -> WorkerProcess:
        with self._lock:
            if self._dismissed:
                raise RuntimeError("The comparison is over.")
            self._idle = [process for process in self._idle if process.working]
            shares_the_cores = not self._contest.one_job
            process = (
                self._idle.pop()
                if self._idle
                else WorkerProcess(self._contest.frozen, shares_the_cores)
            )
            self._busy.append(process)
            return process

    def _give_back(self, process: WorkerProcess) -> None:
        with self._lock:
            if not self._dismissed:
                self._busy.remove(process)
                self._idle.append(process)


@lru_cache(maxsize=1)
def _pool_on_a_cluster(contest: Contest) -> WorkerPool:
    """A node keeps its workers from one deal to the next, until another comparison comes."""
    return WorkerPool(contest)
