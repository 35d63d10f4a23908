"""A player's games at one table: the settings in force, the game showing, and its slot."""

from __future__ import annotations

import datetime
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import NamedTuple
from weakref import WeakValueDictionary

from ..dealer import any_deal, daily_deal, winnable_deal
from ..dealer.grades import graded_deal
from ..klondike import Deal, Game, Rules
from ..storage import Entry, Reference, SavedGame, Settings, Store, rules_slot
from ..storage.coroutines import start
from ..storage.slots import MAIN, TODAY, Pointer, day_key, open_study_key, slot_key
from ..text import tr
from .help import KINDS_OF_HELP

RULE_SETTINGS = frozenset(asdict(Rules()))
FIRST_DEAL = 5259
"""A stranger's. The hint wins it in few moves, and soon comes to each of the rules."""
_MOST_SET_ASIDE = 20

_tries_by_game: WeakValueDictionary[int, SavedGame] = WeakValueDictionary()
"""Tables that are given the same `Game` all follow its moves, and must save them as one line."""


class Request(NamedTuple):
    """What a table was asked for, already checked."""

    overrides: Mapping[str, object]
    """Settings given as arguments. They hold at this table, and are never saved."""
    game: Game | None = None
    today: bool = False
    grade: str | None = None
    slot: str | None = None
    lasting: bool = True
    """Whether the store outlives the table."""
    welcomes: bool = False


