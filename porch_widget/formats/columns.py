"""From a table laid out in columns back to the deal that gave it."""

from collections.abc import Sequence

from ..klondike import COLUMNS, Card, Deal, Unreadable
from ..klondike.deals import DEALT_TO
from ..text import tr_plural


def require_seven(columns: Sequence[object]) -> None:
    if len(columns) != COLUMNS:
        raise Unreadable(tr_plural("{count} column, not 7", "{count} columns, not 7", len(columns)))


def deal_from_columns(columns: Sequence[Sequence[Card]], stock: Sequence[Card]) -> Deal:
    """The deal of these columns, each deepest card first, and this stock, in the order drawn."""
    require_seven(columns)
    for number, column in enumerate(columns, 1):
        if len(column) != number:
            raise Unreadable(
                tr_plural(
                    "column {column} has {count} card; a deal gives it {dealt}",
                    "column {column} has {count} cards; a deal gives it {dealt}",
                    len(column),
                    column=number,
                    dealt=number,
                )
            )
    piles = [iter(column) for column in columns]
    return Deal([*(next(piles[index]) for index in DEALT_TO), *stock])
