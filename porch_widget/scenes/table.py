"""The table's own scene: a game in play, with the menu, the timer and saving around it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import partial

from ..dealer.grades import GRADES
from ..english import counted
from ..klondike import LAST_DEAL_NUMBER, Deal, Game, Move
from ..klondike.scoring import proposed_passes
from ..storage import Settings
from .messages import BadMessage, Message
from .play import PlayScene
from .snapshot import UNDEALT, Json, Note, action
from .stage import Handlers, Stage
from .table_games import TableGames

CONTROLS = ("undo", "redo", "hint", "coach", "peek", "again", "new", "today", "statistics", "menu")
_LONGEST_TEXT = 20_000_000


class TableScene(PlayScene):
    """What a `Table` shows. It is `loading` until a browser has handed over its saved game."""

    def __init__(
        self,
        stage: Stage,
        games: TableGames,
        controls: Sequence[str],
        help: Iterable[str],
        point_out_mistakes: bool,
    ) -> None:
        super().__init__(stage, games.current.game, help, point_out_mistakes)
        self.games = games
        self.loading = games.needs_store
        self.on_move: Callable[[Move], object] = lambda _: None
        self.on_finish: Callable[[Game], object] = lambda _: None
        self._controls = controls
        self._moves_told = self.game.move_count
        self._ends_told: set[str] = set()
        stage.settings = games.settings

    def open(self) -> None:
        """Take up what the store holds, once it is ready."""
        with self.stage.changing():
            self.games.load_settings()
            self.stage.settings = self.games.settings
            if self.loading:
                self.games.open()
                self.loading = False
                self.lay_out(self.games.current.game)
                self._greet()
            self.pass_on_notices()

    def switch(self, change: Callable[[], None]) -> None:
        """Make a change of game through `games`, and show the outcome."""
        before = self.games.previous
        change()
        self.stage.go_back(to=self)
        self.lay_out(self.games.current.game)
        self.stage.say(f"Dealt. {self._introduction()}")
        self._greet(offer_review=self.games.previous is not before)
        self.pass_on_notices()

    def lay_out(self, game: Game) -> None:
        super().lay_out(game)
        self._moves_told = game.move_count
        self._ends_told.clear()

    def changed(self) -> None:
        super().changed()
        self.games.save()
        self.pass_on_notices()
        game, told = self.game, self._moves_told
        self._moves_told = game.move_count
        if game.move_count > told:
            self.stage.afterwards(partial(self.on_move, game.moves[told]))
        if self.status != "playing" and self.status not in self._ends_told:
            self._ends_told.add(self.status)
            self.stage.afterwards(partial(self.on_finish, game))

    def count_help(self, counter: str) -> None:
        super().count_help(counter)
        self.games.save_in_passing()

    def heard(self, message: Message) -> None:
        """Take the date and the time played, which ride on every message."""
        self.games.date = message.date or self.games.date
        if self._clock_runs():
            self.games.current.seconds += message.seconds
            if message.type == "time":
                self.games.save_in_passing()
        if message.type == "storage":
            self.games.store.receive(message.get("body"))
            self.pass_on_notices()

    def pass_on_notices(self) -> None:
        if notices := self.games.store.take_notices():
            self.tell(Note(" ".join(notice.text for notice in notices), "Saving", "warning"))

    def name(self) -> str | None:
        current = self.games.current
        if current.daily:
            today = current.daily == self.games.date
            return "Today" if today else f"{current.daily.day} {current.daily:%B}"
        return current.grade.title() if current.grade else None

    def buttons(self) -> list[Json]:
        buttons = {
            "undo": action("Undo", "undo", dim=not self.game.move_count),
            "redo": action("Redo", "redo", dim=not self.game.can_redo),
            "again": action("Again", "again"),
            "new": action("New", "new"),
            "today": action("Today", "today"),
            "statistics": action("Statistics", "dialog", name="statistics"),
            "menu": action("Menu", "dialog", name="menu"),
            **{kind: action(kind.title(), kind) for kind in self.helper.allowed},
        }
        return [buttons[name] for name in self._controls if name in buttons]

    def offers_at_end(self) -> list[Json]:
        again = [action("Same deal again", "again")] * (self.status == "stuck")
        return [*again, action("New game", "new"), action("Review", "review")]

    def handlers(self) -> Handlers:
        if self.loading:
            return {}
        games, store, stage = self.games, self.games.store, self.stage
        return {
            **super().handlers(),
            "new": self._new_game,
            "again": lambda _: self.switch(games.same_deal_again),
            "today": lambda _: self.switch(games.go_to_today),
            "leave-today": lambda _: self.switch(games.leave_today),
            "review": lambda _: self._review(self.game),
            "review-last": lambda _: self._review(games.previous),
            "setting": self._change_setting,
            "record": lambda message: stage.reply(message, self.game.record),
            "load": self._answering(self._load),
            "statistics": lambda asked: store.statistics(lambda data: stage.reply(asked, data)),
            "export": lambda asked: store.export_results(lambda text: stage.reply(asked, text)),
            "import": self._answering(self._import),
            "reset": lambda _: store.reset_results(),
        }

    def snapshot(self) -> Json:
        if self.loading:
            note = Note("Looking for your saved game…", tone="thinking").as_json()
            waiting = {"facts": [], "buttons": [], "keys": {}, "note": note}
            return {"dealing": "none", "board": UNDEALT, **waiting}
        settings = self.games.settings
        clock = {
            "seconds": round(self.games.current.seconds, 2),
            "running": self._clock_runs(),
            "shown": settings.timer,
        }
        return {**super().snapshot(), "clock": clock, "menu": self._menu()}

    def close(self) -> None:
        super().close()
        self.games.store.close()

    def _clock_runs(self) -> bool:
        return not self.loading and self.game.move_count > 0 and not self.game.won

    def _introduction(self) -> str:
        if self.game.move_count:
            return "Your game is just as you left it."
        if self.games.current.winnable:
            return "This deal can be won, though the way may hinge on cards that you cannot see."
        return "Not every deal can be won, and this one has not been checked."

    def _greet(self, offer_review: bool = False) -> None:
        offers = []
        if offer_review and self._may_review(self.games.previous):
            offers.append(action("Review last game", "review-last"))
        elif not self.games.current.daily and self.games.today_is_under_way():
            offers.append(action("Resume today's deal", "today"))
        if self.status == "playing":
            self.note = Note(self._introduction(), actions=offers)

    def _menu(self) -> Json:
        games = self.games
        actions = [action("Same deal again", "again"), action("Today's deal", "today")]
        if games.has_game_waiting:
            actions.append(action("Back to my game", "leave-today"))
        actions += [action("Redo", "redo", dim=not self.game.can_redo), *self.helper.offers()]
        if self._may_review(self.game):
            actions.append(action("Review this game", "review"))
        elif self._may_review(games.previous):
            actions.append(action("Review last game", "review-last"))
        coming = games.settings.rules
        remark = f"From the next deal: {coming}. This game stays {self.game.rules}."
        return {
            "settings": {name: getattr(games.settings, name) for name in _SETTING_NAMES},
            "actions": actions,
            "remark": remark if coming != self.game.rules else "",
        }

    def _may_review(self, game: Game | None) -> bool:
        """A review looks at every card, so before the end it is a peek."""
        if game is None or not game.move_count:
            return False
        over = game.won or (game is self.game and self.status == "stuck")
        return over or "peek" in self.helper.allowed

    def _review(self, game: Game | None) -> None:
        if game and self._may_review(game):
            if game is self.game and self.status == "playing":
                self.count_help("peeks")
            from .review import ReviewScene

            self.stage.open(ReviewScene(self.stage, game.copy(), self.helper.allowed))

    def _new_game(self, message: Message) -> None:
        if message.get("deal") is not None:
            deal = Deal.numbered(message.integer("deal", 1, LAST_DEAL_NUMBER))
            self.switch(lambda: self.games.new_game_on(deal))
        else:
            grade = message.choice("grade", GRADES) if message.get("grade") else None
            self.switch(lambda: self.games.new_game(grade))

    def _change_setting(self, message: Message) -> None:
        name = message.choice("name", _SETTING_NAMES)
        changes = {name: message.get("value")}
        old = self.games.settings
        try:
            new = old.changed(changes)
        except ValueError as error:
            raise BadMessage(str(error)) from None
        # Each scoring proposes its passes, and Vegas's depend on the draw.
        follows_draw = old.scoring == "vegas" and old.passes == proposed_passes("vegas", old.draw)
        if name == "scoring" or (name == "draw" and follows_draw):
            changes["passes"] = proposed_passes(new.scoring, new.draw)
        self.games.change_settings(changes)
        self.stage.settings = self.games.settings
        self.pass_on_notices()

    def _answering(self, work: Callable[[str], str]) -> Callable[[Message], None]:
        """A handler that gives a dialog the outcome of some pasted or uploaded text."""

        def handle(message: Message) -> None:
            try:
                answer = {"done": True, "text": work(message.text("text", _LONGEST_TEXT))}
            except ValueError as error:
                answer = {"done": False, "text": str(error)}
            self.stage.reply(message, answer)

        return handle

    def _load(self, text: str) -> str:
        from ..formats import read_game

        game = read_game(text, self.games.settings.rules)
        self.switch(lambda: self.games.take_up(game))
        return "Loaded."

    def _import(self, text: str) -> str:
        count = self.games.store.import_results(text)
        return f"Read {counted(count, 'result')}. Any that were already here count once."


_SETTING_NAMES = tuple(asdict(Settings()))
