"""Keeping time on a worker, and ending it when a strategy takes too long."""

from __future__ import annotations

import os
import queue
import subprocess
import sys
import tempfile
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from ..klondike import Deal, Game, IllegalMove, Rules
from .game_log import Row
from .games import Ending, Played
from .worker import Reply, ScoreSheet, messages_in, row_of, send

_TICK = 0.1
_SECONDS_TO_LOAD = 120
_SERVE = f"import sys; from {__package__}.worker import serve; serve(sys.argv[1])"
_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class CannotLoad(ValueError):
    """A strategy that works in this process and not in a new one."""


class WorkerProcess:
    """One worker, and the game that it is playing."""

    def __init__(self, frozen: tuple[bytes, ...], shares_the_cores: bool) -> None:
        folder = tempfile.TemporaryDirectory(prefix="porch-lab-", ignore_cleanup_errors=True)
        path = Path(folder.name, "moves")
        path.write_bytes(bytes(ScoreSheet.SIZE))
        self._process = _start(path, shares_the_cores)
        self._sheet = ScoreSheet(str(path))
        weakref.finalize(self, _clear_up, self._process, self._sheet, folder)
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        listening = self._process.stdout, self._replies
        threading.Thread(target=_listen, args=listening, daemon=True).start()
        self._unsent: tuple[bytes, ...] | None = frozen
        self._playing: tuple[int, Deal, Rules] | None = None
        self.seconds_on_this_move = 0.0

    @property
    def working(self) -> bool:
        return self._process.poll() is None

    def play(self, index: int, key: str, deal: Deal, rules: Rules, limit: float) -> Row:
        """Have a game played. A dead worker, or a move that takes `limit` seconds, is a fault."""
        self._sheet.count = ScoreSheet.NOT_BEGUN
        self._playing = index, deal, rules
        assert self._process.stdin is not None
        with suppress(OSError):  # A worker that has died is noticed below.
            if self._unsent:
                send(self._process.stdin, self._unsent)
                self._unsent = None
            send(self._process.stdin, (index, key, deal, rules))
        outcome = self._wait(limit)
        if not isinstance(outcome, Row):
            self.stop()
            outcome = row_of(index, key, Played(self._game(deal, rules), *outcome))
        self._playing = None
        return outcome

    def under_way(self) -> tuple[int, Game] | None:
        """The strategy's index, and its game as far as it has got."""
        playing = self._playing
        return playing and (playing[0], self._game(*playing[1:]))

    def _game(self, deal: Deal, rules: Rules) -> Game:
        game = Game(deal, rules)
        # Read from another thread, the sheet may already be the next game's.
        with suppress(IllegalMove):
            for move in self._sheet.moves():
                game.play(move)
        return game

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def _wait(self, limit: float) -> Row | tuple[Ending, str]:
        # Time is counted in ticks and not by the clock, so that a computer may go to sleep.
        count, self.seconds_on_this_move = ScoreSheet.NOT_BEGUN, 0.0
        while True:
            try:
                kind, value = self._replies.get(timeout=min(_TICK, limit))
            except queue.Empty:
                self.seconds_on_this_move += min(_TICK, limit)
                kind, value = Reply.PRINTED, ""
            if kind is Reply.ROW:
                assert isinstance(value, Row)
                return value
            if kind is Reply.INTERRUPTED:
                raise KeyboardInterrupt
            if kind is Reply.CANNOT_LOAD:
                self._playing = None
                raise CannotLoad(value)
            if kind is None:
                return Ending.CRASHED, f"ended its worker, with {self._last_words()}."
            if value:
                # A closed pipe must not cost the run its results.
                with suppress(OSError):
                    print(value, end="")
            if count != (count := self._sheet.count):
                self.seconds_on_this_move = 0
            allowed = max(limit, _SECONDS_TO_LOAD) if count == ScoreSheet.NOT_BEGUN else limit
            if self.seconds_on_this_move >= allowed:
                return Ending.TIMED_OUT, f"gave no move within the time limit of {allowed:g} s."

    def _last_words(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        status = self._process.returncode
        return f"signal {-status}" if status and status < 0 else f"exit status {status}"


def _start(sheet: Path, shares_the_cores: bool) -> subprocess.Popen[bytes]:
    path = os.pathsep.join(str(place or Path.cwd()) for place in sys.path)
    one_thread = dict.fromkeys(_THREAD_COUNTS if shares_the_cores else (), "1")
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _SERVE, sheet],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if sys.__stderr__ is None else None,
        env={**one_thread, **os.environ, "PYTHONPATH": path},
        # Ctrl+C is for the lab, which has to see what each worker was doing.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _listen(pipe: IO[bytes], replies: queue.SimpleQueue[Any]) -> None:
    for reply in messages_in(pipe):
        replies.put(reply)
    replies.put((None, None))


def _clear_up(
    process: subprocess.Popen[bytes], sheet: ScoreSheet, folder: tempfile.TemporaryDirectory[str]
) -> None:
    process.kill()
    process.wait()
    assert process.stdin is not None
    with suppress(OSError):
        process.stdin.close()
    sheet.close()
    folder.cleanup()
