"""Seen cards: a strip of the stock cards that have gone by. `js/table/board/seen.ts` draws it.

It is made from a `Memory`, so an unseen card cannot reach the page by accident.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..klondike import Card, Memory, View
from ..klondike.reach import Reach
from ..protocol import Action, Seen
from ..text import facts, joined, sentences, tr, tr_in, tr_plural
from .played import Played
from .snapshot import action
from .stage import Handlers

_UNSEEN = tr_in("a card in a list", "unseen")


class SeenCards:
    """Whether a scene shows the strip: by the setting, or by a button where it has no menu."""

    def __init__(self, scene: Played) -> None:
        self.chosen: bool | None = None
        """Overrules the setting, for this scene alone."""
        self._scene = scene

    @property
    def on(self) -> bool:
        return self._scene.stage.settings.seen_cards if self.chosen is None else self.chosen

    def handlers(self) -> Handlers:
        return {"read-seen": lambda _: self._read_out(), "switch-seen": lambda _: self._switch()}

    def buttons(self) -> list[Action]:
        return [action(tr("Seen cards"), "switch-seen")] * (self._scene.game.rules.draw > 1)

    def show(self) -> Seen | None:
        """The strip, if it is on. Showing it marks the game, so no way to it escapes the record."""
        if not self.on:
            return None
        game = self._scene.game
        if game.move_count and not game.won and not game.help_used.seen_cards:
            self._scene.count_help("seen_cards")
        return strip_of(game.memory)

    def _switch(self) -> None:
        self.chosen = not self.on
        self._read_out()

    def _read_out(self) -> None:
        scene = self._scene
        scene.stage.say(strip_in_words(scene.game.memory) if self.on else tr("Seen cards is off."))


def strip_of(memory: Memory) -> Seen:
    """The waste and then the stock, with the places in reach and what a play would change."""
    reach = Reach.of(memory.view)
    this_pass = reach.this_pass
    gained, lost = _changes(memory.view)
    return {
        "cards": [card.code if card else None for card in memory.waste + memory.stock],
        "waste": reach.waste,
        "draw": reach.draw,
        "thisPass": sorted(this_pass),
        "nextPass": sorted(reach.next_pass - this_pass),
        "gained": sorted(gained),
        "lost": sorted(lost),
        "words": strip_in_words(memory),
    }


def strip_in_words(memory: Memory) -> str:
    """All that the strip shows, for a screen reader: first what is in reach, then the order."""
    cards, reach = memory.waste + memory.stock, Reach.of(memory.view)
    if not cards:
        return tr("The stock and the waste are empty.")
    if not any(cards):
        return tr("No card of the stock has been seen yet.")

    def named(places: Iterable[int]) -> str:
        return facts(*(cards[place] for place in sorted(places)))

    def by_turns(pile: Sequence[Card | None]) -> str:
        turns = (pile[first : first + reach.draw] for first in range(0, len(pile), reach.draw))
        groups = (facts(*(card or _UNSEEN for card in turn)) for turn in turns if any(turn))
        return joined("; ", groups)

    gained, lost = _changes(memory.view)
    top = memory.waste[-1] if memory.waste else None
    words = []
    if names := named(reach.this_pass):
        words.append(tr("In reach in this pass: {cards}.", cards=names))
    if names := named(reach.next_pass - reach.this_pass):
        words.append(tr("In the next pass: {cards}.", cards=names))
    if names := named(gained):
        words.append(tr("Playing {card} would bring into reach {cards}.", card=top, cards=names))
    if names := named(lost):
        words.append(tr("Playing {card} would put out of reach {cards}.", card=top, cards=names))
    if names := by_turns(memory.waste):
        words.append(tr("Waste, from the bottom: {cards}.", cards=names))
    if names := by_turns(memory.stock):
        words.append(tr("Stock: {cards}.", cards=names))
    if unseen := cards.count(None):
        words.append(tr_plural("{count} card not seen yet.", "{count} cards not seen yet.", unseen))
    return sentences(*words)


def _changes(view: View) -> tuple[set[int], set[int]]:
    """What playing the waste's top card brings into reach and puts out of it, if it has a move."""
    if not any(move.card in view.waste for move in view.legal_moves()):
        return set(), set()
    reach = Reach.of(view)
    top = reach.waste - 1
    before, after = reach.places - {top}, reach.after_playing(top)
    return after - before, before - after
