"""The start of a study whose cards come to be known one at a time.

The rules can only play on whole positions, so each unknown place holds a stand-in: one of the cards
that are left. No stand-in is ever shown or moved. When one turns up, the player says what it is.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ..klondike import Card, Game, Memory, Unreadable
from ..klondike.memory import filled_in
from ..klondike.sketch import Cards
from ..text import tr, unstopped


@dataclass(frozen=True)
class Setup:
    memory: Memory
    """What was known at the start. Advice goes by this, and by what each line has shown since."""
    hidden: Cards
    """What has been found in the other places: column by column, then the stock and the waste."""
    score: int | None = None
    """None for what the rules give a new game."""

    @staticmethod
    def of(memory: Memory) -> Setup:
        return Setup(memory, (None,) * len(memory.unseen))

    @staticmethod
    def where(game: Game, memory: Memory | None = None) -> Setup:
        """Where a game stands, for a player who has that `memory` of it."""
        memory, position = memory or game.memory, game.position
        cards = sum(position.face_down, ()) + position.stock + position.waste
        unseen = set(memory.unseen)
        score = game.score if memory.view.rules.scoring == "windows" else None
        return Setup(memory, tuple(card for card in cards if card in unseen), score or None)

    @cached_property
    def unknown(self) -> frozenset[Card]:
        """The stand-ins. The last card that is left can only be in its own place."""
        return frozenset(self._left if len(self._left) > 1 else ())

    @property
    def game(self) -> Game:
        return Game._remembering(self.memory, filled_in(self.memory, self.cards), self.score)

    def naming(self, stand_in: Card, card: Card) -> Setup:
        """With `card` in the place where `stand_in` lies."""
        if card not in self.unknown:
            raise Unreadable(tr("{card} is somewhere else already.", card=card))
        hidden = list(self.hidden)
        hidden[self.cards.index(stand_in)] = card
        return replace(self, hidden=tuple(hidden))

    def swapping(self, wrong: Card, right: Card) -> Setup:
        """With `right` where `wrong` was entered. If both were, they change places."""
        view, other = self.memory.view, {wrong: right, right: wrong}
        if wrong in self.unknown:
            raise Unreadable(tr("{card} has not been entered.", card=wrong))
        if home := next(filter(view.is_home, other), None):
            raise Unreadable(tr("{card} was home when this position was set up.", card=home))

        def swapped(cards: Cards) -> Cards:
            return tuple(card and other.get(card, card) for card in cards)

        face_up = tuple(tuple(other.get(card, card) for card in run) for run in view.face_up)
        waste = tuple(other.get(card, card) for card in view.waste)
        view = replace(view, face_up=face_up, waste=waste)
        memory = Memory(view, swapped(self.memory.stock), swapped(self.memory.waste))
        try:
            filled_in(memory, memory.unseen)
        except Unreadable as error:
            raise Unreadable(
                tr("That change is not possible: {cause}.", cause=unstopped(error))
            ) from None
        return replace(self, memory=memory, hidden=swapped(self.hidden))

    def fillings(self) -> Iterator[Setup]:
        """Ways for all the unknown cards to lie, without end, and always in the same order."""
        chance = random.Random(0)
        while True:
            yield replace(self, hidden=self._with(chance.sample(self._left, len(self._left))))

    @cached_property
    def _left(self) -> list[Card]:
        return [card for card in self.memory.unseen if card not in self.hidden]

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """`hidden`, with the stand-ins in their places."""
        return self._with(self._left)

    def _with(self, cards: list[Card]) -> tuple[Card, ...]:
        rest = iter(cards)
        return tuple(card or next(rest) for card in self.hidden)
