"""A lapse in one of the player's own games, to be looked at and tried again."""

from dataclasses import dataclass
from functools import cached_property

from ..advice.habits import Theme
from ..advice.mistakes import spot_mistake
from ..analysis.findings import Finding
from ..klondike import Game
from ..klondike.pictures import picture_html
from ..klondike.record_reader import read_record
from ..text import ENGLISH, afresh, full_stop, in_language, sentences, tr


@dataclass(frozen=True, repr=False)
class Example:
    """`Review(example)` opens it in Retry."""

    theme: Theme
    record: str
    index: int
    """Into `game.moves`, so `game.after(index)` stands just before the lapse."""
    deal: int | None = None

    @cached_property
    def game(self) -> Game:
        return read_record(self.record)

    @property
    def finding(self) -> Finding:
        """What is wrong with it, and the better move, as a review would have them."""
        game, index = self.game, self.index
        memory, move = game.after(index).memory, game.moves[index]
        if (mistake := spot_mistake(memory, move)) is None:
            raise ValueError(tr("{move} no longer counts as a mistake.", move=self.title))
        found = afresh(mistake.text), mistake.kind, mistake.better, mistake.cards
        return Finding(index, move, "mistake", "chances", *found)

    @property
    def title(self) -> str:
        move = str(self.index + 1)
        if self.deal:
            return tr("Deal {deal}, move {number}", deal=str(self.deal), number=move)
        return tr("Move {number}", number=move)

    def __repr__(self) -> str:
        return f"<Example: {in_language(self.title, ENGLISH)}, {self.theme}>"

    def _repr_html_(self) -> str:
        view = self.game.after(self.index).view
        return picture_html(
            view, self.finding.cards, sentences(full_stop(self.title), self.finding.text)
        )
