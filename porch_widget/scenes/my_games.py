"""What the dialogs ask about the stored games: My games, Review, Statistics, and import."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from itertools import compress
from typing import Protocol

from ..klondike import Rules
from ..protocol import GameList, LatestGame, ListedGame, ListedStudy, Request, Statistics
from ..storage import Entry, Reference, Store, results
from ..storage.coroutines import Pending
from ..storage.studies import StoredStudy, stored_studies
from ..text import day_of, joined, sentences, stated, tr, tr_plural
from .messages import Message
from .stage import Handlers, Stage
from .study_labels import fact_as_shown, title_as_shown
from .table_games import TableGames
from .wording import deal_fact, games_missing, grade_fact, moves_fact

LONGEST_PASTE = 20_000_000
_READY_FOR_REVIEW = {
    "playing": tr("It is still under way. A review looks at every card, so it counts as a peek."),
    "stuck": tr("It is stuck, and ready for review."),
    "won": tr("It is ready for review."),
    "lost": tr("It was given up, and is ready for review."),
}
NO_PEEKING = tr("Peeking is not allowed in it, so it can be reviewed only once it is won or stuck.")
_LONGEST_NAME = 100
_LONGEST_LIST = 1_000_000


class _Table(Protocol):
    """What these need of the table's scene."""

    stage: Stage
    games: TableGames

    async def show(self, change: Pending[None]) -> None: ...


