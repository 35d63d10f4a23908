"""The sentences about cards that the hint, the coach and the judge share."""

from collections.abc import Sequence

from ..klondike import ACE, JACK, KING, QUEEN, Card, Move
from ..klondike.cards import RIDERS
from ..klondike.legality import Showing
from ..klondike.piles import Piles
from ..text import listed, spelled, tr, tr_plural

BEYOND_THE_HINT = tr("The hint would do the same, since it goes only by the cards on the table.")

_NAMED_KINDS = {
    # Translators: These fill the place "kind" or "kinds": either card of a rank and colour, with
    # its article. Each has just one form, so word the sentences round them to suit it.
    (ACE, True): tr("a red Ace"),
    (ACE, False): tr("a black Ace"),
    (JACK, True): tr("a red Jack"),
    (JACK, False): tr("a black Jack"),
    (QUEEN, True): tr("a red Queen"),
    (QUEEN, False): tr("a black Queen"),
    (KING, True): tr("a red King"),
    (KING, False): tr("a black King"),
}


def kind(card: Card) -> str:
    """A card or its twin, to fill a place in a sentence: "a red 8"."""
    if named := _NAMED_KINDS.get((card.rank, card.red)):
        return named
    if card.red:
        # Translators: Fills the place "kind" or "kinds": either red card of a rank from 2 to 10,
        # with its article. It has just one form, so word the sentences round it to suit it.
        return tr("a red {rank}", rank=card.rank)
    # Translators: As "a red {rank}".
    return tr("a black {rank}", rank=card.rank)


def rider(card: Card) -> str:
    """The kind of card that may lie on this one."""
    return kind(RIDERS[card.index][0])


def order(table: Showing, move: Move) -> str:
    """A move as an order: "Move 7♥ onto 8♠."."""
    card, column, holder = move.card, move.column, table.holder_for(move)
    if card is None:
        return tr("Turn the waste over.") if table._stock_is_empty() else tr("Turn the stock.")
    if column is None:
        return tr("Send {card} home.", card=card)
    if table.is_home(card):
        if holder:
            return tr("Bring {card} back onto {holder}.", card=card, holder=holder)
        return tr("Bring {card} back to empty column {column}.", card=card, column=column)
    if holder:
        return tr("Move {card} onto {holder}.", card=card, holder=holder)
    return tr("Move {card} to empty column {column}.", card=card, column=column)


def then(steps: Sequence[tuple[Showing, Move]]) -> str:
    """The moves of cards that can follow, each from its own table: "Then 7♥ can go onto 8♠."."""
    if len(steps) > 1 and all(move.is_home for _, move in steps):
        cards = listed(move.card for _, move in steps)
        return tr_plural(
            "Then {cards} can go home.", "Then {cards} can go home.", len(steps), cards=cards
        )
    if len(steps) > 1:
        moves = listed(table.describe(move) for table, move in steps)
        # Translators: A list of moves' names: "7♥ onto 8♠ and 3♦ home".
        return tr("Then you can play {moves}.", moves=moves)
    [(table, move)] = steps
    card, column, holder = move.card, move.column, table.holder_for(move)
    assert card is not None
    if column is None:
        return tr("Then {card} can go home.", card=card)
    if table.is_home(card):
        if holder:
            return tr("Then {card} can come back onto {holder}.", card=card, holder=holder)
        return tr("Then {card} can come back to column {column}.", card=card, column=column)
    if holder:
        return tr("Then {card} can go onto {holder}.", card=card, holder=holder)
    return tr("Then {card} can fill column {column}.", card=card, column=column)


def turns_up(table: Piles, card: Card) -> str:
    """What moving the foot of a column does, in words that are still true once it is done."""
    hidden, column = table.hidden_under(card), table.column_of(card)
    if hidden == 1:
        # Translators: Wherever a sentence of advice begins with "That", it is the move just named.
        return tr("That turns up the last face-down card in column {column}.", column=column)
    return tr_plural(
        "That turns up one of {count} face-down card in column {column}.",
        "That turns up one of {count} face-down cards in column {column}.",
        hidden,
        count=spelled(hidden),
        column=column,
    )