class TableGames:
    """Decides which game is on a table, and keeps the store in step with it.

    Only a new game or another try gives up the game that is showing. Any other change leaves it
    under way.
    """

    def __init__(self, store: Store, request: Request, help: Iterable[str]) -> None:
        self.store = store
        self.request = request
        self.help = tuple(help)
        is_limited = request.slot and set(self.help) != set(KINDS_OF_HELP)
        self._limit_on_help = " ".join(self.help) if is_limited else None
        """Saved with each game, so that no other table gives it more help."""
        self.date = datetime.date.today()
        self.settings = Settings().changed(request.overrides)
        self.current = SavedGame(request.game or Game(any_deal(), self.settings.rules))
        self.previous: SavedGame | None = None
        """The last game that was given up or won here."""
        self.waiting: SavedGame | None = None
        """A game that was left under way for another, and can be gone back to."""
        self.left_open: object = None
        """What `leave_open` last noted in this browser tab."""
        self._overrides = dict(request.overrides)
        self._set_aside: deque[SavedGame] = deque(maxlen=_MOST_SET_ASIDE)
        """Games that a program took off the table, the latest first. They may be in no store."""
        self._slot: str | None = None
        self._own_days: dict[str, Reference] = {}
        """By a day's key, the line that this table or browser tab last had. Another may differ."""
        self._has_played = False
        """Until it has, this table is only looking at its game, and the time is not saved."""

    @property
    def needs_store(self) -> bool:
        """Whether what the table opens with depends on what is stored."""
        return self.request.game is None or self.request.slot is not None

    @property
    def is_saved(self) -> bool:
        return self.request.lasting and self.current.kept is not None

    @property
    def is_set_work(self) -> bool:
        """Whether the table is saving the very deal that it was given, as a lesson's does."""
        given = self.request.game
        return bool(given and self.is_saved and given.start == self.current.game.start)

    @property
    def help_allowed(self) -> tuple[str, ...]:
        """A game that was set with less help keeps that limit at any table."""
        kept = self.current.kept
        return tuple(kind for kind in self.help if kept is None or kept.allows(kind))

    def help_for(self, entry: Entry) -> list[str]:
        return [kind for kind in self.help if entry.allows(kind)]

    def may_review(self, entry: Entry) -> bool:
        """A review looks at every card, so before the end it is a peek."""
        return entry.status in ("won", "stuck") or "peek" in self.help_for(entry)

    def is_showing(self, entry: Entry) -> bool:
        return _holds(self.current, entry)

    def leave_open(self, study: str | None) -> None:
        """Note which study lies over the table, for this browser tab's next load."""
        if self._slot and self.store.backend.in_browser:
            self.store.backend.write({open_study_key(self._slot): study})

    def change_settings(self, changes: Mapping[str, object]) -> None:
        """Take the player's own choices, and save those alone."""
        self.override(changes)
        self.store.save_settings(changes)

    def override(self, changes: Mapping[str, object]) -> None:
        """Change settings at this table only."""
        self.settings = self.settings.changed(changes)
        self._overrides.update(changes)

    def allow(self, help: Iterable[str]) -> None:
        """For this table only. A limit that its slot's game was set with no longer holds."""
        self.help, self._limit_on_help = tuple(help), None
        if self.request.slot:
            self._limit(self.current)

    async def open(self) -> None:
        """Take up the settings, and the game that was showing or else the one asked for."""
        opening = await self.store.open()
        self.settings = opening.settings.changed(self._overrides)
        self._own_days = opening.own_days
        self._slot = self._choose_slot()
        if self._slot:
            self.left_open = opening.open_study(self._slot)
            await self._open_slot(opening.pointers(self._slot))
            self.store.backend.try_writing()

    async def catch_up(self) -> None:
        """After an import: take up its settings, and whatever it has made of the game showing."""
        self.settings = (await self.store.settings()).changed(self._overrides)
        current = self.current
        if current.daily == self.date and not current.begun:
            stored = await self._stored_today()
        else:
            stored = None if current.begun else await self._under_way_in_slot()
            if not stored and current.kept:
                stored = await self.store.load_one(current.kept.reference)
        line = stored.kept if stored else None
        if self.current is not current or stored is None or line is None:
            return
        if current.kept and line.key == current.kept.key:
            current.learn_from(line)
            current.kept = line
            self._save()
        elif line.status == "lost":  # To show it would take back what was given up elsewhere.
            self.previous = stored
            self._show(self._in_place_of(current))
        else:
            self._turn_to(stored)

    async def new_game(self, grade: str | None = None) -> None:
        self._give_up_for(self._dealt(grade))

    async def new_game_on(self, deal: Deal) -> None:
        self._give_up_for(self._begun(Game(deal, self.settings.rules)))

    async def same_deal_again(self) -> None:
        old = self.current
        first = old.game
        new = self._begun(
            Game(first.deal, first.rules) if first.deal else Game.from_position(first.start)
        )
        new.daily = old.daily
        self._give_up_for(new)

    async def take_up(self, game: Game, may_count: bool = True) -> None:
        """Play on from a loaded game. If it is under way, it counts only if it is one's own."""
        new = self._begun(game)
        new.counted = may_count and not game.move_count
        own = await self.store.own_try(game) if game.move_count else None
        self._turn_to(own or new)

    async def lay(self, game: Game) -> None:
        """For a program, which gives up no game: play on this very object."""
        known = (*self._set_aside, self.waiting, self.previous, _tries_by_game.get(id(game)))
        new = next((one for one in known if one and one.game is game), None)
        if new is None:
            _tries_by_game[id(game)] = new = self._begun(game)
            new.counted = not game.move_count
        self._set_aside_for(new)

    async def lay_graded(self, grade: str | None) -> None:
        self._set_aside_for(self._dealt(grade))

    async def change_rules(self, changes: Mapping[str, object]) -> None:
        """Go back to a game that was left under the new rules, or else deal one."""
        old = self.current
        self.override({**asdict(old.game.rules), **changes})
        rules = self.settings.rules
        if rules == old.game.rules:
            return
        # A deal that was picked for one set of rules may be hopeless under another.
        deal = None if old.game.selection else old.game.deal
        left = await self._left_under_way(rules, deal)
        self._set_aside_for(
            left or (self._begun(Game(deal, rules)) if deal else self._dealt(old.grade))
        )

    async def lay_deal(self, deal: Deal, rules: Rules) -> None:
        """Go back to a game that was left on it, or else begin one."""
        left = await self._left_under_way(rules, deal)
        self._set_aside_for(left or self._begun(Game(deal, rules)))

    async def _left_under_way(self, rules: Rules, deal: Deal | None) -> SavedGame | None:
        def fits(game: Game) -> bool:
            return game.rules == rules and deal in (None, game.deal) and not game.won

        left = (one for one in (*self._set_aside, self.waiting) if one and fits(one.game))
        # A browser answers later, and the program's next line must find the new game there.
        may_look = deal and self._slot and not self.store.backend.in_browser
        if (found := next(left, None)) or not (deal and may_look):
            return found
        for entry in await self.store.history(0):
            if entry.deal == deal.number and entry.id != self.current.id and entry.counted:
                saved = await self.store.load_one(entry.reference)
                if saved and fits(saved.game):
                    return saved
        return None

    async def go_to_today(self) -> None:
        await self.go_to_day(self.date)

    async def go_to_day(self, day: datetime.date) -> None:
        """Today, or one that was missed."""
        self._turn_to(await self._stored_on(day) or SavedGame(Game(daily_deal(day)), daily=day))

    async def go_back(self, left: SavedGame | None) -> None:
        """Take up a game that was left at this table, as it now stands."""
        if left:
            stored = await self.store.load_one(left.kept.reference) if left.kept else None
            self._turn_to(stored or left)

    async def resume(self, reference: Reference) -> None:
        saved = await self.store.load_one(reference)
        if saved is None:
            raise ValueError(tr("That game is no longer there."))
        self._turn_to(saved)

    async def forget(self, entry: Entry) -> None:
        """Let go of a game that has been deleted."""
        if _holds(self.previous, entry):
            self.previous = None
        if _holds(self.waiting, entry):
            self.waiting = None
        self._stop_keeping(entry.id)
        if _holds(self.current, entry):
            self._show(self._in_place_of(self.current))

    async def today_is_under_way(self) -> bool:
        saved = await self._stored_today()
        return bool(saved and saved.game.moves and not saved.game.won)

    def save_move(self) -> None:
        self._has_played = True
        self._save()

    def save_help(self) -> None:
        start(self.store.save_in_passing(self.current))

    def save_time(self) -> None:
        kept = self.current.kept
        if self._has_played and kept and self.current.seconds - kept.seconds >= 1:
            start(self.store.save_in_passing(self.current))

    def _choose_slot(self) -> str | None:
        request, by_rules = self.request, rules_slot(self.settings.rules)
        if request.slot or request.game:
            return request.slot
        if request.today:
            return TODAY
        if request.grade:
            return f"{by_rules}-{request.grade}"
        return by_rules if RULE_SETTINGS & request.overrides.keys() else MAIN

    async def _open_slot(self, pointers: list[Pointer]) -> None:
        request = self.request
        waiting = [pointer.waiting for pointer in pointers if pointer.waiting]
        found = await self.store.load([*(pointer.shown for pointer in pointers), *waiting])
        found = [saved for saved in found if saved.kept and saved.kept.status != "lost"]
        if request.today:
            chosen = await self._stored_today()
        else:
            chosen = next(filter(self._suits_request, found), None)
        others = [saved for saved in found if not chosen or saved.id != chosen.id]
        if chosen and not request.today:  # The rest are showing in other tabs.
            others = [saved for saved in others if saved.id in {one.id for one in waiting}]
        self.waiting = next((saved for saved in others if saved.begun and _may_wait(saved)), None)
        if chosen and request.game:
            self._play_on_given(request.game, chosen)
        elif chosen:
            self.current = chosen
        else:
            for saved in others:
                self.store.forget_if_unplayed(saved)
            is_stranger = request.welcomes and not (pointers or self.settings.welcomed)
            is_usual = self.settings.rules == Rules()
            self._show(self._begun(first_game()) if is_stranger and is_usual else self._asked_for())
        if self.current.game is request.game:
            _tries_by_game[id(request.game)] = self.current

    def _suits_request(self, saved: SavedGame) -> bool:
        if given := self.request.game:
            in_common = zip(given.moves, saved.game.moves, strict=False)
            return saved.game.start == given.start and all(a == b for a, b in in_common)
        asked_rules = {key: value for key, value in self._overrides.items() if key in RULE_SETTINGS}
        return (
            self.request.grade in (None, saved.grade)
            and asked_rules.items() <= asdict(saved.game.rules).items()
        )

    def _play_on_given(self, given: Game, saved: SavedGame) -> None:
        """Show the given game itself, unless the saved one has got further."""
        shared, ahead = _tries_by_game.get(id(given)), given.move_count - saved.game.move_count
        if shared and shared.kept == saved.kept:
            saved = shared
        elif ahead > 0 or given.record == saved.game.record:
            saved.game = given
        self._limit(saved)
        self.current = saved
        if ahead > 0:
            self._save()

    def _asked_for(self) -> SavedGame:
        request = self.request
        if request.today:
            return self._new_today()
        if request.game is None:
            return self._dealt(request.grade)
        saved = self._begun(request.game)
        saved.counted = not request.game.won
        return saved

    def _begun(self, game: Game) -> SavedGame:
        return SavedGame(game, help=self._limit_on_help)

    def _limit(self, saved: SavedGame) -> None:
        saved.help = self._limit_on_help
        saved.kept = saved.kept and saved.kept._replace(help=saved.help)

    def _dealt(self, grade: str | None) -> SavedGame:
        rules = self.settings.rules
        if grade:
            deal = graded_deal(grade, rules)
        else:
            deal = winnable_deal(rules) if self.settings.winnable else any_deal()
        return self._begun(Game(deal, rules))

    def _in_place_of(self, gone: SavedGame) -> SavedGame:
        return self._new_today() if gone.daily == self.date else self._dealt(self.request.grade)

    def _new_today(self) -> SavedGame:
        return SavedGame(Game(daily_deal(self.date)), daily=self.date)

    async def _stored_today(self) -> SavedGame | None:
        return await self._stored_on(self.date)

    async def _stored_on(self, day: datetime.date) -> SavedGame | None:
        """This table's own line of it, or else the latest anywhere. One with a move comes first."""
        key = self._day_key(day)
        own = await self.store.load([self._own_days[key]] if key in self._own_days else [])
        found = [*own, await self.store.load_pointed_at(key)]
        open_tries = [one for one in found if one and one.kept and one.kept.status != "lost"]
        return min(open_tries, key=lambda saved: not saved.begun, default=None)

    async def _under_way_in_slot(self) -> SavedGame | None:
        found = await self.store.load_pointed_at(slot_key(self._slot)) if self._slot else None
        is_open = found and found.begun and found.kept and not found.kept.finished
        return found if found and is_open and self._suits_request(found) else None

    def _day_key(self, day: datetime.date) -> str:
        return day_key(day, (self.request.today and self.request.slot) or TODAY)

    def _give_up_for(self, new: SavedGame) -> None:
        old = self.current
        # A day's deal is not given up by turning to another game: it keeps its progress.
        if new.daily or not old.daily or not old.begun:
            start(self.store.give_up(old))
        if old.game.move_count:
            self.previous = old
        self._show(new)

    def _turn_to(self, new: SavedGame) -> None:
        old, dropped = self.current, None
        if self.previous and self.previous.id == new.id:
            self.previous = None
        if self.waiting and self.waiting.id == new.id:
            self.waiting = None
        if old.id != new.id:
            # A deal with no move waits only for today's, and never in the place of a real game.
            if _may_wait(old) and (old.begun or (new.daily and not self.waiting)):
                dropped, self.waiting = self.waiting, old
            else:
                dropped = old
        if dropped:
            self.store.forget_if_unplayed(dropped)
        self._show(new)

    def _set_aside_for(self, new: SavedGame) -> None:
        self._set_aside.appendleft(self.current)
        self.override(asdict(new.game.rules))
        self._turn_to(new)

    def _stop_keeping(self, id: str) -> None:
        self._set_aside = deque((one for one in self._set_aside if one.id != id), _MOST_SET_ASIDE)

    def _show(self, new: SavedGame) -> None:
        self._stop_keeping(new.id)
        self.current, self._has_played = new, False
        self._save()

    def _save(self) -> None:
        saved, pointers = self.current, dict[str, Reference | None]()
        if self._slot:
            waiting = self.waiting.kept if self.waiting else None
            pointers[slot_key(self._slot)] = waiting.reference if waiting else None
        if saved.daily:
            pointers[self._day_key(saved.daily)] = None
        # A table with no slot saves only what belongs to a try that is in the store.
        if pointers or saved.kept or saved.branched:
            self.store.save(saved, pointers)
        if saved.daily and saved.kept:
            self._own_days[self._day_key(saved.daily)] = saved.kept.reference


def first_game() -> Game:
    return Game(Deal.numbered(FIRST_DEAL).selected("gentle", Rules()))


def _may_wait(saved: SavedGame) -> bool:
    return not saved.daily and not saved.game.won


def _holds(saved: SavedGame | None, entry: Entry) -> bool:
    return bool(saved and saved.kept and saved.kept.key == entry.key)
