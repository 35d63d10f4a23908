"""`Table`: the widget on which Klondike is played."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from typing import Any, Unpack

import traitlets
from ipywidgets import CallbackDispatcher

from ..dealer.grades import GRADES, Grade
from ..klondike import Game, IllegalMove, Move, Rules
from ..klondike.errors import quoted
from ..klondike.rules import require_choice
from ..scenes.chance import ChanceMeter
from ..scenes.help import KINDS_OF_HELP, checked_names
from ..scenes.messages import Message
from ..scenes.table import CONTROLS, TableScene
from ..scenes.table_games import RULE_SETTINGS, TableGames
from ..storage.coroutines import Pending
from ..storage.settings import CHOICES, Choices
from ..text import in_language
from .base import SceneWidget
from .live_traits import Costly, Live
from .table_arguments import GivenDeal, request_for


def _setting(name: str) -> Live:
    return Live(
        lambda table: getattr(table._scene.games.settings, name),
        lambda table, value: table._set_setting(name, value),
    )


def _of_the_game(name: str, read: Callable[[TableGames], object]) -> Live:
    """One that changes the game when it is set, and so must wait while the table is loading."""

    def now(table: Table) -> object:
        scene = table._scene
        if not scene.loading:
            return read(scene.games)
        if name == "deal":  # The page is sent this one, so it is never more than a number.
            given = scene.games.request.game
            wish = table._wishes.get(name, given and _number_of(given))
            return wish if isinstance(wish, int) else None
        return table._wishes.get(name, read(scene.games))

    return Live(now, lambda table, value: table._wish(name, value))


class Table(SceneWidget):
    """A game of Klondike, played by drag, tap and keys, or from Python.

    `Table()` takes up the game that was last showing, or deals one that can be won. Given a draw,
    passes, scoring or grade, it keeps a game apart for those. A given deal or game is saved only if
    `save` is a name, and any rules left out come from `Rules()`.

    Every argument but `save` is also a trait, to read, set, observe or link. Setting `deal`,
    `game`, `grade` or a rule lays out another game at once, and leaves the old one under way.
    Setting a rule or the deal back returns to it.

    Args:
        deal: A number, "today", a `Deal`, its text in any format, a `Path` to that, or a game's
            record to play on.
        game: A `Game`. The table plays on that very object, unless the saved one has got further.
        grade: "gentle", "tricky" or "hard".
        save: True, False to touch no storage, or a name under which this table keeps its own game.
        help: The help allowed, of "hint", "coach" and "peek". Without "peek", only a won or stuck
            game can be reviewed.
        controls: The buttons, of "undo", "redo", "hint", "coach", "peek", "again", "new", "today",
            "games", "progress", "statistics" and "menu". By default "undo", "hint" and "menu".
        point_out_mistakes: Whether to say so when a move breaks a habit.
        height: 300 to 4000 pixels. By default the table fits the window.
        layout: As for any ipywidget.
        settings: Any of the menu's settings, for this table only: `draw`, `passes` and `scoring`,
            as in `Rules`, each on its own; True or False for `winnable`, `timer`, `one_tap`,
            `left_handed`, `reduced_motion`, `sound`, `large_cards`, `seen_cards` and `coach_me`;
            `finish`, "uncovered" or "stock-empty"; `deck`, "classic", "distinct" or "large";
            `back`, "porch", "lattice", "waves" or "stars"; `felt`, "green", "blue", "red" or
            "slate"; `language`, "auto" for that of the page, "en", "es", "fr", "de" or "zh".

    Attributes:
        game, rules, deal: The `Game` on the table, which follows any move made on it; its `Rules`;
            and its deal's number, which is None if it has none or is still loading.
        play(move), undo(), redo(), new_game(grade): As if by hand.
        move_count, score, status: Read-only traits. `status` is "playing", "stuck", "won", or
            "loading" until a browser has handed over its saves.
        chance: A read-only trait: the chance of winning, from 0 to 1. It is worked out only when it
            is read or observed, and counts as asking the coach. Observers hear of it a moment after
            each move. It is None while the table is loading, and where `help` has no "coach".
        advice: A read-only trait: the words of the hint, the coach or Peek that are showing, or "".
        on_move(callback), on_finish(callback): Call it with each move; or with the game, when that
            is first won or first stuck.
        close(): Ends its searches and closes its store.
    """

    move_count = traitlets.Int(0, read_only=True).tag(sync=True)
    score = traitlets.Int(None, allow_none=True, read_only=True).tag(sync=True)
    status = traitlets.Enum(["loading", "playing", "stuck", "won"], "loading", read_only=True).tag(
        sync=True
    )
    advice = traitlets.Unicode(read_only=True).tag(sync=True)
    chance = Costly(lambda self: self._chance(True), lambda self: self._chance(False))

    game = _of_the_game("game", lambda games: games.current.game)
    deal = _of_the_game("deal", lambda games: _number_of(games.current.game)).tag(sync=True)
    grade = _of_the_game("grade", lambda games: games.current.grade)
    rules = _of_the_game("rules", lambda games: games.current.game.rules)
    draw = _of_the_game("draw", lambda games: games.current.game.rules.draw)
    passes = _of_the_game("passes", lambda games: games.current.game.rules.passes)
    scoring = _of_the_game("scoring", lambda games: games.current.game.rules.scoring)

    _welcomes = False
    """Only the site's own table asks a stranger anything."""

    winnable, timer, one_tap, finish = map(_setting, ("winnable", "timer", "one_tap", "finish"))
    left_handed, reduced_motion, sound = map(_setting, ("left_handed", "reduced_motion", "sound"))
    deck, back, felt, large_cards = map(_setting, ("deck", "back", "felt", "large_cards"))
    seen_cards, coach_me, language = map(_setting, ("seen_cards", "coach_me", "language"))

    help = Live(lambda self: self._scene.games.help_allowed, lambda self, new: self._set_help(new))
    controls = Live(lambda self: self._scene.controls, lambda self, new: self._set_controls(new))
    point_out_mistakes = Live(
        lambda self: self._scene.watcher.points_out_mistakes,
        lambda self, new: self._set_pointing_out(new),
    )

    def __init__(
        self,
        deal: GivenDeal | None = None,
        *,
        game: Game | None = None,
        grade: Grade | None = None,
        save: bool | str = True,
        help: Iterable[str] = KINDS_OF_HELP,
        controls: Iterable[str] = ("undo", "hint", "menu"),
        point_out_mistakes: bool = False,
        height: int | None = None,
        layout: Any = None,
        **settings: Unpack[Choices],
    ) -> None:
        if unknown := settings.keys() - set(CHOICES):
            known = ", ".join(CHOICES)
            raise TypeError(f"Table() takes no {min(unknown)!r}. Its settings are {known}.")
        require_choice("point_out_mistakes", point_out_mistakes, (True, False))
        request = request_for(deal, game, grade, dict(settings), save)
        request = request._replace(welcomes=self._welcomes)
        controls = checked_names("controls", controls, CONTROLS)
        help = checked_names("help", help, KINDS_OF_HELP)
        stage, store = self._stage_with_store(height, save is not False)
        self._scene = TableScene(
            stage, TableGames(store, request, help), controls, point_out_mistakes
        )
        self._scene.on_move = self._on_move = CallbackDispatcher()
        self._scene.on_finish = self._on_finish = CallbackDispatcher()
        self._scene.on_loaded = self._grant_wishes
        self._save, self._meter = save, ChanceMeter(self._scene)
        self._wishes: dict[str, Any] = {}
        """What was set while the table was loading."""
        self._scene.open()
        self._start(stage, self._scene, **({} if layout is None else {"layout": layout}))

    @property
    def save(self) -> bool | str:
        return self._save

    def play(self, move: Move | str) -> None:
        """Play a move, as if by hand. An illegal one raises `IllegalMove` and changes nothing."""
        self._at_table(lambda: self._scene.play(move))

    def undo(self) -> None:
        self._at_table(self._scene.undo)

    def redo(self) -> None:
        self._at_table(self._scene.redo)

    def new_game(self, grade: Grade | None = None) -> None:
        """Give up the game under way, and deal another under the table's settings."""
        require_choice("grade", grade, (None, *GRADES))
        self._at_table(lambda: self._scene.switch(self._scene.games.new_game(grade)))

    def on_move(self, callback: Callable[[Move], object], remove: bool = False) -> None:
        """Call `callback(move)` after each move but those of a game that finishes by itself."""
        self._on_move.register_callback(callback, remove=remove)

    def on_finish(self, callback: Callable[[Game], object], remove: bool = False) -> None:
        """Call `callback(game)` when a game is first won, and when it is first stuck."""
        self._on_finish.register_callback(callback, remove=remove)

    def observe(self, *arguments: Any, **options: Any) -> None:
        super().observe(*arguments, **options)
        # ipywidgets observes traits of its own before there is a stage.
        if hasattr(self, "_stage") and self._stage.scenes:
            with self._stage.changing():
                pass  # The traits are brought up to date at its end, which starts on the chance.

    def close(self) -> None:
        if hasattr(self, "_meter"):
            self._meter.forget()
        super().close()

    def __repr__(self) -> str:
        if self._scene.loading:
            return "<Table: loading>"
        return f"<Table: {self.game.summary}>"

    def _at_table(self, change: Callable[[], None]) -> None:
        with self._stage.changing():
            self._require_open()
            if self._scene.loading:
                raise IllegalMove("The table is still loading: wait for its status to change.")
            change()
            self._stage.go_back(to=self._scene)

    def _require_open(self) -> None:
        if not self._stage.scenes:
            raise IllegalMove("This table is closed.")

    def _wish(self, name: str, value: Any) -> None:
        with self._stage.changing():
            self._require_open()
            change = self._change_for(name, value)
            if self._scene.loading:
                self._wishes.pop(name, None)
                self._wishes[name] = value
            elif change:
                self._scene.switch(change())

    def _change_for(self, name: str, value: Any) -> Callable[[], Pending[None]] | None:
        """None if the table is so already. A bad value raises here, before anything has changed."""
        games, game = self._scene.games, self._scene.game
        if name == "rules" and not isinstance(value, Rules):
            raise TypeError(f"rules must be Rules, such as Rules(draw=3), not {quoted(value)}.")
        if name in (*RULE_SETTINGS, "rules"):
            changes = asdict(value) if name == "rules" else {name: value}
            games.settings.changed(changes)
            if games.request.today:
                request_for("today", None, None, changes, False)
            if not game.deal and replace(game.rules, **changes) != game.rules:
                raise ValueError(f"This game starts from a position, and stays {game.rules}.")
            return lambda: games.change_rules(changes)
        if (
            not self._scene.loading
            and type(value) is type(now := getattr(self, name))
            and value == now
        ):
            return None
        if name == "grade":
            require_choice("grade", value, (None, *GRADES))
            return lambda: games.lay_graded(value)
        if value is None:
            wanted = "a deal number" if name == "deal" else "a Game"
            raise ValueError(f"Set {name} to {wanted}; new_game() deals at random.")
        deal, given = (value, None) if name == "deal" else (None, value)
        laid = request_for(deal, given, None, {}, False, usual=games.settings.rules).game
        if laid is None:
            return games.go_to_today
        if name == "deal" and (fresh := laid.deal) and not laid.move_count:
            return lambda: games.lay_deal(fresh, laid.rules)
        return lambda: games.lay(laid)

    def _grant_wishes(self) -> None:
        wishes, self._wishes = self._wishes, {}
        for name, value in wishes.items():
            self._wish(name, value)

    def _set_setting(self, name: str, value: object) -> None:
        with self._stage.changing():
            self._scene.games.override({name: value})
            self._stage.settings = self._scene.games.settings

    def _set_help(self, help: Iterable[str]) -> None:
        with self._stage.changing():
            self._require_open()
            kinds = tuple(checked_names("help", help, KINDS_OF_HELP))
            if not kinds == self.help == self._scene.games.help:
                self._scene.allow(kinds)

    def _set_controls(self, controls: Iterable[str]) -> None:
        with self._stage.changing():
            self._scene.controls = tuple(checked_names("controls", controls, CONTROLS))

    def _set_pointing_out(self, wanted: bool) -> None:
        require_choice("point_out_mistakes", wanted, (True, False))
        with self._stage.changing():
            self._scene.watcher.points_out_mistakes = wanted

    def _chance(self, at_once: bool) -> float | None:
        if self._scene.loading or not self._stage.scenes:
            return None
        return self._meter.work_out() if at_once else self._meter.so_far()

    def _heard(self, message: Message) -> None:
        self._scene.heard(message)

    def _update_traits(self) -> None:
        if not self._scene.loading:
            note = self._stage.scene.note
            is_advice = note and (note.tone == "help" or note.is_verdict)
            advice = note.text if note and is_advice else ""
            self.set_trait("advice", in_language(advice, self._stage.language))
            self.set_trait("score", self.game.score)
            self.set_trait("move_count", self.game.move_count)
            self.set_trait("status", self._scene.status)


def _number_of(game: Game) -> int | None:
    return game.deal.number if game.deal else None
