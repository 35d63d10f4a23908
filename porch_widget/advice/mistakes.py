"""Mistakes: moves that break a habit, spotted from what the player had seen and nothing more.

No search and no playout runs here, so a table can ask after every move.
"""

from dataclasses import dataclass, field
from itertools import starmap

from ..klondike import Card, Game, IllegalMove, Memory, Move
from ..klondike.moves import alike
from ..text import sentences, tr
from .deductions import Deductions
from .habits import Theme, lapse_in
from .hints import hinted_move
from .phrases import BEYOND_THE_HINT

MistakeKind = Theme


@dataclass(frozen=True, slots=True)
class Mistake:
    """A move that the cards already seen spoke against, and the one that they spoke for.

    Attributes:
        kind, better, cards, text: The kind is a `MistakeKind`, which is the puzzles' `Theme`.
    """

    kind: Theme
    move: Move
    better: Move
    cards: tuple[Card, ...]
    """The cards that the words are about. The player has seen them all."""
    fault: str = field(compare=False)
    """What is wrong with the move."""
    remedy: str = field(compare=False)
    """The better move in words: "7♥ onto 8♠"."""

    @property
    def text(self) -> str:
        # Translators: The place is a move's name: "7♥ onto 8♠", "turn the stock".
        return sentences(self.fault, tr("Better: {move}.", move=self.remedy))

    def repeats(self, earlier: "Mistake | None") -> bool:
        """Whether this is the same chance missed again."""
        if earlier is None:
            return False
        return (self.kind, self.move, self.cards) == (earlier.kind, earlier.move, earlier.cards)

    def __str__(self) -> str:
        return self.text


def spot_mistake(
    memory: Memory, move: Move | str, beside: Move | None = None, theme: Theme | None = None
) -> Mistake | None:
    """The mistake that `move` makes, for a player who knows `memory`; None if it makes none.

    `beside` is a move that will be offered in its place. What is true of that too is left unsaid.
    With a `theme`, only that habit is looked at.
    """
    move, view = Move(move), memory.view
    if reason := view.why_illegal(move):
        raise IllegalMove(reason)
    deductions = Deductions.of(memory)
    found = (theme, theme.habit.test(deductions, move)) if theme else lapse_in(deductions, move)
    theme, lapse = found or (None, None)
    if not (theme and lapse) or (beside and lapse.true_of(beside)):
        return None
    hinted, fault = hinted_move(view), lapse.fault
    if alike(move, hinted):
        # The hint keeps the habits, and plans further than their tests. Only memory can beat it.
        if lapse_in(Deductions.of(Memory.of_view(view)), move):
            return None
        fault = sentences(fault, BEYOND_THE_HINT)
    ways = (lapse.better, hinted, Move.TURN if view.can_turn else None)
    for better in ways:
        if (
            better
            and not alike(better, move)
            and not lapse.true_of(better)
            and (better is hinted or not lapse_in(deductions, better))
        ):
            return Mistake(theme, move, better, lapse.cards, fault, view.describe(better))
    return None


def breaks_habit(memory: Memory, move: Move, theme: Theme) -> bool:
    """Whether `move` is an example of this theme, even under rules where it is seldom a mistake."""
    if not theme.habit.test(Deductions.of(memory), move):
        return False
    mistake = spot_mistake(memory, move)
    return mistake.kind is theme if mistake else not theme.habit.applies(memory.view.rules)


def latest_mistake(game: Game) -> Mistake | None:
    """The mistake that the last move made, unless the move before made the very same one."""
    found = [spot_mistake(*decision) for decision in game.decisions(max(game.move_count - 2, 0))]
    before, last = [None, None, *found][-2:]
    return None if last is None or last.repeats(before) else last


def mistakes_in(game: Game) -> dict[int, Mistake]:
    """Each mistake by its index in `game.moves`. Turning on past one chance counts once."""
    found: dict[int, Mistake] = {}
    before = None
    for index, mistake in enumerate(starmap(spot_mistake, game.decisions())):
        if mistake and not mistake.repeats(before):
            found[index] = mistake
        before = mistake
    return found
