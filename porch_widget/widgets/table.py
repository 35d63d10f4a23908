"""`Table`: the widget on which Klondike is played."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any, Unpack

import traitlets
from ipywidgets import CallbackDispatcher

from ..dealer.grades import GRADES, Grade
from ..klondike import Deal, Game, IllegalMove, Move, Rules
from ..klondike.record_reader import MOST_CHARACTERS, has_record, read_record
from ..klondike.rules import require_choice
from ..scenes.help import KINDS_OF_HELP, checked_names
from ..scenes.messages import Message
from ..scenes.table import CONTROLS, TableScene
from ..scenes.table_games import RULE_SETTINGS, Request, TableGames
from ..storage import Settings, check_slot
from ..storage.settings import CHOICES, Choices
from .base import SceneWidget


class Table(SceneWidget):
    """A game of Klondike, played by drag, tap and keys, or from Python.

    `Table()` takes up the game that was last showing, or deals one that can be won. Given a draw,
    passes, scoring or grade, it keeps a game apart for those. A given deal or game is saved only if
    `save` is a name, and any rules left out come from `Rules()`.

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
            `finish`, "uncovered" or "stock-empty"; `deck`, "classic" or "distinct"; `back`,
            "porch", "lattice", "waves" or "stars"; `felt`, "green", "blue", "red" or "slate".

    Attributes:
        game: The `Game` on the table, which follows any move made on it.
        play(move), undo(), redo(), new_game(grade): As if by hand.
        move_count, score, status: Read-only traits. `status` is "playing", "stuck", "won", or
            "loading" until a browser has handed over its saves.
        deal: A trait: the deal's number, or None. Setting it starts that deal.
        on_move(callback), on_finish(callback): Call it with each move; or with the game, when that
            is first won or first stuck.
        close(): Ends its searches and closes its store.
    """

    move_count = traitlets.Int(0, read_only=True).tag(sync=True)
    score = traitlets.Int(None, allow_none=True, read_only=True).tag(sync=True)
    status = traitlets.Enum(["loading", "playing", "stuck", "won"], "loading", read_only=True).tag(
        sync=True
    )
    deal = traitlets.Int(None, allow_none=True).tag(sync=True)
    """The deal's number, if it has one. Setting it starts that deal."""

    def __init__(
        self,
        *,
        deal: int | str | bytes | Path | Deal | None = None,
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
        request = _request(deal, game, grade, dict(settings), save)
        controls = checked_names("controls", controls, CONTROLS)
        help = checked_names("help", help, KINDS_OF_HELP)
        stage, store = self._stage_with_store(height, save is not False)
        self._scene = TableScene(
            stage, TableGames(store, request, help), controls, point_out_mistakes
        )
        self._scene.on_move = self._on_move = CallbackDispatcher()
        self._scene.on_finish = self._on_finish = CallbackDispatcher()
        self._scene.open()
        self._start(stage, self._scene, **({} if layout is None else {"layout": layout}))

    @property
    def game(self) -> Game:
        """The game on the table."""
        return self._scene.game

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

    def __repr__(self) -> str:
        if self._scene.loading:
            return "<Table: loading>"
        return f"<Table: {self.game.summary}>"

    def _at_table(self, change: Callable[[], None]) -> None:
        with self._stage.changing():
            if not self._stage.scenes:
                raise IllegalMove("This table is closed.")
            if self._scene.loading:
                raise IllegalMove("The table is still loading: wait for its status to change.")
            change()
            self._stage.go_back(to=self._scene)

    @traitlets.validate("deal")
    def _check_deal(self, proposal: dict[str, Any]) -> int | None:
        number: int | None = proposal["value"]
        if number != self._deal_number():
            deal, scene = Deal.numbered(proposal["value"]), self._scene
            self._at_table(lambda: scene.switch(scene.games.new_game_on(deal)))
        return number

    @traitlets.observe("deal")
    def _refuse_no_deal(self, change: dict[str, Any]) -> None:
        # traitlets lets None past a validator.
        if change["new"] is None and (number := self._deal_number()):
            self.deal = number
            raise ValueError("Set deal to a deal number; new_game() deals at random.")

    def _deal_number(self) -> int | None:
        deal = self.game.deal
        return deal.number if deal and not self._scene.loading else None

    def _heard(self, message: Message) -> None:
        self._scene.heard(message)

    def _update_traits(self) -> None:
        if not self._scene.loading:
            self._update_trait("deal", self._deal_number())
            self._update_trait("score", self.game.score)
            self._update_trait("move_count", self.game.move_count)
            self._update_trait("status", self._scene.status)

    def _update_trait(self, name: str, value: object) -> None:
        # traitlets runs its validators even for the value that a trait has already.
        if getattr(self, name) != value:
            self.set_trait(name, value)


def _request(
    deal: int | str | bytes | Path | Deal | None,
    game: Game | None,
    grade: str | None,
    overrides: dict[str, Any],
    save: bool | str,
) -> Request:
    """Check the arguments that choose a table's game against each other."""
    require_choice("grade", grade, (None, *GRADES))
    if sum(choice is not None for choice in (deal, game, grade)) > 1:
        raise ValueError("Give a table only one of deal, game and grade.")
    if game is not None and not isinstance(game, Game):
        raise TypeError("game must be a Game; read_game(text) makes one from a record.")
    slot = None
    if not isinstance(save, bool):
        check_slot(save)
        slot = save
    rules = Settings().changed(overrides).rules
    today = isinstance(deal, str) and deal.strip().lower() == "today"
    if today and rules != Rules():
        raise ValueError(f"Today's deal is Draw 1 with unlimited passes and no score, not {rules}.")
    if isinstance(deal, bytes | Path):
        from ..formats.text import whole_text

        deal = whole_text(deal, MOST_CHARACTERS)
    if isinstance(deal, str) and has_record(deal):
        game = read_record(deal)
    elif deal is not None and not today:
        from ..formats import read_deal

        game = Game(read_deal(deal), rules)
    if game is not None:
        own = asdict(game.rules)
        if any(overrides[name] != own[name] for name in RULE_SETTINGS & overrides.keys()):
            raise ValueError(f"That game has its own rules, {game.rules}; they cannot be changed.")
        overrides = {**overrides, **own}
    return Request(overrides, game, today, grade, slot, save is not False)
