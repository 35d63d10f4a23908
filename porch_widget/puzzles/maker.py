"""Making a puzzle from any position."""

from dataclasses import replace

from ..advice.habits import Theme
from ..advice.mistakes import spot_mistake
from ..advice.outlook import Outlook
from ..analysis.reasons import fault_of
from ..klondike import Game, Move, Position
from .problem import LEVELS, PRICES, Level, Problem, praise, shown_of
from .proof import RESHUFFLES, Proof, Unproved, lead_over, prove

_WINNABLE = "From here the game can be won."


def make_puzzle(
    at: Game | Position,
    answer: Move | str,
    tempting: Move | str,
    *,
    question: str | None = None,
    explanation: str | None = None,
    shows_stock: bool = False,
) -> Problem:
    """A puzzle from a game as it stands, or from a position.

    It must be proved and fair, or a `ValueError` says which it is not.
    Without an `explanation`, the words come from the habit that the tempting move breaks.
    """
    if not isinstance(at, Game | Position):
        raise TypeError(
            f"A puzzle is made from a Game or a Position, not {type(at).__name__}; "
            "read_game(record) gives a Game."
        )
    game = at if isinstance(at, Game) else Game.from_position(at)
    position, answer, tempting = game.position, Move(answer), Move(tempting)
    shown = shown_of(position, shows_stock)
    proof = prove(position, shown, answer, tempting)
    if proof.cost == "game" and lead_over(shown, answer, tempting) < 0:
        raise Unproved(
            f"That would not be fair: over {RESHUFFLES} reshuffles of the cards not shown, "
            f"{position.describe(answer)} could not be shown to win as often as "
            f"{position.describe(tempting)}."
        )
    mistake = spot_mistake(shown, tempting)
    problem = assembled("your puzzle", game, mistake.kind if mistake else None, proof, shows_stock)
    why_right = f"{explanation} {_WINNABLE}" if explanation else problem.why_right
    return replace(problem, question=question or problem.question, why_right=why_right)


def assembled(
    name: str, game: Game, theme: Theme | None, proof: Proof, shows_stock: bool
) -> Problem:
    """The puzzle for a choice that has been proved, in the words of the habit that it is about."""
    shown = shown_of(game.position, shows_stock)
    answer, tempting = proof.answer_line[0], proof.tempting_line[0]
    lapse = theme.habit.test(Outlook.of(shown), tempting) if theme else None
    moved = tuple(dict.fromkeys(move.card for move in (answer, tempting) if move.card))
    # The playouts can condemn a lapse even under rules where its habit is no general advice.
    unspotted = not spot_mistake(shown, tempting)
    fault = lapse.fault if lapse and unspotted else fault_of(shown, tempting, answer)
    return Problem(
        name=name,
        theme=theme,
        level=_level_of(game.position, proof, shows_stock),
        question=theme.question if theme else "What is the best move?",
        deal=game.deal,
        start=game.start,
        moves=tuple(game.moves),
        shows_stock=shows_stock,
        answer_line=proof.answer_line,
        tempting_line=proof.tempting_line,
        cost=proof.cost,
        cards=lapse.cards if lapse else moved,
        why_right=f"{praise(shown, answer, theme)} {_WINNABLE}",
        why_wrong=f"{fault} {PRICES[proof.cost]}",
    )


def _level_of(position: Position, proof: Proof, shows_stock: bool) -> Level:
    """One step up for each of: a late reward, a long stock, a crowded choice, a subtle fault."""
    outlook = Outlook.of(shown_of(position, shows_stock))
    movable = {move.card for move in outlook.card_moves}
    long_stock = shows_stock and len(position.stock + position.waste) > 12
    late = proof.answer_line[0].card not in outlook.covering
    subtle = proof.cost == "chances" and proof.tempting_line[0].is_home
    steps = late + long_stock + (len(movable) > 3) + subtle
    return LEVELS[min(steps, len(LEVELS) - 1)]
