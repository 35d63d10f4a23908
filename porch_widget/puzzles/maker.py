"""Making a puzzle from any position."""

from ..advice.coaching import trials_steps
from ..advice.mistakes import spot_mistake
from ..analysis.effort import usual_effort
from ..klondike import Game, Memory, Move, Position
from ..klondike.record_reader import has_record, read_record
from ..solver.steps import run_to_end
from ..text import sentences, tr_plural
from .difficulty import rating_of
from .filling import position_for
from .problem import Problem, listing_of
from .proof import RESHUFFLES, Unproved, lead_over, prove, shown_of
from .wording import deductions, words_for


def make_puzzle(
    at: Game | Position | Memory | str,
    answer: Move | str,
    tempting: Move | str,
    *,
    question: str | None = None,
    explanation: str | None = None,
    shows_stock: bool = False,
) -> Problem:
    """A teacher's own puzzle. Unless it is proved and fair, a `ValueError` says what was found.

    Most choices are too close to make one, so start from `find_puzzles`: give one's `game`,
    `answer`, `tempting` and `shows_stock`. The result's `code` goes in a link, after `?puzzle=`.

    Args:
        at: A `Game` as it stands, or a `Position`. Or a `Memory`, or text for `read_position` in
            which even a column's top card may be ??: the cards that are not named are filled in so
            that the answer wins, and the tempting move loses if it can.
        answer, tempting: The tempting move must be clearly behind in the playouts. Where the answer
            wins the deal, it is enough that the tempting move gains nothing, or loses the deal and
            does no better over reshuffles.
        question, explanation: By default these come from the habit that is broken.
        shows_stock: Whether the player is shown the stock's order.
    """
    answer, tempting = Move(answer), Move(tempting)
    if isinstance(at, str) and has_record(at):
        at = read_record(at)
    elif isinstance(at, Memory | str):
        at = position_for(at, answer, tempting, shows_stock)
    elif not isinstance(at, Game | Position):
        kind = type(at).__name__
        raise TypeError(
            f"A puzzle is made from a Game or a Position, or else a Memory or its text; not {kind}."
        )
    game = at if isinstance(at, Game) else Game.from_position(at)
    position = game.position
    shown = shown_of(position, shows_stock).dealt_from(game.deal)
    proof = prove(position, shown, answer, tempting)
    if proof.cost == "game" and lead_over(shown, answer, tempting) < 0:
        raise Unproved(
            tr_plural(
                "That would not be fair: over {count} reshuffle of the cards not shown, "
                "{answer} could not be shown to win as often as {tempting}.",
                "That would not be fair: over {count} reshuffles of the cards not shown, "
                "{answer} could not be shown to win as often as {tempting}.",
                RESHUFFLES,
                answer=position.describe(answer),
                tempting=position.describe(tempting),
            )
        )
    mistake = spot_mistake(shown, tempting, beside=answer)
    theme = mistake.kind if mistake else None
    words = words_for(shown, theme, (answer,), tempting, proof.cost, {})
    trials = run_to_end(trials_steps(shown, (answer, tempting), usual_effort().glance))
    rating = rating_of(position, (answer,), trials)
    listing = listing_of(
        "your puzzle", theme, game, shows_stock, rating, proof.cost, (answer,), tempting, ()
    )
    why_right = sentences(explanation, deductions(proof.cost)) if explanation else words.why_right
    words = words._replace(question=question or words.question, why_right=why_right)
    return Problem(listing, words, (proof.answer_line, proof.tempting_line))
