"""What a player can expect from a position: a chance of winning, and under Vegas a score."""

from typing import NamedTuple

from ..klondike import DECK, Rules
from ..klondike.scoring import vegas_score
from ..text import dollars, percentage, tr

_NOTICEABLE_CHANCE = 0.03
_NOTICEABLE_DOLLARS = 2
_STAKE = vegas_score(len(DECK)) - vegas_score(0)


class Prospect(NamedTuple):
    chance: float
    cards_home: float | None = None
    """At the end, on average; None unless the game is for money."""

    @property
    def worth(self) -> float:
        """What is played for, from 0 to 1."""
        return self.chance if self.cards_home is None else self.cards_home / len(DECK)

    @property
    def dollars(self) -> float | None:
        return None if self.cards_home is None else vegas_score(self.cards_home)

    @property
    def worth_as_shown(self) -> float:
        """Rounded as the words are, so that a gap that is told is the one between two figures."""
        if self.dollars is None:
            return round(self.chance, 2)
        return (round(self.dollars) - vegas_score(0)) / _STAKE

    def __str__(self) -> str:
        return percent(self.chance) if self.dollars is None else money(self.dollars)


def noticeable_gap(rules: Rules) -> float:
    """Smaller gaps in worth, however sure, say more about the playouts than about the moves."""
    return (_NOTICEABLE_DOLLARS / _STAKE if rules.for_money else _NOTICEABLE_CHANCE) - 1e-9


def in_dollars(worth: float) -> float:
    """Of a gap in worth."""
    return worth * _STAKE


def percent(chance: float) -> str:
    """Playouts prove nothing, so neither end of the scale is promised."""
    whole = round(100 * chance)
    if whole < 1:
        # Translators: A chance of winning: "under 1%".
        return tr("under {share}", share=percentage(0.01))
    # Translators: A chance of winning: "over 99%".
    return tr("over {share}", share=percentage(0.99)) if whole > 99 else percentage(whole / 100)


def money(score: float) -> str:
    """A score, with its sign: "+$12", "−$27"."""
    return dollars(round(score), signed=True)
