"""Seen cards: a strip of the stock cards that have gone by. `js/table/board/seen.ts` draws it.

It is made from a `Memory`, so an unseen card cannot reach the page by accident.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..english import counted
from ..klondike import Memory, View
from ..klondike.reach import Reach
from ..protocol import Action, Seen
from .played import Played
from .snapshot import action
from .stage import Handlers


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
        return [action("Seen cards", "switch-seen")] * (self._scene.game.rules.draw > 1)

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
        scene.stage.say(strip_in_words(scene.game.memory) if self.on else "Seen cards is off.")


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
        return "The stock and the waste are empty."
    if not any(cards):
        return "No card of the stock has been seen yet."

    def sentence(opening: str, places: Iterable[int]) -> list[str]:
        names = [str(card) for place in sorted(places) if (card := cards[place])]
        return [f"{opening} {', '.join(names)}."] * bool(names)

    gained, lost = _changes(memory.view)
    top = memory.waste[-1] if memory.waste else None
    words = [
        *sentence("In reach in this pass:", reach.this_pass),
        *sentence("In the next pass:", reach.next_pass - reach.this_pass),
        *sentence(f"Playing {top} would bring into reach", gained),
        *sentence(f"Playing {top} would put out of reach", lost),
    ]
    for name, pile in (("Waste, from the bottom", memory.waste), ("Stock", memory.stock)):
        turns = (pile[first : first + reach.draw] for first in range(0, len(pile), reach.draw))
        groups = [", ".join(str(card or "unseen") for card in turn) for turn in turns if any(turn)]
        words += [f"{name}: {'; '.join(groups)}."] * bool(groups)
    if unseen := cards.count(None):
        words.append(f"{counted(unseen, 'card')} not seen yet.")
    return " ".join(words)


def _changes(view: View) -> tuple[set[int], set[int]]:
    """What playing the waste's top card brings into reach and puts out of it, if it has a move."""
    if not any(move.card in view.waste for move in view.legal_moves()):
        return set(), set()
    reach = Reach.of(view)
    top = reach.waste - 1
    before, after = reach.places - {top}, reach.after_playing(top)
    return after - before, before - after
