"""Making a puzzle from any position."""

from ..advice import explain
from ..advice.outlook import Outlook
from ..analysis.effort import usual_effort
from ..analysis.odds import compare_steps
from ..english import counted
from ..klondike import Game, Memory, Move, Position
from ..klondike.moves import alike
from ..solver.steps import run_to_end
from .decisions import Decision, decisions_in
from .problem import LEVELS, Level, Problem, shown_of
from .proof import RESHUFFLES, Proof, Unproved, lead_over, prove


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

    It passes the checks that the stored puzzles pass, or a `ValueError` says which one failed.
    Without an `explanation`, the words come from the habit or mistake that fits, else the hint.
    """
    if not isinstance(at, Game | Position):
        raise TypeError(f"A puzzle is made from a Game or a Position, not {type(at).__name__}.")
    game = at if isinstance(at, Game) else Game.from_position(at)
    position, answer, tempting = game.position, Move(answer), Move(tempting)
    proof = prove(position, answer, tempting)
    shown = shown_of(position, shows_stock)
    if not _is_fair(shown, answer, tempting, proof):
        raise Unproved(
            f"That would not be fair: over {RESHUFFLES} reshuffles of the cards not shown, "
            f"{position.describe(answer)} could not be shown to win as often as "
            f"{position.describe(tempting)}."
        )
    fitting = (
        choice
        for choice in decisions_in(shown)
        if alike(choice.answer, answer) and alike(choice.tempting, tempting)
    )
    cards = tuple(dict.fromkeys(move.card for move in (answer, tempting) if move.card))
    plain = Decision(None, answer, tempting, cards, explain(position.view, answer).text, "")
    choice = next(fitting, plain)
    choice = choice._replace(merit=explanation or choice.merit)
    return assembled("your puzzle", game, choice, proof, shows_stock, question)


def _is_fair(shown: Memory, answer: Move, tempting: Move, proof: Proof) -> bool:
    if lead_over(shown, answer, tempting) >= 0:
        return True
    # With hindsight, a move that only wastes time keeps every choice open and cannot be beaten.
    # Playouts of the reshuffles have no hindsight, so they get the last word on such a move.
    playouts = compare_steps(shown, answer, tempting, usual_effort())
    return proof.cost == "moves" and run_to_end(playouts).gap <= 0


def assembled(
    name: str,
    game: Game,
    choice: Decision,
    proof: Proof,
    shows_stock: bool,
    question: str | None = None,
) -> Problem:
    """The puzzle for a choice that has been proved."""
    return Problem(
        name=name,
        theme=choice.theme,
        level=level_of(game.position, choice.answer, shows_stock),
        question=question or (choice.theme.question if choice.theme else "What is the best move?"),
        deal=game.deal,
        start=game.start,
        moves=tuple(game.moves),
        shows_stock=shows_stock,
        answer_line=proof.answer_line,
        tempting_line=proof.tempting_line,
        cost=proof.cost,
        cards=choice.cards,
        why_right=f"{choice.merit} From here the game can be won.",
        why_wrong=f"{choice.fault} {_price(proof)}".strip(),
    )


def _price(proof: Proof) -> str:
    if proof.cost == "game":
        return "In this deal it loses the game, which could still have been won."
    extra = len(proof.tempting_line) - len(proof.answer_line)
    back = f", and has to bring {proof.tempting_line[0].card} back" * proof.comes_back
    return f"It does not lose, but the win shown takes {counted(extra, 'move')} more{back}."


def level_of(position: Position, answer: Move, shows_stock: bool) -> Level:
    """One step up for each of: a reward that comes later, a long stock, a crowded choice."""
    outlook = Outlook.of(shown_of(position, shows_stock))
    movable = {move.card for move in outlook.card_moves}
    long_stock = shows_stock and len(position.stock + position.waste) > 12
    steps = (answer.card not in outlook.covering) + long_stock + (len(movable) > 3)
    return LEVELS[min(steps, len(LEVELS) - 1)]
