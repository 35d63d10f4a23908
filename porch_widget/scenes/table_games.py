"""A player's games at one table: the settings in force, the game under way, and its slot."""

from __future__ import annotations

import datetime
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from ..dealer import any_deal, daily_deal, winnable_deal
from ..dealer.grades import graded_deal
from ..klondike import Deal, Game, Rules
from ..storage import SavedGame, Settings, Store, rules_slot

RULE_SETTINGS = frozenset(asdict(Rules()))
_MAIN, _TODAY = "main", "today"


@dataclass(frozen=True)
class Request:
    """What a table was asked for, already checked."""

    overrides: Mapping[str, object] = field(default_factory=dict)
    """Settings given as arguments. They hold at this table, and are never saved."""
    game: Game | None = None
    today: bool = False
    grade: str | None = None
    slot: str | None = None


class TableGames:
    """Decides which game is on a table, and keeps the store in step with it."""

    def __init__(self, store: Store, request: Request) -> None:
        self.store = store
        self.date = datetime.date.today()
        self.settings = Settings().changed(request.overrides)
        self.current = SavedGame(request.game or Game(any_deal(), self.settings.rules))
        self.previous: Game | None = None
        """The last game that was given up or won here."""
        self._request = request
        self._overrides = dict(request.overrides)
        self._left_for_today: SavedGame | None = None

    @property
    def needs_store(self) -> bool:
        """Whether what the table opens with depends on what is stored."""
        return self._request.game is None or self._request.slot is not None

    @property
    def has_game_waiting(self) -> bool:
        """Whether a game was left for today's deal, and can be gone back to."""
        return self._left_for_today is not None

    def load_settings(self) -> None:
        self.settings = self.store.load_settings().changed(self._overrides)

    def change_settings(self, changes: Mapping[str, object]) -> None:
        """Take the player's own choices, and save those alone."""
        self.settings = self.settings.changed(changes)
        self._overrides.update(changes)
        self.store.save_settings(self.store.load_settings().changed(changes))

    def open(self) -> None:
        """Take up the saved game, or else begin the one that was asked for."""
        request = self._request
        if request.today:
            self._take_up_today()
            return
        slot = self._slot(self.settings.rules)
        saved = self.store.load(slot) if slot else None
        if saved and self._suits_request(saved):
            self.current = saved
            return
        if saved:
            self.store.abandon(saved)
        self.current = SavedGame(request.game) if request.game else self._dealt(request.grade)
        self.save()

    def new_game(self, grade: str | None = None) -> None:
        self._replace(self._dealt(grade))

    def new_game_on(self, deal: Deal) -> None:
        self._replace(SavedGame(Game(deal, self.settings.rules)))

    def take_up(self, game: Game) -> None:
        """Play on from a loaded game. If it was already under way it counts in no statistics."""
        self._replace(SavedGame(game, win_counted=game.move_count > 0))

    def same_deal_again(self) -> None:
        old = self.current
        start = old.game
        game = Game(start.deal, start.rules) if start.deal else Game.from_position(start.start)
        self._replace(SavedGame(game, daily=old.daily, winnable=old.winnable, grade=old.grade))

    def go_to_today(self) -> None:
        """Put today's deal on the table. The game under way stays in its slot, and waits."""
        left = self.current
        self._take_up_today()
        if not left.daily and not left.game.won:
            self._left_for_today = left

    def leave_today(self) -> None:
        if self._left_for_today:
            self.current, self._left_for_today = self._left_for_today, None

    def today_is_under_way(self) -> bool:
        saved = self.store.load(_TODAY)
        return bool(saved and saved.daily == self.date and saved.game.moves and not saved.game.won)

    def save(self) -> None:
        if slot := self._slot_of(self.current):
            self.store.save(slot, self.current)

    def save_in_passing(self) -> None:
        """Save time or help, unless another table has moved since: the last to move is kept."""
        slot = self._slot_of(self.current)
        saved = self.store.load(slot) if slot else None
        if saved and saved.id == self.current.id and saved.game.moves == self.current.game.moves:
            self.save()

    def _suits_request(self, saved: SavedGame) -> bool:
        request = self._request
        if request.game:
            return saved.game.start == request.game.start and not request.game.moves
        asked_rules = {key: value for key, value in self._overrides.items() if key in RULE_SETTINGS}
        return (
            not saved.game.won
            and request.grade in (None, saved.grade)
            and asked_rules.items() <= asdict(saved.game.rules).items()
        )

    def _slot(self, rules: Rules) -> str | None:
        request = self._request
        if request.slot or request.game:
            return request.slot
        if request.grade:
            return f"{rules_slot(rules)}-{request.grade}"
        return rules_slot(rules) if RULE_SETTINGS & request.overrides.keys() else _MAIN

    def _slot_of(self, saved: SavedGame) -> str | None:
        if saved.daily:
            return self._today_slot()
        return self._slot(saved.game.rules)

    def _today_slot(self) -> str:
        return (self._request.today and self._request.slot) or _TODAY

    def _take_up_today(self) -> None:
        saved = self.store.load(self._today_slot())
        if saved and saved.daily == self.date:
            self.current = saved
            return
        self.current = SavedGame(Game(daily_deal(self.date)), daily=self.date, winnable=True)
        if saved:
            self.store.abandon(saved)
        self.save()

    def _dealt(self, grade: str | None) -> SavedGame:
        rules = self.settings.rules
        if grade:
            return SavedGame(Game(graded_deal(grade, rules), rules), winnable=True, grade=grade)
        winnable = self.settings.winnable
        deal = winnable_deal(rules) if winnable else any_deal()
        return SavedGame(Game(deal, rules), winnable=winnable)

    def _replace(self, new: SavedGame) -> None:
        old, slot = self.current, self._slot_of(new)
        # Today's deal is not given up by turning to another game: it keeps its progress.
        if self._slot_of(old) and (new.daily or not old.daily):
            self.store.abandon(old)
        if slot and slot != self._slot_of(old) and (displaced := self.store.load(slot)):
            self.store.abandon(displaced)
        if not new.daily:
            self._left_for_today = None
        if old.game.move_count:
            self.previous = old.game
        self.current = new
        self.save()
