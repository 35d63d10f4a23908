"""The dashboard's Review tab: the visitor's latest game, or one pasted in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from html import escape

from ipywidgets import HTML, Button, Textarea, VBox, Widget

from ...english import capitalised
from ...klondike import Game
from ...storage import Entry
from ...widgets.table import Table

_INTRODUCTION = (
    "<h1>Review a game</h1><p>A review shows how your chances rose and fell, tells mistakes from "
    "bad luck, and lets you try each mistake again.</p>"
)
_PASTING = (
    "<h2>Any other game</h2>"
    "<p>A table gives its game as one line of text: choose Menu, then Copy or load a game. "
    "If you have a game under way on the same cards, the review counts as a peek in it.</p>"
)
_WORDS_FOR_STATUS = {
    "playing": "It is still under way. A review looks at every card, so it counts as a peek.",
    "stuck": "It is stuck, and ready for review.",
    "won": "It is ready for review.",
    "lost": "It was given up, and is ready for review.",
}
_NO_PEEKING = "Peeking is not allowed in it, so it can be reviewed only once it is won or stuck."


def notice(text: str) -> str:
    return f'<p class="site-notice" role="alert">{escape(text)}</p>'


class ReviewTab(VBox):  # type: ignore[misc]
    """A choice of game, and then its review.

    A review looks at every card, so it is a peek at any game under way on the same cards.
    """

    _table: Table
    """The way to the visitor's stored games."""

    def __init__(self, help: Sequence[str]) -> None:
        super().__init__()
        self._help = help
        self._latest: Entry | None = None
        self._review: Widget | None = None
        self._own_words, self._remark = HTML(), HTML()
        self._own_button = Button(description="Review my game")
        self._own_button.on_click(lambda _: self._review_own())
        self._record = Textarea(description="Game record", placeholder="porch1-…", rows=3)
        paste_button = Button(description="Review this record")
        paste_button.on_click(lambda _: self._review_pasted())
        own = VBox([self._own_words, self._own_button])
        pasted = VBox([HTML(_PASTING), self._record, self._remark, paste_button])
        for card in (own, pasted):
            card.add_class("site-card")
        self._form = VBox([HTML(_INTRODUCTION), own, pasted]).add_class("site-prose")

    def open_beside(self, table: Table) -> None:
        """Show the choice of game."""
        self._table = table
        self._offer(None, "Looking for it…")
        self._show(None)
        table._list_games(self._offer_latest)

    def _offer_latest(self, entries: list[Entry]) -> None:
        entry = next((entry for entry in entries if entry.record), None)
        if entry is None or (game := entry.game) is None:
            self._offer(None, "Play some moves, and your game will be here.")
            return
        allowed = entry.status in ("won", "stuck") or "peek" in self._help_for(entry)
        words = _WORDS_FOR_STATUS[entry.status] if allowed else _NO_PEEKING
        self._offer(entry if allowed else None, f"{capitalised(game.summary)}. {words}")

    def _offer(self, entry: Entry | None, words: str) -> None:
        self._latest = entry
        self._own_words.value = f"<h2>Your latest game</h2><p>{escape(words)}</p>"
        self._own_button.disabled = entry is None

    def _review_own(self) -> None:
        # The second half of a double click finds a review already there.
        if (entry := self._latest) and not self._review:
            if entry.status == "playing":
                self._table._count_peek(entry)
            self._show(entry.game, entry)

    def _review_pasted(self) -> None:
        from ...formats import read_paste

        try:
            game = read_paste(self._record.value)
        except ValueError as error:
            self._remark.value = notice(str(error))
            return
        if game.moves:
            self._table._find_unfinished(game, partial(self._review_if_allowed, game))
        else:
            self._remark.value = notice("That game has no moves to review.")

    def _review_if_allowed(self, game: Game, unfinished: Entry | None) -> None:
        if self._review:
            return
        table = self._table
        # A game is not among the stored ones until its first move.
        if unfinished or (table.status == "playing" and game.deal and game.deal == table.game.deal):
            if "peek" not in self._help_for(unfinished):
                self._remark.value = notice(f"You have a game on those cards. {_NO_PEEKING}")
                return
            table._count_peek(unfinished)
        self._record.value = ""
        self._show(game, unfinished)

    def _help_for(self, entry: Entry | None) -> list[str]:
        return [kind for kind in self._help if entry is None or entry.allows(kind)]

    def _show(self, game: Game | None, entry: Entry | None = None) -> None:
        old, self._review = self._review, None
        if game:
            from .review_widget import ReviewWidget

            leave = partial(self.open_beside, self._table)
            self._review = ReviewWidget(game, self._help_for(entry), leave)
        self._remark.value = ""
        self.children = [self._review or self._form]
        if old:
            old.close()
