"""What breaking each habit costs, under each draw and limit on passes.

People are shown one measure: games lost in a hundred. It is measured on a player who always breaks
the habit, and `Prices` scale it to how often someone does.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ...klondike import Rules
from ...measured import Measured
from ...reporting.rates import Difference

STORED = Measured(Path(__file__).with_name("worth.json"))


class Cost(NamedTuple):
    """A share of games that is lost, with its 95% interval. It is negative for a gain."""

    share: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        return not self.low <= 0 <= self.high


class Match(NamedTuple):
    """A player who keeps every habit, beside others who each break one, on the same deals."""

    games: int
    won: int
    splits: Mapping[str, tuple[int, int]]
    """For each of the others, the deals that only they won, and those that only they lost."""


class Prices(NamedTuple):
    """What lapses cost a player who goes on as they usually do, in games out of a hundred.

    The playouts cannot say: they put a lapse right on the next move, as no amateur does. So
    scripted amateurs were cured of each habit in turn, and their gains set against their lapses.
    """

    lapse: dict[str, float]
    """By theme, of one lapse in every game."""
    king_left_out: float
    """Of losing every game with room for a King passed up, and never made."""
    hurried_king: float
    """The same, where the room was turned past in haste."""
    overlooked: float
    """Of losing every game with a move that would turn up a card passed up, and never made."""
    won: float
    """The games that the same amateurs win with no lapse at all."""


def habits_match(rules: Rules) -> Match:
    """Of the course's player of four habits. The others go by the theme that they break."""
    return Match(**STORED[f"always {rules.key}"])


def stock_match() -> Match:
    """Of the player of the lesson on Draw 3."""
    return Match(**STORED["stock d3"])


def prices_for(rules: Rules) -> Prices:
    return Prices(**STORED[f"prices {rules.key}"])


def cost_of_always(theme: str, rules: Rules) -> Cost | None:
    """To a player who always breaks the habit; None if the course has no such player."""
    games, _, splits = habits_match(rules)
    if theme not in splits:
        return None
    change = Difference(theme, "", *splits[theme], games)
    return Cost(-change.gain, -change.high, -change.low)


def cost_of_once(theme: str, rules: Rules) -> Cost | None:
    """Of a single lapse, by fair playouts; None if these rules allow no such lapse.

    It only decides where a habit applies, and is shown to no one.
    """
    stored = STORED[f"once {rules.key}"].get(theme)
    return Cost(*stored) if stored else None
