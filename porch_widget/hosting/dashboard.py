"""The dashboard as one visitor's kernel holds it. The page around it is pages/frame.html."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import ipywidgets
import traitlets

from ..dealer import daily_deal
from ..klondike import Game, Unreadable
from ..widgets.table import Table
from .address import Address
from .links import Link, read_link
from .review_desk import ReviewDesk, notice

_CONTROLS = ("undo", "hint", "statistics", "menu")


class Dashboard(ipywidgets.VBox):  # type: ignore[misc]
    """The tab that the address names: a game, today's deal, puzzles or a review.

    Each is made when it is first opened, so that a visitor pays only for what they use.
    """

    address = traitlets.Instance(Address).tag(sync=True, **ipywidgets.widget_serialization)

    def __init__(self, query: str = "") -> None:
        notices = []
        try:
            link = read_link(query)
        except Unreadable as error:
            link = Link()
            words = f"That link was not used: {error}. Here is a normal game."
            notices.append(ipywidgets.HTML(notice(words)))
        super().__init__(address=Address(tab=link.tab, resume=link.resume, usable=not notices))
        self._link = link
        self._finished: Game | None = None
        self._puzzle: ipywidgets.Widget | None = None
        self._desk: ReviewDesk | None = None
        self._lay_table("today" if link.tab == "today" else "play")
        self.children = [*notices, self._pane()]
        self.address.on_choice.register_callback(self._change_tab)

    def __repr__(self) -> str:
        return f"<Dashboard: {self.address.tab}>"

    def _change_tab(self) -> None:
        # One table at a time, since each reads the browser's saves only as it opens.
        old, tab = self.table, self.address.tab
        if tab in {"play", "today"} - {self._table_tab} or (tab == "today" and self._left_today()):
            self._lay_table(tab)
        self.children = [self._pane()]
        if old is not self.table:
            old.close()

    def _left_today(self) -> bool:
        """Whether the table has gone on to another deal, or the calendar to another day."""
        loaded = self.table.status != "loading"
        return loaded and self.table.game.deal != daily_deal(self.address.date)

    def _lay_table(self, tab: str) -> None:
        link = replace(self._link, resume=self.address.resume)
        today = {"deal": "today", "help": link.help}
        arguments: dict[str, Any] = today if tab == "today" else link.table_arguments()
        self.table = Table(**arguments, controls=_CONTROLS)
        self._table_tab = tab
        self.table.on_finish(self._keep_finished)
        # A page that opens on the Review tab has no game to offer until the table has loaded.
        self.table.observe(lambda _: self._offer_game(), "status")
        if tab == "play" and link.slot:
            self.table.observe(self._note_new_deal, "deal")

    def _pane(self) -> ipywidgets.Widget:
        if self.address.tab == "puzzles":
            from ..widgets.puzzle import Puzzle

            self._puzzle = self._puzzle or Puzzle(self._link.puzzle)
            return self._puzzle
        if self.address.tab == "review":
            self._desk = self._desk or ReviewDesk(self._link.help, self._count_peek)
            self._offer_game()
            return self._desk
        return self.table

    def _offer_game(self) -> None:
        if self._desk and self.table.move_count:
            self._desk.offer(self.table.game, under_way=self.table.status == "playing")
        elif self._desk:
            self._desk.offer(self._finished, under_way=False)

    def _count_peek(self) -> None:
        self.table._count_peek()

    def _keep_finished(self, game: Game) -> None:
        self._finished = game.copy()

    def _note_new_deal(self, change: dict[str, Any]) -> None:
        if change["old"] is not None:
            self.address.resume = True
