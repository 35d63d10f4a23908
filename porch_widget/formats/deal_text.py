"""The lines of a file that hold one deal, and the reader for their format."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..klondike import Deal, Game, Position
from .words import WordLine

Reader = Callable[[list[WordLine]], Deal | Position | Game]


@dataclass
class DealText:
    reader: Reader
    lines: list[WordLine] = field(default_factory=list)
    size: int = 0
    """How far it has got: cards, digits or lines so far; for JSON, the braces still open."""

    def read(self) -> Deal | Position | Game:
        """A deal, the position of a game under way, or a record's game. Raises `Unreadable`."""
        return self.reader(self.lines)
