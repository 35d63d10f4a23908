"""A player's record at puzzles: the rating, the weakest theme, and the failures due to return."""

import datetime
import time
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple, Self

from ..storage import Store
from ..storage.rows import PUZZLE, Query
from .ratings import Rating
from .tries import Try, read_tries

_TRIES_BEFORE_RETURN = 5
_WAIT_BEFORE_RETURN = 3_600_000
"""Milliseconds. A failure returns after either, and each further failure doubles both."""
_RECENT = 100
_WEAK = 1.5
"""How many more of a theme's recent puzzles were failed than the rating foretold."""


class _Standing(NamedTuple):
    """How the tries at one puzzle have gone."""

    latest: Try
    place: int
    """Of the latest, among all the player's tries."""
    failures: int


class Practice:
    """Everything here follows from the tries alone. Only the first at each puzzle is rated."""

    def __init__(self, tries: Iterable[Try] = ()) -> None:
        self.tries: list[Try] = []
        self._rating = Rating()
        self._standings: dict[str, _Standing] = {}
        self._rated: list[tuple[Try, float, int]] = []
        """Each rated try, the chance that it had, and the rating after it."""
        for one in tries:
            self._count(one)

    @classmethod
    async def load(cls, store: Store) -> Self:
        return cls(read_tries(await store.backend.read(Query((PUZZLE,)))))

    def joined_with(self, other: "Practice") -> "Practice":
        missing = set(other.tries).difference(self.tries)
        return (
            Practice(sorted([*self.tries, *missing], key=attrgetter("time"))) if missing else self
        )

    @property
    def rating(self) -> int:
        return round(self._rating.points)

    @property
    def provisional(self) -> bool:
        """Whether too few puzzles have been tried for the rating to mean much."""
        return self._rating.provisional

    @property
    def tried(self) -> int:
        """How many different rated puzzles."""
        return len(self._rated)

    @property
    def solved(self) -> int:
        """How many of those at the first try."""
        return sum(one.solved for one, _, _ in self._rated)

    @property
    def ratings(self) -> list[tuple[str, int]]:
        """The day, and the rating after each rated try."""
        day = datetime.date.fromtimestamp
        return [(day(one.time / 1000).isoformat(), rating) for one, _, rating in self._rated]

    @property
    def weakest_theme(self) -> str | None:
        shortfalls: Counter[str | None] = Counter()
        for one, chance, _ in self._rated[-_RECENT:]:
            shortfalls[one.theme] += round(100 * (chance - one.solved))
        return next((theme for theme, by in shortfalls.most_common(1) if by >= 100 * _WEAK), None)

    def add(self, puzzle: str, theme: str | None, rating: int | None, solved: bool) -> Try:
        """Count a try. It sorts after those before it, even if the clock has been put back."""
        earliest = self.tries[-1].time + 1 if self.tries else 0
        self._count(Try(max(_now(), earliest), puzzle, theme, rating, solved))
        return self.tries[-1]

    def change_by(self, tried: Try) -> int | None:
        """What a try did to the rating; None if it was not rated."""
        ratings = [round(Rating().points), *(rating for _, _, rating in self._rated)]
        places = (place for place, (one, _, _) in enumerate(self._rated) if one == tried)
        return next((ratings[place + 1] - ratings[place] for place in places), None)

    def last_tried(self, puzzle: str) -> int | None:
        standing = self._standings.get(puzzle)
        return standing.latest.time if standing else None

    def has_solved(self, puzzle: str) -> bool:
        return puzzle in self._standings and self._standings[puzzle].latest.solved

    def has_failed(self, puzzle: str) -> bool:
        return puzzle in self._standings and not self.has_solved(puzzle)

    def due(self) -> list[str]:
        """The puzzles last failed whose time has come again, the longest waiting first."""
        now, due = _now(), []
        for latest, place, failures in self._standings.values():
            backoff = 2 ** min(failures - 1, 6)
            tries_since, waited = len(self.tries) - 1 - place, now - latest.time
            if not latest.solved and (
                tries_since >= _TRIES_BEFORE_RETURN * backoff
                or waited >= _WAIT_BEFORE_RETURN * backoff
            ):
                due.append(latest)
        return [one.puzzle for one in sorted(due, key=attrgetter("time"))]

    def _count(self, one: Try) -> None:
        before = self._standings.get(one.puzzle)
        if before is None and one.rating is not None:
            chance = self._rating.chance_at(one.rating)
            self._rating = self._rating.after(one.rating, one.solved)
            self._rated.append((one, chance, self.rating))
        failures = (before.failures if before else 0) + (not one.solved)
        self._standings[one.puzzle] = _Standing(one, len(self.tries), failures)
        self.tries.append(one)


def _now() -> int:
    return int(time.time() * 1000)