class MyGames:
    def __init__(self, table: _Table) -> None:
        self._table = table
        self._games, self._store = table.games, table.games.store
        self._deleted: Entry | None = None
        self._was_showing = False
        self._upload: list[str] = []

    def handlers(self) -> Handlers:
        requests: dict[Request, Callable[[Message], Pending[object]]] = {
            "games": self._list,
            "latest-game": self._latest,
            "resume-game": self._resume,
            "copied-game": self._note_copy,
            "delete-game": self._delete,
            "undelete-game": self._undelete,
            "statistics": self._statistics,
            "import": self._import,
            "reset": self._reset,
            "undo-reset": self._undo_reset,
        }
        return {name: self._table.stage.answering(work) for name, work in requests.items()}

    async def _list(self, message: Message) -> GameList:
        limit = message.integer("limit", 1, _LONGEST_LIST)
        entries = await self._store.history(limit + 1)
        finished = [entry for entry in entries if entry.finished]
        under_way = [entry for entry in entries if not entry.finished]
        studies = await stored_studies(self._store.backend)
        unsaved = "" if self._games.is_saved else tr("The game on this table is not being saved.")
        return {
            "underWay": [self._row(entry) for entry in under_way[:limit]],
            "studies": [_study_row(one, studies) for one in studies[:limit]],
            "finished": [self._row(entry) for entry in finished[:limit]],
            "more": max(len(under_way), len(finished), len(studies)) > limit,
            "remark": self._trouble() or unsaved,
        }

    def _row(self, entry: Entry) -> ListedGame:
        deal = deal_fact(entry.deal) if entry.deal else tr("Unnumbered deal")
        if entry.daily:
            day = datetime.date.fromisoformat(entry.daily)
            deal = tr("Daily deal, {date}", date=day_of(day))
        facts = [Rules(entry.draw, entry.passes, entry.scoring).words, moves_fact(entry.moves)]
        facts += [tr_plural("{count} home", "{count} home", entry.home)] * (not entry.won)
        facts += [tr("not counted")] * (not entry.counted)
        return {
            "id": entry.reference.id,
            "name": entry.reference.name,
            "title": joined(" · ", [deal, entry.grade and grade_fact(entry.grade)]),
            "facts": facts,
            "status": "playing" if entry.status == "dealt" else entry.status,
            "played": entry.played,
            "showing": self._games.is_showing(entry),
            "record": entry.record,
            "mayReview": bool(entry.moves) and self._games.may_review(entry),
        }

    async def _resume(self, message: Message) -> None:
        await self._table.show(self._games.resume(_reference_in(message)))

    async def _latest(self, _: Message) -> LatestGame:
        entry = next((entry for entry in await self._store.history(50) if entry.record), None)
        if entry is None or (game := entry.game) is None:
            return {"game": None, "words": tr("Play some moves, and your game will be here.")}
        words = _READY_FOR_REVIEW[entry.status] if self._games.may_review(entry) else NO_PEEKING
        summary = stated(game.summary)
        return {"game": self._row(entry), "words": sentences(summary, words)}

    async def _note_copy(self, message: Message) -> None:
        if saved := await self._store.load_one(_reference_in(message)):
            saved.note_copy()
            await self._store.save_in_passing(saved)

    async def _delete(self, message: Message) -> str:
        entry = await entry_in(message, self._store)
        await results.delete_game(self._store, entry)
        self._deleted, self._was_showing = entry, self._games.is_showing(entry)
        await self._table.show(self._games.forget(entry))
        return tr("The game was deleted.")

    async def _undelete(self, _: Message) -> str:
        if (entry := self._deleted) is None:
            raise ValueError(tr("There is no deleted game to bring back."))
        await self._store.backend.commit({entry.key: entry.to_json()})
        self._deleted = None
        if self._was_showing:
            await self._table.show(self._games.resume(entry.reference))
        return tr("The game is back.")

    async def _statistics(self, _: Message) -> Statistics:
        figures = await results.statistics(self._store, self._games.current.id)
        return {**figures, "remark": self._trouble()}

    async def _import(self, message: Message) -> str:
        """A file comes in parts, as Jupyter drops a connection whose message is over 10 MiB."""
        from ..storage.export import LONGEST_IMPORT, read_export_steps
        from ..storage.transfer import import_games

        if not message.get("part") or sum(map(len, self._upload)) > LONGEST_IMPORT:
            self._upload = []
        self._upload.append(message.text("text", LONGEST_IMPORT))
        if message.get("more"):
            return ""
        text, self._upload = "".join(self._upload), []
        file = await self._table.stage.worked_out(read_export_steps(text))
        count, new, puzzles, exercises, studies = await import_games(self._store, file)
        await self._table.show(self._games.catch_up())
        read = tr_plural(
            "Read {count} game: {new} new or played on, and {old} already here.",
            "Read {count} games: {new} new or played on, and {old} already here.",
            count,
            new=new,
            old=count - new,
        )
        others = [
            tr_plural("Added {count} puzzle result.", "Added {count} puzzle results.", puzzles),
            tr_plural("Added {count} study.", "Added {count} studies.", studies),
            tr_plural(
                "Marked {count} exercise as done.", "Marked {count} exercises as done.", exercises
            ),
        ]
        return sentences(read, *compress(others, (puzzles, studies, exercises)))

    async def _reset(self, _: Message) -> str:
        count = await results.reset(self._store, self._games.current.id)
        if not count:
            return tr("There were no results to erase.")
        return tr_plural("Erased {count} result.", "Erased {count} results.", count)

    async def _undo_reset(self, _: Message) -> str:
        undone = await results.undo_reset(self._store)
        return tr("The results are back.") if undone else tr("No reset was found to undo.")

    def _trouble(self) -> str:
        return games_missing(self._store.backend.trouble)


def _study_row(study: StoredStudy, studies: list[StoredStudy]) -> ListedStudy:
    versions = [one.key for one in reversed(studies) if one.id == study.id]
    facts = list(map(fact_as_shown, study.facts))
    if len(versions) > 1:
        number = versions.index(study.key) + 1
        facts.append(tr("version {number} of {total}", number=number, total=len(versions)))
    title = title_as_shown(study.title)
    return {"name": study.key, "title": title, "facts": facts, "played": study.changed}


async def entry_in(message: Message, store: Store) -> Entry:
    entry = await store.entry(_reference_in(message))
    if entry is None:
        raise ValueError(tr("That game has just been played on or deleted at another table."))
    return entry


def _reference_in(message: Message) -> Reference:
    return Reference(message.text("id", _LONGEST_NAME), message.text("name", _LONGEST_NAME))
