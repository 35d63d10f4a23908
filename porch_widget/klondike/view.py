"""What a fair player sees: a `View` of the table."""

from __future__ import annotations

from dataclasses import dataclass

from .legality import Showing
from .pictures import picture_html
from .piles import Pile
from .rules import Rules


@dataclass(frozen=True, slots=True, repr=False)
class View(Showing):
    """A photograph of the table. It holds no face-down card and nothing of the stock's order.

    Attributes:
        face_up, face_down, foundations, rules, pass_number: As in a `Position`, but `face_down`
            holds counts.
        waste, waste_size, stock_size: The waste's readable cards, and the piles' sizes.
        idle_passes, played_this_pass, passed_a_card: How the latest passes went. Only a game's own
            view knows.
    """

    face_up: tuple[Pile, ...]
    """The face-up cards of each column, deepest first. Column 1 is `face_up[0]`."""
    face_down: tuple[int, ...]
    """How many cards lie face down in each column."""
    foundations: tuple[int, ...]
    """The top rank on each suit's foundation, ♣ ♦ ♥ ♠; 0 while it is empty."""
    waste: Pile
    """The readable waste cards, top one last: at most one in Draw 1 and three in Draw 3."""
    waste_size: int
    stock_size: int
    rules: Rules
    pass_number: int = 1
    idle_passes: int = 0
    """How many whole passes have gone by since a card was last moved."""
    played_this_pass: bool = False
    """Whether the pass under way has seen a card moved, and so will not count as idle."""
    passed_a_card: bool = False
    """Whether this pass has turned on from a waste card that had a place."""

    def _hidden_counts(self) -> tuple[int, ...]:
        return self.face_down

    def _stock_is_empty(self) -> bool:
        return not self.stock_size

    def __str__(self) -> str:
        tops = [str(top or "·") for top in self.foundation_tops]
        waste = " ".join(map(str, self.waste)) or "·"
        facts = [f"stock {self.stock_size}", f"waste {waste}", f"home {' '.join(tops)}"]
        facts += [f"draw {self.rules.draw}"] * (self.rules.draw > 1)
        if self.rules.passes:
            facts.append(f"pass {self.pass_number} of {self.rules.passes}")
        lines = ["   ".join(facts)]
        columns = [
            [str(number), *["##"] * hidden, *map(str, run)]
            for number, (hidden, run) in enumerate(
                zip(self.face_down, self.face_up, strict=True), 1
            )
        ]
        for row in range(max(map(len, columns))):
            cells = (column[row] if row < len(column) else "" for column in columns)
            lines.append(" ".join(f"{cell:>3}" for cell in cells).rstrip())
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<View: {self.rules}, {self.cards_home} home, {sum(self.face_down)} face down>"

    def _repr_html_(self) -> str:
        return picture_html(self)
