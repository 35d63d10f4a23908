"""Making a puzzle from any position."""

from ..advice.coaching import trials_steps
from ..advice.mistakes import spot_mistake
from ..analysis.effort import usual_effort
from ..klondike import Game, Move, Position
from ..solver.steps import run_to_end
from .difficulty import rating_of
from .problem import Problem, listing_of
from .proof import RESHUFFLES, Unproved, lead_over, prove, shown_of
from .wording import deductions, words_for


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

    It must be proved and fair, or a `ValueError` says which it is not. Most choices are too
    close to make a puzzle: `find_puzzles` gives those of a game that are not.
    Without an `explanation`, the words come from the habit that the tempting move breaks.
    """
    if not isinstance(at, Game | Position):
        raise TypeError(
            f"A puzzle is made from a Game or a Position, not {type(at).__name__}; "
            "read_game(record) gives a Game."
        )
    game = at if isinstance(at, Game) else Game.from_position(at)
    position, answer, tempting = game.position, Move(answer), Move(tempting)
    shown = shown_of(position, shows_stock).dealt_from(game.deal)
    proof = prove(position, shown, answer, tempting)
    if proof.cost == "game" and lead_over(shown, answer, tempting) < 0:
        raise Unproved(
            f"That would not be fair: over {RESHUFFLES} reshuffles of the cards not shown, "
            f"{position.describe(answer)} could not be shown to win as often as "
            f"{position.describe(tempting)}."
        )
    mistake = spot_mistake(shown, tempting, beside=answer)
    theme = mistake.kind if mistake else None
    words = words_for(shown, theme, (answer,), tempting, proof.cost, {})
    trials = run_to_end(trials_steps(shown, (answer, tempting), usual_effort().glance))
    rating = rating_of(position, (answer,), trials)
    listing = listing_of(
        "your puzzle", theme, game, shows_stock, rating, proof.cost, (answer,), tempting, ()
    )
    why_right = explanation + deductions(proof.cost) if explanation else words.why_right
    words = words._replace(question=question or words.question, why_right=why_right)
    return Problem(listing, words, (proof.answer_line, proof.tempting_line))
