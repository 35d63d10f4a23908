"""The small pieces that sentences about cards are made of."""

from collections.abc import Sequence

from ..klondike import ACE, JACK, KING, QUEEN, Card, Move
from ..klondike.cards import HOLDERS, RIDERS
from ..klondike.legality import Showing
from ..klondike.piles import Piles

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_RANKS = {ACE: "Ace", JACK: "Jack", QUEEN: "Queen", KING: "King"}

BEYOND_THE_HINT = "The hint would do the same, since it goes only by the cards on the table."


def number(count: int) -> str:
    return _NUMBERS[count]


def face_down(count: int) -> str:
    return f"{number(count)} face-down card{'s' * (count != 1)}"


def listed(items: Sequence[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def colour(card: Card) -> str:
    return "red" if card.red else "black"


def kind(card: Card) -> str:
    """A card or its twin: "red 8"."""
    return f"{colour(card)} {_RANKS.get(card.rank, card.rank)}"


def rider(card: Card) -> str:
    """The kind of card that may lie on this one."""
    return kind(RIDERS[card.index][0])


def covering(table: Piles, card: Card) -> str:
    return f"{card}, which covers {face_down(table.hidden_under(card))}"


def needs_king(table: Piles, queen: Card) -> str:
    return f"{covering(table, queen)}, needs a {kind(HOLDERS[queen.index][0])}"


def order(table: Showing, move: Move) -> str:
    """A move as an order, with no full stop: "Move 7♥ onto 8♠"."""
    if move.card is None:
        return table.describe(move).capitalize()
    if move.is_home:
        return f"Send {move.card} home"
    return f"{'Bring' if table.is_home(move.card) else 'Move'} {table.describe(move)}"


def prospect(table: Showing, move: Move, verb: str = "can", named: int | None = None) -> str:
    """A move of a card as something possible: "7♥ can go onto 8♠".

    `named` is an empty column that the sentence has just spoken of.
    """
    assert move.card is not None
    if move.column is None:
        return f"{move.card} {verb} go home"
    run, back = table.face_up[move.column - 1], table.is_home(move.card)
    if not run and not back and move.column == named:
        return f"{move.card} {verb} fill it"
    if not run:
        return f"{move.card} {verb} {'come back to' if back else 'fill'} column {move.column}"
    return f"{move.card} {verb} {'come back' if back else 'go'} onto {run[-1]}"


def turns_up(table: Piles, card: Card) -> str:
    """What moving the foot of a column does, in words that are still true once it is done."""
    hidden, column = table.hidden_under(card), table.column_of(card)
    if hidden == 1:
        return f"turns up the last face-down card in column {column}"
    return f"turns up one of {face_down(hidden)} in column {column}"
