"""A picture of a few cards, to stand in a lesson's text."""

from dataclasses import dataclass

from ..klondike import Card
from ..klondike.pictures import cards_html


@dataclass(frozen=True, repr=False)
class CardsPicture:
    cards: tuple[Card, ...]
    marked: tuple[Card, ...]
    caption: str

    def __repr__(self) -> str:
        return "\n".join(filter(None, [" ".join(map(str, self.cards)), self.caption]))

    def _repr_html_(self) -> str:
        return cards_html(self.cards, self.marked, self.caption)


def cards_picture(cards: str, caption: str = "", mark: str = "") -> CardsPicture:
    """A row of cards, such as "9S 8H 7C", over a caption. The cards in `mark` get a gold edge."""
    return CardsPicture(tuple(map(Card, cards.split())), tuple(map(Card, mark.split())), caption)
