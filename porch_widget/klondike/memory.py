"""What a player knows who forgets nothing, and the positions that it leaves possible."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import islice

from .cards import DECK, Card
from .deals import Deal
from .errors import quoted
from .origin import Origin
from .piles import Pile
from .position import Position
from .view import View

IDLE_PASSES, MOVED_THIS_PASS = "idle passes", "card moved in this pass"
A_CARD_WENT_BY = "a playable card went by"
"""How the latest passes went, as a memory prints it and `read_position` reads it."""


@dataclass(frozen=True, slots=True)
class Memory:
    """A view, and the stock and waste as a player who forgets nothing knows them.

    It prints as text that `read_position` reads.

    Attributes:
        view, stock, waste: The piles have None for each card not yet seen.
        guess(rng): A `Position` drawn evenly from those that agree with all that was seen. `rng` is
            a `random.Random` or a NumPy generator.
    """

    view: View
    stock: tuple[Card | None, ...]
    """The next card to be drawn first; None for a card not yet seen."""
    waste: tuple[Card | None, ...]
    """The top card last; None for a card not yet seen."""
    origin: Origin | None = field(default=None, compare=False, repr=False)
    """For a deal that was picked for being winnable. It bears on the odds, and on no move."""

    @staticmethod
    def of_view(view: View) -> Memory:
        """What a player knows who remembers nothing, and sees only the table."""
        covered = (None,) * (view.waste_size - len(view.waste))
        return Memory(view, (None,) * view.stock_size, (*covered, *view.waste))

    def dealt_from(self, deal: Deal | None) -> Memory:
        """The same memory, of a game that began with `deal`. No unseen card is taken from that."""
        rules = self.view.rules
        if deal is None or (selection := deal.selection_under(rules)) is None:
            return self
        unseen = set(self.unseen)
        cards = tuple(None if card in unseen else card for card in deal.cards)
        return replace(self, origin=Origin(selection, replace(rules, scoring=None), cards))

    @property
    def has_seen_stock(self) -> bool:
        return None not in self.stock + self.waste

    @property
    def unseen(self) -> Pile:
        """The cards whose place the player cannot know, in the order of `DECK`."""
        home, view = self.view.foundations, self.view
        known = {card.index for card in sum(view.face_up, self.stock + self.waste) if card}
        return tuple(c for c in DECK if c.rank > home[c.suit] and c.index not in known)

    def guess(self, rng: random.Random | None = None) -> Position:
        """One of the positions that agree with all that has been seen, each as likely as the next.

        With no `rng`, it draws from the `random` module, which the lab seeds for each game.
        """
        shuffle = getattr(random if rng is None else rng, "shuffle", None)
        if shuffle is None:
            raise TypeError(f"guess needs a generator such as random.Random(1), not {quoted(rng)}.")
        cards = list(self.unseen)
        shuffle(cards)
        return filled_in(self, cards)

    def __str__(self) -> str:
        view = self.view
        facts = [str(view.rules), f"pass {view.pass_number}"]
        facts += [f"{IDLE_PASSES} {view.idle_passes}"] * bool(view.idle_passes)
        if view.played_this_pass != bool(self.waste):
            facts.append(f"{'a' if view.played_this_pass else 'no'} {MOVED_THIS_PASS}")
        facts += [A_CARD_WENT_BY] * view.passed_a_card
        piles = {"stock": self.stock, "waste": self.waste}
        piles["home"] = tuple(filter(None, view.foundation_tops))
        for number, (hidden, run) in enumerate(zip(view.face_down, view.face_up, strict=True), 1):
            piles[str(number)] = (None,) * hidden + run
        lines = (
            f"{name}: {' '.join(str(card or '??') for card in cards) or '·'}"
            for name, cards in piles.items()
        )
        return "\n".join([", ".join(facts), *lines])


def filled_in(
    memory: Memory, unseen: Iterable[Card], make: Callable[..., Position] = Position
) -> Position:
    """The position that `memory` would be if its gaps held `unseen`, in that order."""
    view, cards = memory.view, iter(unseen)
    return make(
        view.face_up,
        tuple(tuple(islice(cards, count)) for count in view.face_down),
        tuple(card or next(cards) for card in memory.stock),
        tuple(card or next(cards) for card in memory.waste),
        view.foundations,
        view.rules,
        view.pass_number,
    )
