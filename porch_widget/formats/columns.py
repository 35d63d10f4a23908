"""From a table laid out in columns back to the deal that gave it."""

from collections.abc import Sequence

from ..english import counted
from ..klondike import COLUMNS, Card, Deal, Unreadable
from ..klondike.deals import DEALT_TO


def require_seven(columns: Sequence[object]) -> None:
    if len(columns) != COLUMNS:
        raise Unreadable(f"{counted(len(columns), 'column')}, not {COLUMNS}")


def deal_from_columns(columns: Sequence[Sequence[Card]], stock: Sequence[Card]) -> Deal:
    """The deal of these columns, each deepest card first, and this stock, in the order drawn."""
    require_seven(columns)
    for number, column in enumerate(columns, 1):
        if len(column) != number:
            raise Unreadable(f"column {number} has {len(column)} cards; a deal gives it {number}")
    piles = [iter(column) for column in columns]
    return Deal([*(next(piles[index]) for index in DEALT_TO), *stock])
