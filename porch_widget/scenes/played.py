"""What the parts of a table need of the scene in which its game is played."""

from collections.abc import Sequence
from typing import Protocol

from ..klondike import Game, Move
from ..klondike.status import Status
from ..protocol import ScenePart
from .following import Stretch
from .snapshot import Note
from .stage import Stage


class Played(Protocol):
    game: Game
    note: Note | None
    stage: Stage
    status: Status
    stretch: Stretch | None
    dealing: str
    may_undo: bool

    def tell(self, note: Note) -> None: ...
    def play(self, move: Move, is_advised: bool = False) -> None: ...
    def undo_to(self, move_count: int) -> None: ...
    def count_help(self, counter: str) -> None: ...
    def show_line(self, moves: Sequence[Move]) -> None: ...
    def snapshot(self) -> ScenePart: ...
    def picture(self) -> str: ...
