"""What the table offers its player: the buttons, the menu, and the greeting at each new game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..protocol import Action, Menu
from ..storage import SavedGame
from ..storage.coroutines import start
from ..storage.settings import CHOICES
from ..text import facts, tr, tr_in
from ..text.catalogue import language_names
from .ending import Ending, help_in, result_of
from .play import PlayScene
from .snapshot import Note, action
from .table_games import TableGames
from .welcome import Welcome


@dataclass
class Offers:
    table: PlayScene
    games: TableGames
    ending: Ending
    welcome: Welcome

    def buttons(self, controls: Sequence[str]) -> list[Action]:
        buttons = {
            "undo": action(tr("Undo"), "undo", dim=not self.table.game.move_count),
            "redo": action(tr("Redo"), "redo", dim=not self.table.game.can_redo),
            "again": action(tr_in("button", "Again"), "again"),
            "new": action(tr_in("button", "New"), "new"),
            "today": action(tr("Today"), "today"),
            "games": action(tr("My games"), "dialog", name="games"),
            "progress": action(tr("My progress"), "dialog", name="progress"),
            "statistics": action(tr("Statistics"), "dialog", name="statistics"),
            "menu": action(tr("Menu"), "dialog", name="menu"),
            **self.table.helper.buttons(),
        }
        return [buttons[name] for name in controls if name in buttons]

    def menu(self, analysing: tuple[int, int] | None, host_page: str | None) -> Menu:
        games = self.games
        actions = [action(tr("Same deal again"), "again"), action(tr("Today's deal"), "today")]
        if games.waiting:
            actions.append(action(tr("Back to my game"), "back-to-waiting"))
        actions += _way_back_to(games.previous)
        actions += [
            action(tr("Redo"), "redo", dim=not self.table.game.can_redo),
            *self.table.helper.offers(),
        ]
        actions += [action(tr("Study this game"), "study"), *self.welcome.offers()]
        if self.may_review(games.current):
            actions.append(action(tr("Review this game"), "review"))
        elif self.may_review(games.previous):
            actions.append(action(tr("Review last game"), "review-last"))
        coming, remark = games.settings.rules, ""
        if coming != self.table.game.rules:
            # Translators: both places hold rules, such as "Draw 3, Vegas scoring".
            remark = tr(
                "From the next deal: {coming}. This game stays {rules}.",
                coming=coming.words,
                rules=self.table.game.rules.words,
            )
        return {
            "settings": {name: getattr(games.settings, name) for name in CHOICES},
            "languages": language_names(),
            "actions": actions,
            "remark": remark,
            "analysing": analysing,
            "hostPage": host_page,
        }

    def greet(self, left: SavedGame | None = None) -> None:
        if self.table.status != "playing":
            return
        offers = _way_back_to(left)
        if self.may_review(left):
            offers.append(action(tr("Review last game"), "review-last"))
        self.table.note = note = Note(self.introduction(), actions=offers)
        self.welcome.speak()

        def offer_today(under_way: bool) -> None:
            if under_way and self.table.note is note:
                self.table.note = replace(
                    note, actions=[action(tr("Resume today's deal"), "today")]
                )

        if not (offers or self.games.current.daily or self.games.is_set_work):
            start(self.games.today_is_under_way(), offer_today)

    def introduction(self) -> str:
        if self.table.game.won:
            return tr("This game is won.")
        if self.table.game.move_count and not self.games.current.counted:
            return tr("This game was loaded part-way, so it does not count in your statistics.")
        if self.table.game.move_count:
            return tr("Your game is just as you left it.")
        if rival := self.ending.rival:
            result = facts(result_of(rival), help_in(rival))
            # Translators: the result is such as "won in 97 moves, with no help".
            return tr("Your friend's result: {result}. Can you do better?", result=result)
        if self.table.game.selection:
            return tr(
                "This deal can be won, though the way may hinge on cards that you cannot see."
            )
        if self.games.is_set_work:
            return tr("Your game on this deal is saved as you play.")
        return tr("Not every deal can be won, and this one has not been checked.")

    def may_review(self, saved: SavedGame | None) -> bool:
        """A review looks at every card, so before the end it is a peek."""
        if saved is None or not saved.game.move_count:
            return False
        over = saved.game.won or (saved.game is self.table.game and self.table.status == "stuck")
        may_peek = saved.kept is None or saved.kept.allows("peek")
        return over or (may_peek and "peek" in self.games.help)


def _way_back_to(left: SavedGame | None) -> list[Action]:
    return [action(tr("Back to last game"), "back-to-last")] if left and not left.game.won else []
