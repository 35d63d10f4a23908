"""The dashboard as one visitor's kernel holds it. The page around it is pages/frame.html."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..klondike import Game, Unreadable
from ..widgets.table import Table
from .links import TABS, Link, read_link
from .review_desk import ReviewDesk, notice

_CONTROLS = ("undo", "hint", "statistics", "menu")


class Address(anywidget.AnyWidget):
    """The parts of the page's address that change during a visit, and that a reload keeps."""

    _esm = (Path(__file__).parent / "pages" / "address.js").read_text(encoding="utf-8")

    tab = traitlets.Enum(TABS, "play").tag(sync=True)
    resume = traitlets.Bool(False).tag(sync=True)
    usable = traitlets.Bool(True).tag(sync=True)


class Dashboard(ipywidgets.VBox):  # type: ignore[misc]
    """The tab that the address names: a game, today's deal, puzzles or a review.

    Each is made when it is first opened, so that a visitor pays only for what they use.
    """

    def __init__(self, query: str = "") -> None:
        super().__init__()
        notices = []
        try:
            link = read_link(query)
        except Unreadable as error:
            link = Link()
            words = f"That link was not used: {error}. Here is a normal game."
            notices.append(ipywidgets.HTML(notice(words)))
        self.address = Address(tab=link.tab, resume=link.resume, usable=not notices)
        self._link = link
        self._finished: Game | None = None
        self._puzzle: ipywidgets.Widget | None = None
        self._desk: ReviewDesk | None = None
        self._lay_table("today" if link.tab == "today" else "play")
        self.children = [self.address, *notices, self._pane()]
        self.address.observe(self._change_tab, "tab")

    def __repr__(self) -> str:
        return f"<Dashboard: {self.address.tab}>"

    def _change_tab(self, change: dict[str, Any]) -> None:
        # One table at a time, since each reads the browser's saves only as it opens.
        old = self.table
        if change["new"] in {"play", "today"} - {self._table_tab}:
            self._lay_table(change["new"])
        self.children = [self.address, self._pane()]
        if old is not self.table:
            old.close()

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
