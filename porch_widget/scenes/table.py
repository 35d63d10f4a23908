"""The table's own scene: a game in play, with the timer and saving around it."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..dealer.daily import YEARS
from ..dealer.grades import GRADES
from ..klondike import LAST_DEAL_NUMBER, Deal, Game, Move
from ..protocol import Action, Banner, Clock, Request, SavedLine, ScenePart
from ..storage import SavedGame
from ..storage.coroutines import Pending, start
from ..storage.settings import CHOICES
from ..text import day_of, sentences, tr, tr_in
from .ending import Ending
from .messages import BadMessage, Message
from .my_games import LONGEST_PASTE, MyGames
from .play import PlayScene
from .snapshot import UNDEALT, Note, action
from .stage import Handlers, Stage
from .table_games import TableGames
from .table_offers import Offers
from .welcome import Welcome
from .wording import grade_fact

if TYPE_CHECKING:
    from ..formats.challenges import Challenge
    from ..studies import Study
    from .my_progress import MyProgress
    from .my_studies import MyStudies

CONTROLS = (
    *("undo", "redo", "hint", "coach", "peek", "again", "new", "today"),
    *("games", "progress", "statistics", "menu"),
)
_OF_STUDIES: tuple[Request, ...] = (
    *("review-game", "replay-game", "review-pasted"),
    *("set-up", "open-study", "delete-study", "undelete-study"),
)


class TableScene(PlayScene):
    """What a `Table` shows. It is `loading` until a browser has handed over its saved game."""

    timeless = ("sum-up",)

    def __init__(
        self, stage: Stage, games: TableGames, controls: Sequence[str], point_out_mistakes: bool
    ) -> None:
        self.ending, self._welcome = Ending(self), Welcome(self)
        super().__init__(stage, games.current.game, games.help, point_out_mistakes)
        self.games = games
        self._offers = Offers(self, games, self.ending, self._welcome)
        self.my_games = MyGames(self)
        self.loading = games.needs_store
        self.on_move: Callable[[Move], object] = lambda _: None
        self.on_finish: Callable[[Game], object] = lambda _: None
        self.on_loaded: Callable[[], object] = lambda: None
        self._host_page: tuple[str, Callable[[], object]] | None = None
        self._progress: MyProgress | None = None
        self._studies: MyStudies | None = None
        self._linked: tuple[Study, Callable[[], object]] | None = None
        self._requests: Handlers = {
            **dict.fromkeys(_OF_STUDIES, stage.answering(lambda one: self.studies.answer(one))),
            **self.my_games.handlers(),
            "share": stage.answering(lambda _: self.ending.sharing()),
            "load": stage.answering(self._load),
            "progress": stage.answering(lambda _: self._my_progress().page()),
            "retry-example": stage.answering(lambda asked: self._my_progress().retry(asked)),
            "practise": stage.answering(self._practise),
        }
        """A dialog waits for its answer. These are about no position, so none is ever stale."""
        self.controls = tuple(controls)
        self._moves_told = self.game.move_count
        self._ends_told: set[str] = set()
        self._new_day = False
        self._reopens_study = True
        self._awaits_study = False
        stage.settings = games.settings

    def open(self) -> None:
        """Take up what the store holds, once it is ready."""
        with self.stage.changing():
            start(self.games.open(), lambda _: self._opened())

    def switch(self, change: Pending[None]) -> None:
        start(self.show(change))

    async def show(self, change: Pending[None]) -> None:
        """Make a change of game through `games`, and show the outcome."""
        games = self.games
        current, previous = games.current, games.previous
        # While the browser looks for the other game, no move meant for it may land on this one.
        self.stage.cards_replaced()
        await change
        self.stage.settings = games.settings
        if games.current is not current:
            self.stage.go_back(to=self)
            self.lay_out(games.current.game)
            self.stage.say(sentences(tr_in("the cards are", "Dealt."), self._offers.introduction()))
            self._offers.greet(left=games.previous if games.previous is not previous else None)
        self.pass_on_notices()

    def allow(self, help: Sequence[str]) -> None:
        """Change the help that the table gives, and take away any that is showing."""
        self.games.allow(help)
        self.stage.go_back(to=self)
        self.helper.allowed = self.games.help_allowed
        self.helper.forget()
        self.watcher.forget()
        self.note = None

    def show_page(self, name: str, closed: Callable[[], object] | None = None) -> None:
        """For a host's tab: open a page of the menu. `closed` hears when the player has left it.

        A review or a puzzle that the page opens is still part of it, and leads back to it.
        """
        with self.stage.changing():
            self.stage.go_back(to=self)
            before = self._host_page[1] if self._host_page else lambda: None
            self._host_page = name, closed or before

    def show_study(self, study: Study, closed: Callable[[], object]) -> None:
        """For a link: open a study over the game. `closed` hears when the player has left it."""
        with self.stage.changing():
            self._linked = study, closed
            if not self.loading:
                start(self._open_study(None, study))

    def take_challenge_of_link(self, challenge: Challenge) -> None:
        with self.stage.changing():
            self.ending.challenge = challenge
            if not self.loading:
                self._offers.greet()

    def hide_page(self) -> None:
        """For a host's tab that wants the game itself: leave any page or study."""
        with self.stage.changing():
            self._host_page = self._linked = None
            self._reopens_study = False
            self.stage.go_back(to=self)

    def uncovered(self) -> None:
        if self._studies:
            self.games.leave_open(None)
        if self._linked:
            self.stage.afterwards(self._linked[1])
            self._linked = None

    def show_line(self, moves: Sequence[Move]) -> None:
        self.studies.of_the_table(line=moves)

    def lay_out(self, game: Game) -> None:
        super().lay_out(game)
        self.helper.allowed = self.games.help_allowed
        self._moves_told = game.move_count
        self._ends_told.clear()

    def changed(self) -> None:
        super().changed()
        self.games.save_move()
        self._welcome.speak()
        self.pass_on_notices()
        game, told = self.game, self._moves_told
        self._moves_told = game.move_count
        if game.move_count > told:
            self.stage.afterwards(partial(self.on_move, game.moves[told]))
        if self.status != "playing" and self.status not in self._ends_told:
            self._ends_told.add(self.status)
            self.stage.afterwards(partial(self.on_finish, game))

    def tell(self, note: Note) -> None:
        super().tell(self._welcome.with_the_way_on(note) if note.tone == "refusal" else note)

    def choose(self, changes: dict[str, object]) -> None:
        """Change settings, as the player's own choice."""
        self.games.change_settings(changes)
        self.stage.settings = self.games.settings

    def count_help(self, counter: str) -> None:
        super().count_help(counter)
        self.games.save_help()

    def heard(self, message: Message) -> None:
        """Take the date and time that ride on every message, and any that moves no card."""
        games = self.games
        if message.date not in (None, games.date):
            self._new_day = games.request.today and not self.loading
        games.date = message.date or games.date
        if self._clock_runs():
            games.current.seconds += message.seconds
            self.stage.afterwards(games.save_time)
        self.stage.serve_store(message)
        if message.type == "storage":
            self.pass_on_notices()
        elif message.type in self._requests and not self.loading:
            self._requests[message.type](message)
        elif message.type == "page-closed" and self._host_page and self.stage.scene is self:
            self.stage.afterwards(self._host_page[1])
            self._host_page = None
        elif message.type in ("hello", "time") and self._new_day:
            self._begin_new_day(just_opened=message.type == "hello")

    def pass_on_notices(self) -> None:
        if not self.loading and (notices := self.games.store.backend.take_notices()):
            text = sentences(*(notice.text for notice in notices))
            self.tell(Note(text, tr("Saving"), "warning"))

    def name(self) -> str | None:
        current = self.games.current
        if current.daily == self.games.date:
            return tr("Today")
        if current.daily:
            # Translators: the deal of an earlier day, which is being played late.
            return tr("{date}, late", date=day_of(current.daily))
        return grade_fact(current.grade) if current.grade else None

    def buttons(self) -> list[Action]:
        return self._offers.buttons(self.controls)

    def offers_at_end(self) -> list[Action]:
        again = [action(tr("Same deal again"), "again")] * (self.status == "stuck")
        return [
            *again,
            action(tr("New game"), "new"),
            action(tr_in("button", "Review"), "review"),
            *self.ending.offers(),
        ]

    def handlers(self) -> Handlers:
        if self.loading or self._awaits_study:
            return {}
        games = self.games
        return {
            **super().handlers(),
            "new": self._new_game,
            "again": lambda _: self.switch(games.same_deal_again()),
            "today": lambda _: self.switch(games.go_to_today()),
            "back-to-waiting": lambda _: self.switch(games.go_back(games.waiting)),
            "back-to-last": lambda _: self.switch(games.go_back(games.previous)),
            "puzzles": lambda asked: start(self._practise(asked)),
            "review": lambda _: self._review(games.current),
            "review-moment": lambda _: self._review_moment(),
            "welcome": self._welcome.answer,
            "sum-up": lambda _: self.ending.work_out(),
            "compare": lambda _: self._compare(),
            "day": self._go_to_day,
            "daily-puzzle": lambda _: self._open_daily_puzzle(),
            "review-last": lambda _: self._review(games.previous),
            "study": lambda _: self.studies.of_the_table(),
            "setting": lambda asked: self._change_setting(
                asked.choice("name", CHOICES), asked.get("value")
            ),
            "record": self._give_record,
        }

    def snapshot(self) -> ScenePart:
        if self.loading or self._awaits_study:
            note = Note(tr("Looking for your saved game…"), tone="thinking").as_json()
            return ScenePart(
                dealing="none", board=UNDEALT, facts=[], buttons=[], keys={}, note=note
            )
        settings = self.games.settings
        clock: Clock = {
            "seconds": round(self.games.current.seconds, 2),
            "running": self._clock_runs(),
            "shown": settings.timer,
        }
        analysing = self._progress.analysing if self._progress else None
        menu = self._offers.menu(analysing, self._host_page[0] if self._host_page else None)
        return {**super().snapshot(), "clock": clock, "menu": menu, "line": self._line()}

    def close(self) -> None:
        super().close()
        self.ending.forget()
        if self._progress:
            self._progress.close()
        self.games.save_time()

    @property
    def studies(self) -> MyStudies:
        from .my_studies import MyStudies

        self._studies = self._studies or MyStudies(self)
        return self._studies

    def _forget_position(self) -> None:
        super()._forget_position()
        self.ending.forget()

    def _banner(self) -> Banner | None:
        banner, ending = super()._banner(), self.ending
        if banner is None:
            return None
        return {**banner, "comparisons": ending.comparisons(), "isSummedUp": ending.is_asked}

    def _review_moment(self) -> None:
        if moment := self.ending.moment:
            self.studies.of_the_table(reviewed=True).go_to_step(moment.index)

    def _compare(self) -> None:
        from ..studies.own_words import YOUR_FRIENDS, YOUR_GAME
        from ..studies.pairs import pair_of

        if (rival := self.ending.rival) and self.status != "playing":
            self.studies.show_pair(pair_of({YOUR_GAME: self.game, YOUR_FRIENDS: rival}))

    def _go_to_day(self, message: Message) -> None:
        day = datetime.date.fromisoformat(message.text("text"))
        if not (day.year >= YEARS.start and day <= self.games.date):
            raise BadMessage("that day has no deal yet")
        self.switch(self.games.go_to_day(day))

    def _open_daily_puzzle(self) -> None:
        from ..puzzles.library import daily_puzzle
        from .practice import open_puzzles

        puzzle = daily_puzzle(self.games.date)
        open_puzzles(self.stage, self.games.store, first=puzzle).todays = puzzle

    def _my_progress(self) -> MyProgress:
        from .my_progress import MyProgress

        self._progress = self._progress or MyProgress(self)
        return self._progress

    async def _practise(self, message: Message) -> None:
        from ..advice.habits import Theme
        from ..puzzles.drills import drills
        from .drill import DrillScene
        from .practice import open_puzzles

        theme = Theme(message.choice("theme", list(Theme))) if message.get("theme") else None
        draw = message.integer("draw", 1, 3) if theme and message.get("draw") in (1, 3) else None
        mistakes = message.get("mistakes") is True
        self.stage.go_back(to=self)
        if theme and draw and drills(theme, draw):
            self.stage.open(DrillScene(self.stage, self.games.store, theme, draw))
        else:
            open_puzzles(self.stage, self.games.store, theme=theme, draw=draw, mistakes=mistakes)

    def _opened(self) -> None:
        self.stage.settings = self.games.settings
        if self.loading:
            self.loading = False
            self.lay_out(self.games.current.game)
            self._offers.greet()
            self.on_loaded()
            if self.games.left_open and not self._reopens_study:
                self.games.leave_open(None)
            elif self.games.left_open or self._linked:
                start(self._open_study(self.games.left_open, self._linked and self._linked[0]))
        self.pass_on_notices()

    async def _open_study(self, left_open: object, linked: Study | None) -> None:
        """The game is kept back meanwhile, or it would take the moves meant for the study."""
        self._awaits_study = True
        try:
            await self.studies.arrive(left_open, linked)
        finally:
            self._awaits_study = False

    def _begin_new_day(self, just_opened: bool) -> None:
        """At a table for today's deal. A game is not taken from under the player's hands."""
        self._new_day = False
        current = self.games.current
        if current.daily in (None, self.games.date) or self.stage.scene is not self:
            return
        if just_opened or not current.begun:
            start(self._show_today())
        else:
            offer = [action(tr("Today's deal"), "today")]
            self.tell(Note(tr("A new day has begun, with a new deal."), actions=offer))

    async def _show_today(self) -> None:
        """The player did not ask for this, so a warning that they may not have read stays."""
        note = self.note
        await self.show(self.games.go_to_today())
        if note and note.tone == "warning":
            self.tell(note)

    def _line(self) -> SavedLine | None:
        """By this, a page that is opened later knows where the moves that went unanswered fit."""
        kept = self.games.current.kept
        if kept is None or not self.games.is_saved:
            return None
        return {"id": kept.id, "changes": sum(kept.steps.values())}

    def _give_record(self, message: Message) -> None:
        if self.game.move_count:
            self.games.current.note_copy()
            self.games.save_help()
        self.stage.reply(message, self.game.record)

    def _clock_runs(self) -> bool:
        return not self.loading and self.game.move_count > 0 and not self.game.won

    def _review(self, saved: SavedGame | None) -> None:
        if not (saved and self._offers.may_review(saved)):
            return
        if saved.game is self.game:
            self.studies.of_the_table(reviewed=True)
        else:
            self.studies.review(saved, self.helper.allowed)

    def _new_game(self, message: Message) -> None:
        number = message.get("deal") is not None and message.integer("deal", 1, LAST_DEAL_NUMBER)
        grade = message.choice("grade", GRADES) if message.get("grade") else None
        if message.get("draw") not in (None, self.games.settings.draw):
            self._change_setting("draw", message.get("draw"))
        games = self.games
        self.switch(games.new_game_on(Deal.numbered(number)) if number else games.new_game(grade))

    def _change_setting(self, name: str, value: object) -> None:
        try:
            changes = self.games.settings.choosing(name, value)
        except ValueError as error:
            raise BadMessage(str(error)) from None
        if name == "language":
            self.stage.prepare_for(str(value))
        self.choose(changes)
        self.pass_on_notices()

    async def _load(self, message: Message) -> None:
        from ..formats import read_paste
        from ..formats.challenges import has_challenge, read_challenge

        text = message.text("text", LONGEST_PASTE)
        if has_challenge(text):
            await self._take_challenge(read_challenge(text))
        elif not await self.studies.open_pasted(text):
            await self.show(self.games.take_up(read_paste(text, self.games.settings.rules)))

    async def _take_challenge(self, challenge: Challenge) -> None:
        from ..studies.pairs import both_games

        if challenge.answer:
            await self.studies.arrive(None, both_games(challenge))
        else:
            self.ending.challenge = challenge
            await self.show(self.games.take_up(challenge.fresh_game))
