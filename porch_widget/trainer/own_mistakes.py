"""My mistakes: the puzzles in a player's own games. Each game is searched once."""

from hashlib import blake2b
from typing import Self

from ..klondike import Unreadable
from ..klondike.record_parts import RecordParts
from ..puzzles import Problem
from ..puzzles.finder import listings_steps
from ..puzzles.listing import Listing, read_listings, write_listings
from ..solver.steps import Steps
from ..storage import Entry, Store
from ..storage.checks import compact_json, read_json
from ..storage.rows import MISTAKES, Query
from ..text import day_of, tr

LATEST_GAMES = 100
_MOST_OF_A_GAME = 3
_METHOD = 2
"""Raise it when a change to the finder should have every game searched again."""


class OwnMistakes:
    def __init__(self, store: Store, games: list[Entry], found: dict[str, list[Listing]]) -> None:
        self.games = games
        """Newest first."""
        self._store = store
        self._found = found

    @classmethod
    async def load(cls, store: Store) -> Self:
        games = list(filter(may_be_searched, await store.history(LATEST_GAMES)))
        rows = await store.backend.read(Query((MISTAKES,)))
        found: dict[str, list[Listing]] = {}
        for key in rows.keys() & map(_key, games):
            try:
                method, text = read_json(rows[key])
                found |= {key: read_listings(str(text))} if method == _METHOD else {}
            except (ValueError, TypeError):
                continue  # Its game is searched again.
        return cls(store, games, found)

    @property
    def unsearched(self) -> list[Entry]:
        return [entry for entry in self.games if _key(entry) not in self._found]

    @property
    def listings(self) -> dict[str, Listing]:
        """Those found so far, by name."""
        lists = (self._found.get(_key(entry), []) for entry in self.games)
        return {listing.name: listing for listings in lists for listing in listings}

    def problem(self, name: str) -> Problem | None:
        """None if what was stored is damaged. Its game is then searched again."""
        listing = self.listings[name]
        try:
            return Problem.checked(listing)
        except Unreadable:
            self._found = {key: own for key, own in self._found.items() if listing not in own}
            return None

    def source_of(self, problem: Problem) -> str:
        """The game and the move that it is from."""
        found = (one for one in self.games if problem.listing in self._found.get(_key(one), ()))
        entry, move = next(found, None), str(len(problem.moves) + 1)
        if entry is None:
            return tr("Move {number} of your game", number=move)
        day = day_of(entry.date)
        if entry.deal:
            return tr(
                "Move {number} of deal {deal}, {day}", number=move, deal=str(entry.deal), day=day
            )
        return tr("Move {number} of your game, {day}", number=move, day=day)

    def search_steps(self, entry: Entry) -> Steps[list[Listing]]:
        try:
            game = entry.game
        except ValueError:  # My games tells of a damaged record, when it is opened.
            return []
        listings = (yield from listings_steps(game)) if game else []
        return [one._replace(name=_name(one)) for one in listings[:_MOST_OF_A_GAME]]

    def keep(self, entry: Entry, listings: list[Listing]) -> None:
        self._found[_key(entry)] = listings
        self._store.backend.write({_key(entry): compact_json([_METHOD, write_listings(listings)])})


def may_be_searched(entry: Entry) -> bool:
    """A puzzle's lines show hidden cards, so a game must be over, or one that allowed a peek."""
    over = entry.status in ("won", "stuck") or (entry.finished and entry.allows("peek"))
    return over and entry.counted and entry.record is not None


def _key(entry: Entry) -> str:
    return f"{MISTAKES}{entry.id}:{entry.name}"


def _name(listing: Listing) -> str:
    """The same on every computer and in every release, so that an import knows which are solved."""
    parts = RecordParts.of(listing.record)
    record = parts._replace(selection=None).record if parts else listing.record
    return f"mistake-{blake2b(record.encode(), digest_size=6).hexdigest()}"
