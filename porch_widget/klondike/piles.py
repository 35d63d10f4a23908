"""What can be read off the piles: where a card lies, what it covers, and who may need it."""

from typing import TypeVar

from .cards import DECK, KING, RIDERS, Card

Pile = tuple[Card, ...]
_T = TypeVar("_T")


def replaced(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    """The columns or the foundations, with another in the place of one of them."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class Piles:
    """The face-up cards of a table, and how many lie face down beneath them."""

    __slots__ = ()

    face_up: tuple[Pile, ...]
    foundations: tuple[int, ...]

    def _hidden_counts(self) -> tuple[int, ...]:
        raise NotImplementedError

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def foundation_tops(self) -> tuple[Card | None, ...]:
        """The top card of each foundation, ♣ ♦ ♥ ♠; None while it is empty."""
        heights = enumerate(self.foundations)
        return tuple(Card.of(rank, suit) if rank else None for suit, rank in heights)

    @property
    def won(self) -> bool:
        return sum(self.foundations) == len(DECK)

    @property
    def covering(self) -> dict[Card, int]:
        """The cards that lie straight on face-down ones, and on how many. Moving one uncovers."""
        columns = zip(self.face_up, self._hidden_counts(), strict=True)
        return {run[0]: hidden for run, hidden in columns if hidden and run}

    def hidden_under(self, card: Card | None) -> int:
        """The count that `covering` has for `card`, or else 0."""
        column = self.column_of(card) if card else None
        if column and self.face_up[column - 1][0] is card:
            return self._hidden_counts()[column - 1]
        return 0

    def stands_alone(self, card: Card | None) -> bool:
        """Whether `card` heads a column with nothing beneath it, so that moving it leaves a gap."""
        return any(run[0] is card for run in self.face_up if run) and not self.hidden_under(card)

    def is_home(self, card: Card | str) -> bool:
        card = Card(card) if isinstance(card, str) else card
        return card.rank <= self.foundations[card.suit]

    def column_of(self, card: Card | str) -> int | None:
        """The column, 1 to 7, in which `card` lies face up."""
        card = Card(card) if isinstance(card, str) else card
        for number, run in enumerate(self.face_up, 1):
            if card in run:
                return number
        return None

    def card_under(self, card: Card) -> Card | None:
        """The face-up card on which `card` lies in a column."""
        for run in self.face_up:
            if card in run:
                return None if run[0] is card else run[run.index(card) - 1]
        return None

    def is_bare(self, card: Card) -> bool:
        """Whether `card` ends a column."""
        column = self.column_of(card)
        return column is not None and self.face_up[column - 1][-1] is card

    def is_next_home(self, card: Card) -> bool:
        return card.rank == self.foundations[card.suit] + 1

    def has_a_place(self, card: Card) -> bool:
        """Whether a foundation or a column would take `card`."""
        if self.is_next_home(card):
            return True
        return any(card.fits_on(run[-1]) if run else card.rank == KING for run in self.face_up)

    def is_safe(self, card: Card | str) -> bool:
        """Whether no card still in play could need this one to build on. Aces need no place."""
        card = Card(card) if isinstance(card, str) else card
        return card.rank <= 2 or all(map(self.is_home, RIDERS[card.index]))

    def is_to_come(self, card: Card) -> bool:
        """Whether `card` is neither in a run nor at home."""
        return not self.is_home(card) and not self.column_of(card)

    def is_settled(self, card: Card) -> bool:
        """Whether `card` has no need of a place: it is home, or lies on a card that it fits."""
        return self.is_home(card) or self.card_under(card) is not None
