"""Every game of a comparison, in a temporary database, so that memory does not grow with them."""

import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Row(NamedTuple):
    """One game."""

    strategy: int
    """Its place among the strategies."""
    deal: str
    """Its number, or else its cards."""
    ending: str
    moves: int
    cards_home: int
    fault: str
    record: str


_FIELDS = ", ".join(Row._fields)
_SPLIT = """
    FROM games AS a JOIN games AS b ON a.place = b.place
    WHERE a.strategy = ? AND b.strategy = ? AND a.ending = 'won' AND b.ending != 'won'
"""


class GameLog:
    def __init__(self) -> None:
        # With no name, SQLite keeps a small cache in memory and the rest in a file that it deletes.
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.execute(
            f"CREATE TABLE games (place, {_FIELDS}, PRIMARY KEY (place, strategy)) WITHOUT ROWID"
        )

    def add(self, place: int, rows: Sequence[Row]) -> None:
        """All the games of one deal, or none of them if an interrupt comes."""
        # One statement is atomic, where a loop of them is not.
        marks = ", ".join([f"(?{', ?' * len(Row._fields)})"] * len(rows))
        values = [value for row in rows for value in (place, *row)]
        self._database.execute(f"INSERT INTO games VALUES {marks}", values)

    def rows(self, where: str = "1", *values: object) -> Iterator[Row]:
        """The games that meet a condition, in the order of the deals."""
        query = f"SELECT {_FIELDS} FROM games WHERE {where} ORDER BY place, strategy"
        return map(Row._make, self._database.execute(query, values))

    def count(self, where: str, *values: object) -> int:
        return self._number(f"SELECT count(*) FROM games WHERE {where}", values)

    def count_deals(self) -> int:
        """How many different deals there are."""
        return self._number("SELECT count(DISTINCT deal) FROM games", ())

    def count_splits(self, winner: int, loser: int) -> int:
        return self._number(f"SELECT count(*) {_SPLIT}", (winner, loser))

    def first_split(self, winner: int, loser: int) -> Row | None:
        """The winner's game in the first deal that one won and the other lost."""
        return next(
            self.rows(
                f"place = (SELECT min(a.place) {_SPLIT}) AND strategy = ?", winner, loser, winner
            ),
            None,
        )

    def _number(self, query: str, values: Sequence[object]) -> int:
        return int(self._database.execute(query, values).fetchone()[0])
