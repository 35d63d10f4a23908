"""The dashboard as one visitor's Python holds it. The page around it is pages/frame.html."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import ipywidgets
import traitlets

from ...dealer import daily_deal
from ...klondike import Unreadable
from ...text import in_language, tr
from ...widgets.table import Table
from .address import Address
from .links import Link, read_link
from .tab_table import TABS

CONTROLS = ("undo", "hint", "new", "menu")


class _UsualTable(Table):
    """The one that a visitor finds with no link."""

    _welcomes = True


class Dashboard(ipywidgets.VBox):  # type: ignore[misc]
    """The tab that the address names: a game, today's deal, puzzles, a review and so on.

    Each is made when it is first opened, so that a visitor pays only for what they use.
    """

    address = traitlets.Instance(Address).tag(sync=True, **ipywidgets.widget_serialization)

    def __init__(self, query: str = "", is_embedded: bool = False) -> None:
        self._refusal: tuple[str, ipywidgets.HTML] | None = None
        try:
            link = read_link(query)
        except Unreadable as error:
            link = Link()
            words = tr("That link was not used: {cause}. Here is a normal game.", cause=error)
            self._refusal = words, ipywidgets.HTML()
        notices = [self._refusal[1]] if self._refusal else []
        kept = {"tab": link.tab, "resume": link.resume, "moved_on": link.moved_on}
        super().__init__(address=Address(**kept, usable=not notices))
        self._link, self._is_embedded = link, is_embedded
        self._puzzle: ipywidgets.Widget | None = None
        self._lay_table("today" if link.tab == "today" else "play")
        if notices:
            self.table._scene.hide_page()
        self.children = [*notices, self._pane()]
        self.address.on_choice.register_callback(self._change_tab)

    def __repr__(self) -> str:
        return f"<Dashboard: {self.address.tab}>"

    def _change_tab(self) -> None:
        if own := TABS[self.address.tab].table:
            self.address.moved_on = False
        old, wanted = self.table, own or self._table_tab
        old._scene.hide_page()
        if wanted != self._table_tab or (self.address.tab == "today" and self._left_today()):
            self._lay_table(wanted)
        self.children = [self._pane()]
        if old is not self.table:
            old.close()

    def _left_today(self) -> bool:
        """Whether the table has gone on to another deal, or the calendar to another day."""
        loaded = self.table.status != "loading"
        return loaded and self.table.game.deal != daily_deal(self.address.date)

    def _lay_table(self, tab: str) -> None:
        link = replace(self._link, resume=self.address.resume)
        today = {"save" if self.address.moved_on else "deal": "today", "help": link.help}
        arguments: dict[str, Any] = today if tab == "today" else link.table_arguments()
        kind = Table if arguments or self._is_embedded else _UsualTable
        linked: dict[str, Any] = {"language": link.lang} if link.lang else {}
        self.table = kind(**arguments, **linked, controls=CONTROLS)
        if tab == "play" and link.challenge and not link.challenge.answer:
            self.table._scene.take_challenge_of_link(link.challenge)
        self._table_tab = tab
        self.table.observe(self._note_new_deal, "deal")
        self.table.observe(self._note_language, ["language", "_words"])
        self._word_the_refusal()

    def _pane(self) -> ipywidgets.Widget:
        if self.address.tab == "puzzles":
            from ...widgets.puzzle import Puzzle

            self._puzzle = self._puzzle or Puzzle(self._link.puzzle)
            with self._puzzle._stage.changing():
                self._puzzle._stage.insist_on(self._link.lang or self.address.language)
            return self._puzzle
        to_the_game = partial(self.address.set_trait, "tab", "play")
        if self.address.tab == "replay" and (study := self._link.opened()):
            self.table._scene.show_study(study, to_the_game)
        elif page := TABS[self.address.tab].page:
            self.table._scene.show_page(page, to_the_game)
        return self.table

    def _note_language(self, change: dict[str, Any]) -> None:
        self._word_the_refusal()
        if change["name"] == "language" and change["new"] != self._link.lang:
            self._link = replace(self._link, lang=None)
            self.address.language = change["new"]

    def _word_the_refusal(self) -> None:
        if self._refusal:
            words, notice = self._refusal
            said = escape(in_language(words, self.table._stage.language))
            notice.value = f'<p class="site-notice" role="alert">{said}</p>'

    def _note_new_deal(self, change: dict[str, Any]) -> None:
        if change["old"] is None:
            return
        if self._table_tab == "today":
            self.address.moved_on = self._left_today()
        elif self._link.slot:
            self.address.resume = True
