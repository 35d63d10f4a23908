"""The data behind advice: each sentence's message, and the cards and numbers in its places."""

from porch_widget.klondike import DECK, Move
from porch_widget.text import Words

_RANKS = {"Ace": 1, "Jack": 11, "Queen": 12, "King": 13, "{rank}": None}
_KINDS = {
    f"a {colour} {name}": (colour == "red", rank)
    for colour in ("red", "black")
    for name, rank in _RANKS.items()
}
_LISTS = ("cards", "kinds", "moves")


def messages_in(words):
    """Each message with its places, in order. Text that is no message is a failure."""
    assert isinstance(words, Words), f"{words!r} has forgotten how it was made"
    if not words.message:
        return [one for part in words.parts for one in messages_in(part)]
    places = {
        name: list(map(_data, value.parts)) if name in _LISTS else _data(value)
        for name, value in words.places.items()
    }
    return [(words.message, places)]


def _data(value):
    """A kind of card is its two cards, a figure its number, and a label a message with places."""
    if not isinstance(value, Words):
        return value
    if not value.message:
        [part] = value.parts
        return _data(part)
    if value.message in _KINDS:
        red, rank = _KINDS[value.message]
        rank = rank or value.places["rank"]
        return [card for card in DECK if (card.rank, card.red) == (rank, red)]
    if value.message == "{sign}${amount}":
        return _data(value.places["amount"]) * (-1 if value.places["sign"] == "−" else 1)
    return messages_in(value)[0]


def move_of(position, card, holder=None, column=None):
    """The move onto a card that ends a column, or to a column that is empty, or else home."""
    if holder:
        column = position.column_of(holder)
        assert column and position.face_up[column - 1][-1] is holder
    elif column:
        assert not position.face_up[column - 1]
    return Move.to_column(card, column) if column else Move.home(card)
