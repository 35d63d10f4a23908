"""A table's ways to the study board, and what each of them costs a game that is under way."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from ..klondike import Game, Move, Unreadable
from ..klondike.status import Status
from ..storage import Entry, SavedGame
from ..storage.checks import compact_json, read_json
from ..storage.coroutines import Pending, start
from ..storage.studies import StoredStudy, delete_study, stored_studies
from ..studies import Node, Setup, Study, is_study, read_study, write_study
from ..studies.text import LONGEST_TEXT, identity_of
from ..text import sentences, stated, tr, unstopped
from .messages import Message
from .my_games import LONGEST_PASTE, NO_PEEKING, entry_in
from .snapshot import Note
from .stage import Stage
from .study import StudyScene, shows_unseen, study_of
from .studying import GameUnderWay, Side
from .table_games import TableGames

_LEFT_OPEN_VERSION = 1


class _Table(Protocol):
    """What these need of the table's scene."""

    stage: Stage
    games: TableGames
    game: Game
    status: Status

    def switch(self, change: Pending[None]) -> None: ...
    def count_help(self, counter: str) -> None: ...
    def tell(self, note: Note) -> None: ...


class MyStudies:
    def __init__(self, table: _Table) -> None:
        self._table = table
        self._games, self._backend = table.games, table.games.store.backend
        self._deleted: StoredStudy | None = None

    def of_the_table(self, *, reviewed: bool = False, line: Sequence[Move] = ()) -> StudyScene:
        """The game that is showing, and any line that a peek has found from there."""
        table = self._table
        study, is_over = study_of(table.game, reviewed=reviewed), table.status != "playing"
        under_way = None if is_over else GameUnderWay.of(table.game, table.count_help)
        if under_way and reviewed:
            table.count_help("peeks")
        scene = self._show(study, self._games.help_allowed, under_way, id=self._games.current.id)
        if line:
            scene.show_line(line)
        return scene

    def show_pair(self, study: Study) -> None:
        """Of games that are over."""
        self._show(study, self._games.help_allowed)

    def review(self, saved: SavedGame, help: Sequence[str]) -> None:
        """Of a game that is over."""
        self._show(study_of(saved.game, reviewed=True), help, id=saved.id)

    def _show(
        self,
        study: Study,
        help: Sequence[str],
        under_way: GameUnderWay | None = None,
        stored: StoredStudy | None = None,
        id: str | None = None,
    ) -> StudyScene:
        """A game's study has that game's `id`, and so is found again however far it is played."""
        table = self._table
        sides = study.pair and (_side(study.pair[0]), _side(study.pair[1]))
        scene = StudyScene(table.stage, study, help, under_way, stored, sides, id)
        scene.play_on = lambda game: table.switch(self._games.take_up(game, may_count=False))
        scene.keeper.on_change = partial(self._remember, scene)
        table.stage.open(scene)
        self._remember(scene)
        return scene

    async def answer(self, message: Message) -> str:
        """Do what a dialog asks, and give any words for it to show."""
        if message.type in ("review-game", "replay-game"):
            await self._open_game(message)
        elif message.type == "review-pasted":
            await self._review_pasted(message.text("text", LONGEST_PASTE))
        elif message.type == "set-up":
            self._set_up(message.text("text", LONGEST_TEXT), is_pasted=False)
        elif message.type == "undelete-study":
            return await self._undelete()
        elif message.type == "open-study":
            row = await self._row_in(message)
            await self._open_any(read_study(row.text), row)
        else:
            await delete_study(self._backend, row := await self._row_in(message))
            self._deleted = row
            return tr("The study was deleted.")
        return ""

    async def open_pasted(self, text: str) -> bool:
        """False if the text is neither a study nor a position."""
        from ..formats.positions import is_position

        if is_study(text):
            await self._open_any(read_study(text))
        elif is_position(text):
            self._set_up(text, is_pasted=True)
        else:
            return False
        return True

    def _set_up(self, text: str, is_pasted: bool) -> None:
        from ..formats import read_position

        try:
            memory = read_position(text, self._games.settings.rules if is_pasted else None)
        except Unreadable as error:
            cause = stated(unstopped(error if is_pasted else error.cause))
            raise Unreadable(sentences(tr("That position cannot be set up."), cause)) from None
        scene = self._show(Study(Setup.of(memory)), self._games.help)
        scene.keeper.keep()

    async def _open_any(self, study: Study, stored: StoredStudy | None = None) -> None:
        """One that may be on the cards of a game of the player's own."""
        under_way, help = await self._own_game_on(study.root.game)
        if under_way and (study.reviewed or shows_unseen(study, under_way.unseen)):
            if "peek" not in help:
                raise ValueError(sentences(tr("You have a game on those cards."), NO_PEEKING))
            under_way.count_help("peeks")
        self._show(study, help, under_way, stored)

    async def arrive(self, left_open: object, linked: Study | None) -> None:
        """As the table opens: the study that this tab had before a reload, or that of a link."""
        with suppress(ValueError, LookupError, TypeError):
            left = read_json(left_open)
            is_wanted = linked is None or (identity_of(linked) == left["id"] and not linked.pair)
            if left["version"] == _LEFT_OPEN_VERSION and is_wanted:
                rows = await stored_studies(self._backend, left["id"])
                row = next(
                    (one for one in rows if one.key == left["key"]), rows[0] if rows else None
                )
                study = read_study(row.text if row else left["text"])
                under_way, help = await self._own_game_on(study.root.game)
                self._show(study, help, under_way, row, left["id"])
                return
        try:
            if linked:
                await self._open_any(linked)
        except ValueError as error:
            self._table.tell(Note(str(error), tone="warning"))

    def _remember(self, scene: StudyScene) -> None:
        if self._backend.in_browser:
            row = scene.keeper.saver.row
            key, text = (row.key, "") if row else ("", write_study(scene.study))
            left = {
                "version": _LEFT_OPEN_VERSION,
                "id": scene.keeper.saver.id,
                "key": key,
                "text": text,
            }
            self._games.leave_open(compact_json(left))

    async def _open_game(self, message: Message) -> None:
        entry = await entry_in(message, self._games.store)
        if (game := entry.game) is None:
            raise ValueError(tr("Only the result of that game was kept."))
        reviewed, under_way = message.type == "review-game", None
        if reviewed and not (game.move_count and self._games.may_review(entry)):
            raise ValueError(
                tr("Without peeking, only a game that is won or stuck can be reviewed.")
            )
        if entry.status == "playing":
            under_way = GameUnderWay.of(game, self._counter_for(entry))
            if reviewed:
                under_way.count_help("peeks")
        study = study_of(game, reviewed=True) if reviewed else Study(game)
        self._show(study, self._games.help_for(entry), under_way, id=entry.id)

    async def _review_pasted(self, text: str) -> None:
        from ..formats import read_paste

        if not await self.open_pasted(text):
            await self._open_any(study_of(read_paste(text, played=True), reviewed=True))

    async def _own_game_on(self, start: Game) -> tuple[GameUnderWay | None, Sequence[str]]:
        """The game under way on these cards, if there is one, and the help that it allows."""
        table, games = self._table, self._games
        # A game is not among the stored ones until its first move.
        if table.status == "playing" and start.deal and start.deal == table.game.deal:
            return GameUnderWay.of(table.game, table.count_help), games.help_allowed
        for entry in await games.store.history(0):
            if entry.status == "playing" and entry.is_on_cards_of(start) and (game := entry.game):
                return GameUnderWay.of(game, self._counter_for(entry)), games.help_for(entry)
        return None, games.help

    def _counter_for(self, entry: Entry) -> Callable[[str], None]:
        async def count(counter: str) -> None:
            if saved := await self._games.store.load_one(entry.reference):
                used = saved.game.help_used
                saved.game.help_used = replace(used, **{counter: getattr(used, counter) + 1})
                await self._games.store.save_in_passing(saved)

        if self._games.is_showing(entry):
            return self._table.count_help
        return lambda counter: start(count(counter))

    async def _row_in(self, message: Message) -> StoredStudy:
        wanted = message.text("name", 300)
        for row in await stored_studies(self._backend):
            if row.key == wanted:
                return row
        raise ValueError(tr("That study has just been changed or deleted at another table."))

    async def _undelete(self) -> str:
        if (row := self._deleted) is None:
            raise ValueError(tr("There is no deleted study to bring back."))
        await self._backend.commit({row.key: row.to_json()})
        self._deleted = None
        return tr("The study is back.")


def _side(end: Node) -> Side:
    return Side(end.path[:2][-1].title, end)
