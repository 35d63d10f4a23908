"""The process that plays the games, so that a strategy that hangs or crashes takes only that."""

import io
import mmap
import os
import pickle
import queue
import struct
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import IO, Any

from ..klondike import Move
from ..klondike.record import CODES, MOST_MOVES
from .game_log import Row
from .games import Played, play_guarded
from .pickles import thaw

_MOST_PRINTED = 100_000
"""Characters in one game: an endless loop may print."""


class Reply(Enum):
    ROW = auto()
    PRINTED = auto()
    INTERRUPTED = auto()
    CANNOT_LOAD = auto()


class ScoreSheet:
    """The moves of the game under way, in a file that both processes map.

    It outlives the worker, and costs far less than a message for each move.
    """

    SIZE = 4 + 2 * MOST_MOVES
    NOT_BEGUN = -1
    _MOVES = tuple(CODES)
    _NUMBERS = {move: number for number, move in enumerate(_MOVES)}  # noqa: RUF012

    def __init__(self, path: str) -> None:
        with open(path, "r+b") as file:  # noqa: PTH123
            self._memory = mmap.mmap(file.fileno(), self.SIZE)

    @property
    def count(self) -> int:
        return int(struct.unpack_from("i", self._memory)[0])

    @count.setter
    def count(self, count: int) -> None:
        struct.pack_into("i", self._memory, 0, count)

    def add(self, move: Move) -> None:
        if (count := self.count) < MOST_MOVES:
            struct.pack_into("H", self._memory, 4 + 2 * count, self._NUMBERS[move])
            self.count = count + 1

    def moves(self) -> list[Move]:
        numbers = struct.unpack_from(f"{max(self.count, 0)}H", self._memory, 4)
        return [self._MOVES[number] for number in numbers]

    def close(self) -> None:
        self._memory.close()


def row_of(strategy: int, key: str, played: Played) -> Row:
    game, ending, fault = played
    home = game.position.cards_home
    return Row(strategy, key, ending.value, game.move_count, home, fault, game.record)


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def messages_in(pipe: IO[bytes]) -> Iterator[Any]:
    """What the lab's other process sends, until it ends."""
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def serve(sheet_path: str) -> None:
    """Play each game that is asked for on standard input."""
    # The strategy may use the standard streams, so the messages move off them.
    asking, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = printer = _Printer(replies)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(asking, requests), daemon=True).start()
    sheet, frozen = ScoreSheet(sheet_path), requests.get()
    while True:
        index, key, deal, rules = requests.get()
        printer.room = _MOST_PRINTED
        try:
            strategy = thaw(frozen[index])
        except Exception as error:
            send(replies, (Reply.CANNOT_LOAD, f"{type(error).__name__}: {error}"))
            continue
        sheet.count = 0
        try:
            row = row_of(index, key, play_guarded(strategy, deal, rules, sheet.add))
        except KeyboardInterrupt:
            send(replies, (Reply.INTERRUPTED, None))
        else:
            send(replies, (Reply.ROW, row))


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[Any]) -> None:
    for request in messages_in(pipe):
        requests.put(request)
    # The lab has gone, and an endless loop must not outlive it.
    os._exit(0)


class _Printer(io.TextIOBase):
    """Sends what a strategy prints to the lab, which may be in a notebook."""

    def __init__(self, replies: IO[bytes]) -> None:
        self._replies = replies
        self.room = _MOST_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0:
            send(self._replies, (Reply.PRINTED, text[: self.room]))
        self.room -= len(text)
        return len(text)
