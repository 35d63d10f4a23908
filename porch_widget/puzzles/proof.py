"""The checks that every puzzle passes: that it is proved, and that it is fair."""

from typing import NamedTuple

from ..advice import hinted_move
from ..analysis.effort import usual_effort
from ..analysis.luck import reshuffles
from ..analysis.odds import compare_steps
from ..klondike import Game, Memory, Move, Position
from ..klondike.moves import alike
from ..solver import DEFAULT_BUDGET, solve, verdict_of
from ..solver.steps import run_to_end
from .problem import Price, gains_nothing

RESHUFFLES = 100
_FIRST_BUDGET = 2_000


class Unproved(ValueError):
    """Two moves that make no puzzle. The message says what the solver found instead."""


class Proof(NamedTuple):
    """What the tempting move costs, and the two lines that show it."""

    cost: Price
    answer_line: tuple[Move, ...]
    tempting_line: tuple[Move, ...]


def prove(
    position: Position, shown: Memory, answer: Move, tempting: Move, budget: int | None = None
) -> Proof:
    """Show that `answer` wins and that `tempting` does worse, or raise `Unproved`."""
    after_answer, after_tempting = position.play(answer), position.play(tempting)
    right, wrong = position.describe(answer), position.describe(tempting)
    if alike(answer, tempting):
        raise Unproved(f"The answer and the tempting move come to the same: {right}.")
    win = solve(after_answer, budget)
    if win.verdict != "winnable":
        why = "loses the game" if win.verdict == "lost" else "could not be shown to win"
        raise Unproved(f"The answer, {right}, {why}.")
    answer_line = (answer, *win.moves)
    other = solve(after_tempting, budget)
    if other.verdict == "undecided":
        raise Unproved(f"The solver could not settle the tempting move, {wrong}.")
    if other.verdict == "lost":
        return Proof("game", answer_line, (tempting, *played_out(after_tempting)))
    if run_to_end(compare_steps(shown, tempting, answer, usual_effort())).gap > 0:
        return Proof("chances", answer_line, (tempting, *other.moves))
    if not gains_nothing(shown, tempting):
        raise Unproved(f"The tempting move, {wrong}, wins too, and about as often.")
    # The solver's lines vary in length by chance, so the answer's own line is shown again if it
    # can be: as it is, or after taking the tempting move back.
    back = [m for m in after_tempting.legal_moves() if m.card and m.card is tempting.card][:1]
    retraced = (_retraced(after_tempting, (*first, *answer_line)) for first in ((), back))
    return Proof("moves", answer_line, (tempting, *next(filter(None, retraced), other.moves)))


def _retraced(position: Position, line: tuple[Move, ...]) -> list[Move] | None:
    """`line` played from a slightly different position, if it wins there too."""
    moves: list[Move] = []
    for wanted in line:
        fitting = [move for move in position.legal_moves() if alike(move, wanted)]
        if fitting:
            moves.append(wanted if wanted in fitting else fitting[0])
            position = position.play(moves[-1])
    return moves if position.won else None


def played_out(position: Position) -> list[Move]:
    """The hint's moves from here to its last card move, less any idle trip round the stock."""
    game, moves = Game.from_position(position), []
    since_a_card_moved = [position.waste]
    while move := hinted_move(game.view):
        game.play(move)
        moves.append(move)
        waste = game.position.waste
        if not move.is_turn:
            since_a_card_moved = []
        elif waste in since_a_card_moved:
            circle = len(since_a_card_moved) - since_a_card_moved.index(waste)
            del moves[-circle:], since_a_card_moved[-circle:]
        since_a_card_moved.append(waste)
    while moves and moves[-1].is_turn:
        moves.pop()
    return moves


def lead_over(
    shown: Memory, answer: Move, tempting: Move, wanted: int = 0, budget: int = DEFAULT_BUDGET
) -> int:
    """In how many more of 100 reshuffles of the unshown cards `answer` wins than `tempting`.

    A search left undecided counts against the answer, so the true lead is at least this. Such
    searches get more nodes, up to `budget`, only while they decide if the lead is `wanted`.
    """
    tables = reshuffles(shown, RESHUFFLES)
    # Starting from the worst, each win after the answer and each loss after the other adds one.
    searches = [
        (table.play(move), move is answer) for table in tables for move in (answer, tempting)
    ]
    lead, nodes = -RESHUFFLES, _FIRST_BUDGET
    while True:
        verdicts = [verdict_of(after, min(nodes, budget)) for after, _ in searches]
        results = list(zip(searches, verdicts, strict=True))
        lead += sum(found == ("winnable" if ours else "lost") for (_, ours), found in results)
        searches = [search for search, found in results if found == "undecided"]
        if not lead < wanted <= lead + len(searches) or nodes >= budget:
            return lead
        nodes *= 10
