"""A picture of the stock, with the cards that a pass brings to the top of the waste."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..art.deck import CARD_HEIGHT, CARD_WIDTH, Sheet
from ..art.scenes import Picture
from ..klondike import Card, Game, Position
from ..klondike.reach import turns_to_reach
from ..text import ENGLISH, in_language, tr, tr_in, tr_plural

_MARGIN, _FAN_STEP, _GAP, _LIFT = 22, 40, 18, 26
# Half a stock to a row keeps the cards large enough to read on a phone.
_CARDS_A_ROW = 12
_ROW_WIDTH = _CARDS_A_ROW // 3 * (CARD_WIDTH + 2 * _FAN_STEP + _GAP) - _GAP
_ROW_HEIGHT = CARD_HEIGHT + _LIFT + _MARGIN
_PIXELS_PER_UNIT = 0.6
_FELT, _GLOW = "#1f6647", "#ffc933"


@dataclass(frozen=True, repr=False)
class StockPicture:
    """The stock as a whole pass will turn it, first card first."""

    cards: tuple[Card, ...]
    draw: int
    in_reach: tuple[Card, ...]
    """The cards that come to the top of the waste if none is played."""
    marked: tuple[Card, ...] = ()

    def __repr__(self) -> str:
        return in_language(self._caption(), ENGLISH)

    def _caption(self) -> str:
        return tr_plural(
            "{reached} of {count} card comes to the top: {cards}",
            "{reached} of {count} cards come to the top: {cards}",
            len(self.cards),
            reached=len(self.in_reach),
            cards=" ".join(map(str, self.in_reach)) or tr_in("no cards", "none"),
        )

    def _repr_html_(self) -> str:
        sheet = Sheet()
        cards = "".join(self._drawn(sheet, place) for place in range(len(self.cards)))
        rows = max(1, -(-len(self.cards) // _CARDS_A_ROW))
        width, height = _ROW_WIDTH + 2 * _MARGIN, rows * _ROW_HEIGHT + _MARGIN
        svg = (
            f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'>"
            f"{sheet.definitions()}<rect width='{width}' height='{height}' rx='14' "
            f"fill='{_FELT}'/>{cards}</svg>"
        )
        in_words = tr("The stock, first card first: {cards}.", cards=" ".join(map(str, self.cards)))
        return Picture(svg, round(width * _PIXELS_PER_UNIT)).html(in_words, self._caption())

    def _drawn(self, sheet: Sheet, place: int) -> str:
        card = self.cards[place]
        row, place_in_row = divmod(place, _CARDS_A_ROW)
        turn, depth = divmod(place_in_row, self.draw)
        fan = CARD_WIDTH + (self.draw - 1) * _FAN_STEP
        pitch = (_ROW_WIDTH - fan) // (_CARDS_A_ROW // self.draw - 1)
        reached = card in self.in_reach
        x = _MARGIN + turn * pitch + depth * _FAN_STEP
        y = _MARGIN + row * _ROW_HEIGHT + _LIFT * (not reached)
        shade = f"fill='{_FELT}' fill-opacity='{0 if reached else 0.42}'"
        edge = f" stroke='{_GLOW}' stroke-width='9'" * (card in self.marked)
        cover = f"<rect x='{x}' y='{y}' width='{CARD_WIDTH}' height='{CARD_HEIGHT}' rx='8' "
        return f"{sheet.face(card.code, x, y)}{cover}{shade}{edge}/>"


def stock_picture(at: Game | Position, mark: Iterable[Card | str] | str = ()) -> StockPicture:
    """The stock and waste in the groups of a fresh pass. The cards in `mark` get a gold edge.

    This is a peek, unless the player has been through the stock and remembers it.
    """
    position = at.position if isinstance(at, Game) else at
    cards = position.waste + position.stock
    reached = turns_to_reach(replace(position, stock=cards, waste=()))
    marked = map(Card, mark.split() if isinstance(mark, str) else mark)
    in_reach = tuple(card for card in cards if card in reached)
    return StockPicture(cards, position.rules.draw, in_reach, tuple(marked))
