"""The dashboard's Review tab: the visitor's latest game, or one pasted in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import escape

from ipywidgets import HTML, Button, Textarea, VBox, Widget

from ..klondike import Game

_INTRODUCTION = (
    "<h1>Review a game</h1><p>A review shows how your chances rose and fell, tells mistakes from "
    "bad luck, and lets you try each mistake again.</p>"
)
_PASTING = (
    "<h2>Any other game</h2>"
    "<p>A table gives its game as one line of text: choose Menu, then Copy or load a game.</p>"
)


def notice(text: str) -> str:
    return f'<p class="site-notice" role="alert">{escape(text)}</p>'


class ReviewDesk(VBox):  # type: ignore[misc]
    """A choice of game, and then its review."""

    def __init__(self, help: Sequence[str], count_peek: Callable[[], None]) -> None:
        super().__init__()
        self._help = help
        self._count_peek = count_peek
        self._game: Game | None = None
        self._under_way = False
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

    def offer(self, game: Game | None, under_way: bool) -> None:
        """Go back to the choice, with this as the visitor's own game."""
        allowed = not under_way or "peek" in self._help
        if game is None:
            words = "Play some moves, and your game will be here."
        elif not under_way:
            words = "It is over, and ready for review."
        elif allowed:
            words = "It is still under way. A review looks at every card, so it counts as a peek."
        else:
            words = "This link allows no peeking, so the review must wait until the game is over."
        self._game, self._under_way = game if allowed else None, under_way
        self._own_words.value = f"<h2>Your latest game</h2><p>{words}</p>"
        self._own_button.disabled = self._game is None
        self._show(None)

    def _review_own(self) -> None:
        if game := self._game:
            if self._under_way:
                self._count_peek()
            self._show(game.copy())

    def _review_pasted(self) -> None:
        from ..formats import read_paste

        try:
            game = read_paste(self._record.value)
        except ValueError as error:
            self._remark.value = notice(str(error))
            return
        if game.moves:
            self._record.value = ""
            self._show(game)
        else:
            self._remark.value = notice("That game has no moves to review.")

    def _leave(self) -> None:
        self._show(None)

    def _show(self, game: Game | None) -> None:
        old, self._review = self._review, None
        if game:
            from .desk_review import DeskReview

            self._review = DeskReview(game, self._help, leave=self._leave)
        self._remark.value = ""
        self.children = [self._review or self._form]
        if old:
            old.close()
