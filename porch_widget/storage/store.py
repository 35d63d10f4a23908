"""What every store does, whatever it keeps its entries in.

An entry is a key and a line of JSON. A result has a key of its own and is never replaced, so
no writer reads before it writes, and none can lose another's result.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from threading import RLock
from typing import Literal, NamedTuple, Self, TypeVar
from zlib import crc32

from ..klondike.record import MOST_MOVES, NewerFormat
from .checks import compact_json, read_json
from .results import Result, one_for_each_try, read_export, write_export
from .saved import SavedGame, check_slot
from .settings import Settings
from .statistics import Statistics, summarise

VERSION = 1
"""Of the keys and of every value under them. Any change raises it, in js/storage.ts too."""
RESULT = "result:"

_LARGEST_RETRY = 100
_T = TypeVar("_T")

Changes = dict[str, str | None]
"""New values by key. None removes an entry."""
Entries = Mapping[str, object]
NoticeKind = Literal["damaged", "newer", "unsaved"]


class Notice(NamedTuple):
    """Something that the player should be told."""

    kind: NoticeKind
    text: str


class Store(ABC):
    """Settings, saved games and results. Any thread may call it.

    A fault of the storage never raises: it leaves a notice, and what could not be written is
    held in memory and tried again with later writes.
    """

    in_browser = False

    def __init__(self) -> None:
        self._lock = RLock()
        self._unsaved: Changes = {}
        self._writable = True
        self._notices: list[Notice] = []
        self._told: set[NoticeKind] = set()

    @property
    def ready(self) -> bool:
        """Whether what was saved can be loaded yet."""
        return True

    def when_ready(self, then: Callable[[], object]) -> None:
        then()

    def receive(self, message: object) -> None:  # noqa: B027
        """Take a message from js/storage.ts. Only a store in the browser has a use for one."""

    def load_settings(self) -> Settings:
        def read(text: object) -> Settings:
            return Settings().changed(read_json(text))

        return self._load("settings", read, "The saved settings") or Settings()

    def save_settings(self, settings: Settings) -> None:
        self._save({"settings": compact_json(asdict(settings))})

    def load(self, slot: str) -> SavedGame | None:
        check_slot(slot)
        return self._load(f"game:{slot}", SavedGame.from_json, "The saved game")

    def save(self, slot: str, saved: SavedGame) -> None:
        """Put a try in a slot. If it is won, its result is written along with it."""
        check_slot(slot)
        with self._lock:
            changes: Changes = {}
            if saved.game.won and not saved.win_counted:
                saved.win_counted = True
                changes = _entries([Result.of(saved)])
            if saved.game.move_count <= MOST_MOVES:
                changes[f"game:{slot}"] = saved.to_json()
            else:
                self._tell("unsaved", f"Only a game's first {MOST_MOVES:,} moves are saved.")
            self._save(changes)

    def abandon(self, saved: SavedGame) -> None:
        """Count a try that the player is leaving for good, unless no move was ever made."""
        game = saved.game
        if (game.move_count or game.help_used.undos) and not saved.win_counted:
            self._save(_entries([Result.of(saved)]))

    def results(self, then: Callable[[list[Result]], object]) -> None:
        """Call `then` with each try's result, oldest first: at once, or when the browser answers.

        No lock of the store's is held during the call.
        """
        self._fetch_results(lambda entries: then(self._sound_results(entries)))

    def statistics(self, then: Callable[[Statistics], object]) -> None:
        self.results(lambda results: then(summarise(results)))

    def export_results(self, then: Callable[[str], object]) -> None:
        self.results(lambda results: then(write_export(results)))

    def import_results(self, text: str) -> int:
        """Merge in an exported file, and return how many results it holds.

        Raises `Unreadable`, and changes nothing, if any part of it is unsound.
        """
        results = read_export(text)
        self._save(_entries(results))
        return len(results)

    def reset_results(self) -> None:
        """Forget every result. Settings and saved games stay."""
        with self._lock:
            self._unsaved = {k: v for k, v in self._unsaved.items() if not k.startswith(RESULT)}
            if self._writable:
                self._clear_results()

    def take_notices(self) -> list[Notice]:
        """The notices not yet taken. A store gives at most one of each kind."""
        with self._lock:
            notices, self._notices = self._notices, []
            return notices

    def close(self) -> None:
        """Try once more to write what is unsaved, and let go. Later writes stay in memory."""
        with self._lock:
            self._flush(self._unsaved)
            self._writable = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @abstractmethod
    def _read(self, key: str) -> object:
        """The value under `key`, or None."""

    @abstractmethod
    def _write(self, changes: Changes) -> bool:
        """Make the changes, passing over results that are already there. False if that failed."""

    @abstractmethod
    def _fetch_results(self, then: Callable[[Entries], object]) -> None:
        """Call `then`, outside the lock, with the entries that hold results."""

    @abstractmethod
    def _clear_results(self) -> None:
        """Remove the entries that hold results."""

    def _load(self, key: str, read: Callable[[object], _T], what: str) -> _T | None:
        with self._lock:
            text = self._unsaved[key] if key in self._unsaved else self._read(key)
            try:
                return None if text is None else read(text)
            except NewerFormat:
                self._leave_untouched()
            except ValueError:
                self._keep_aside({key: text}, what)
            return None

    def _save(self, changes: Changes) -> None:
        with self._lock:
            self._hold(changes)
            # A large import that did not fit must not be tried again with every move.
            self._flush(self._unsaved if len(self._unsaved) <= _LARGEST_RETRY else changes)

    def _hold(self, changes: Changes) -> None:
        for key, value in changes.items():
            if value is None or not key.startswith(RESULT) or not self._unsaved.get(key):
                self._unsaved[key] = value

    def _flush(self, keys: Iterable[str]) -> None:
        batch = {key: self._unsaved.pop(key) for key in list(keys)}
        if batch and not (self._writable and self._write(batch)):
            self._hold(batch)

    def _sound_results(self, stored: Entries) -> list[Result]:
        with self._lock:
            held = [entry for entry in self._unsaved.items() if entry[0].startswith(RESULT)]
        results, damaged = [], {}
        for key, text in [*stored.items(), *held]:
            try:
                if text is not None:
                    results.append(Result.from_json(text))
            except ValueError:
                damaged[key] = text
        if damaged:
            self._keep_aside(damaged, "Some results")
        return one_for_each_try(results)

    def _keep_aside(self, entries: Entries, what: str) -> None:
        changes: Changes = {}
        for key, value in entries.items():
            copy = compact_json([key, str(value)])
            # The copy comes first: a browser that has no room for it then keeps the original.
            changes |= {f"damaged:{crc32(copy.encode()):08x}": copy, key: None}
        self._tell("damaged", f"{what} could not be read. The damaged data has been kept aside.")
        self._save(changes)

    def _leave_untouched(self) -> None:
        self._writable = False
        self._tell(
            "newer",
            "Your saved games come from a newer release, and have been left untouched. "
            "You can play, but nothing is saved until you upgrade porch-widget.",
        )

    def _tell_unsaved(self, cause: str) -> None:
        self._tell("unsaved", f"Your games are not being saved: {cause}. You can play on.")

    def _tell(self, kind: NoticeKind, text: str) -> None:
        with self._lock:
            if kind not in self._told:
                self._told.add(kind)
                self._notices.append(Notice(kind, text))


class MemoryStore(Store):
    """A store that writes nowhere, and so holds everything as unsaved until it is dropped."""

    def _read(self, key: str) -> None:
        return None

    def _write(self, changes: Changes) -> bool:
        return False

    def _fetch_results(self, then: Callable[[Entries], object]) -> None:
        then({})

    def _clear_results(self) -> None:
        pass


def _entries(results: Iterable[Result]) -> Changes:
    # A try's win has a key apart from its loss, so that it stands whichever is written first.
    return {
        f"{RESULT}{result.id}:{'won' if result.won else 'lost'}": result.to_json()
        for result in results
    }
