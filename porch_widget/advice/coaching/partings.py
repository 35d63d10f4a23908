"""Where two moves part: the card that is stuck in the guesses that only one of them loses."""

from collections import Counter
from itertools import islice
from typing import Literal, NamedTuple

from ...klondike import DECK, Card, Memory
from ...klondike.cards import twin
from ...solver.steps import Steps
from ...text import tr
from .. import phrases
from ..deductions import Deductions
from . import playouts
from .chances import Trial

_MOST_PARTED, _MOST_LOST_ALIKE = 96, 32
_FEWEST_PARTED = 8
_LEAST_EXCESS = 0.15
"""How much oftener a card must be stuck where the moves part than where both lose."""


class Parting(NamedTuple):
    """What the worse move more often leaves stuck."""

    place: Literal["column", "stock", "unseen", "whole column"]
    card: Card | None = None
    column: int | None = None

    @property
    def harm(self) -> str:
        """A sentence to follow a mention of the worse move."""
        card, column = self.card, self.column
        if card is None:
            return tr(
                "That move more often leaves cards face down in column {column}.", column=column
            )
        if self.place == "unseen":
            return tr(
                "That move more often leaves {kind} with nowhere to go when it turns up.",
                kind=phrases.kind(card),
            )
        if column:
            return tr(
                "That move more often leaves {card} stuck in column {column}.",
                card=card,
                column=column,
            )
        return tr("That move more often leaves {card} stuck in the stock.", card=card)

    @property
    def objection(self) -> str:
        """The same, to follow the good that the move does."""
        card, column = self.card, self.column
        if card is None:
            # Translators: "It" is a move.
            return tr("But it more often leaves cards face down in column {column}.", column=column)
        if self.place == "unseen":
            return tr(
                "But it more often leaves {kind} with nowhere to go when it turns up.",
                kind=phrases.kind(card),
            )
        if column:
            return tr(
                "But it more often leaves {card} stuck in column {column}.",
                card=card,
                column=column,
            )
        return tr("But it more often leaves {card} stuck in the stock.", card=card)


def parting_steps(memory: Memory, better: Trial, worse: Trial) -> Steps[Parting | None]:
    """None if the two part too seldom to tell, or if only a few guesses were played."""
    leads = [one - other for one, other in zip(better.endings, worse.endings, strict=True)]
    parted = [guess for guess, lead in enumerate(leads) if lead][:_MOST_PARTED]
    if sum(leads[guess] > 0 for guess in parted) < _FEWEST_PARTED:
        return None
    # Some cards are stuck in most losses, whatever is played, and so explain nothing.
    lost_alike = (
        guess
        for guess, lead in enumerate(leads)
        if not lead and better.endings[guess] < playouts.ALL_HOME
    )
    usual: Counter[Parting] = Counter()
    sample = list(islice(lost_alike, _MOST_LOST_ALIKE))
    for guess in sample:
        usual.update(_stuck(memory, better, guess))
        yield None
    blame: Counter[Parting] = Counter()
    for guess in parted:
        weight = abs(leads[guess])
        blame.update(dict.fromkeys(_stuck(memory, worse, guess), weight))
        blame.subtract(dict.fromkeys(_stuck(memory, better, guess), weight))
        yield None
    lead = max(sum(leads[guess] for guess in parted), 1)
    blame.pop(Parting("stock", _ready_after(memory, worse)), None)
    excess = {one: blame[one] / lead - usual[one] / (len(sample) + 1) for one in +blame}
    cards = [one for one in excess if one.card and excess[one] >= _LEAST_EXCESS]
    return max(cards or excess, key=excess.__getitem__, default=None)


def _ready_after(memory: Memory, trial: Trial) -> Card | None:
    """A card that the move itself lays bare on the waste, with a place to go, is not stuck."""
    card, _ = playouts.read_step(trial.start[1])
    under = memory.waste[-2] if len(memory.waste) > 1 and memory.waste[-1] is card else None
    return under if under and Deductions.of(memory).has_a_place(under) else None


def _stuck(memory: Memory, trial: Trial, guess: int) -> list[Parting]:
    if trial.endings[guess] == playouts.ALL_HOME:
        return []
    view, (table, step) = memory.view, trial.start
    covering, unplayed = playouts.dead_end(table, view.rules, step, guess)
    guessed = iter(playouts.guessed_cards(table, view.rules, guess))
    lies_in = {
        card: column
        for column, hidden in enumerate(view.face_down, 1)
        for card in islice(guessed, hidden)
    }
    stuck = [Parting("stock", card) for card in unplayed if card in memory.stock + memory.waste]
    for card in covering:
        if column := view.column_of(card):
            stuck.append(Parting("column", card, column))
        else:
            # Twins want the same places, and the player has seen neither.
            stuck.append(Parting("unseen", min(card, twin(card), key=DECK.index)))
        stuck.append(Parting("whole column", column=column or lies_in[card]))
    return list(dict.fromkeys(stuck))
