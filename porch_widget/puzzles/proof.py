"""That a puzzle is proved and fair, and the lines that show it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from ..advice import hinted_move
from ..advice.habits import Theme
from ..advice.judging.judgement import is_aimless
from ..advice.judging.odds import compare_steps
from ..advice.mistakes import spot_mistake
from ..analysis.effort import usual_effort
from ..analysis.luck import reshuffles
from ..klondike import Game, Memory, Move, Position
from ..klondike.moves import alike
from ..solver import DEFAULT_BUDGET, solve, verdict_of
from ..solver.steps import run_to_end
from ..text import sentences, tr
from .plans import fitted
from .wording import Price

RESHUFFLES = 100
LINE_BUDGET = min(200_000, DEFAULT_BUDGET)
"""A player waits for a line, so the search for one is short."""
_FIRST_BUDGET = 2_000


class Unproved(ValueError):
    """Two moves that make no puzzle. The message says what the solver found instead."""

    def __init__(self, reason: str, for_programmers: str = "") -> None:
        super().__init__(sentences(reason, for_programmers))
        self.reason = reason
        """As much of the message as a page shows."""


class Proof(NamedTuple):
    """What the tempting move costs, and the two lines that show it."""

    cost: Price
    answer_line: tuple[Move, ...]
    tempting_line: tuple[Move, ...]


def shown_of(position: Position, shows_stock: bool) -> Memory:
    """What a puzzle shows: the table, perhaps the stock, and nothing of the moves before.

    A puzzle is about winning, even if it comes from a game for money.
    """
    view = position.view
    if view.rules.for_money:
        view = replace(view, rules=replace(view.rules, scoring=None))
    if shows_stock:
        return Memory(view, position.stock, position.waste)
    return Memory.of_view(view)


def gains_nothing(shown: Memory, move: Move) -> bool:
    """Whether `move` plainly gets nowhere: it only puts the decision off, or frees no card."""
    mistake = spot_mistake(shown, move)
    fruitless = (Theme.IDLE_SHIFT, Theme.EMPTY_COLUMN, Theme.NEEDLESS_WASTE)
    return is_aimless(shown, move) or bool(mistake and (move.is_turn or mistake.kind in fruitless))


def prove(
    position: Position, shown: Memory, answer: Move, tempting: Move, budget: int | None = None
) -> Proof:
    """Show that `tempting` does worse than `answer`, or raise `Unproved`."""
    after_answer, after_tempting = position.play(answer), position.play(tempting)
    right, wrong = position.describe(answer), position.describe(tempting)
    if alike(answer, tempting):
        raise Unproved(tr("The answer and the tempting move come to the same: {move}.", move=right))
    win = solve(after_answer, budget)
    clearly_ahead = (
        run_to_end(compare_steps(shown, tempting, answer, usual_effort().scrutiny)).gap > 0
    )
    if win.verdict != "winnable" and clearly_ahead:
        return Proof("odds", (answer, *played_out(after_answer)), line_after(position, [tempting]))
    if win.verdict == "lost":
        raise Unproved(tr("The answer, {move}, loses the game.", move=right))
    if win.verdict == "undecided":
        raise Unproved(tr("The answer, {move}, could not be shown to win.", move=right))
    answer_line = (answer, *win.moves)
    other = solve(after_tempting, budget)
    if other.verdict == "undecided" and clearly_ahead:
        return Proof("odds", answer_line, (tempting, *played_out(after_tempting)))
    if other.verdict == "undecided":
        raise Unproved(tr("The solver could not settle the tempting move, {move}.", move=wrong))
    if other.verdict == "lost":
        return Proof("game", answer_line, dead_end(position, tempting))
    if clearly_ahead:
        return Proof("chances", answer_line, (tempting, *other.moves))
    if not gains_nothing(shown, tempting):
        raise Unproved(
            tr("The tempting move, {move}, wins too, and about as often.", move=wrong),
            "find_puzzles(game) gives the decisions of a game that do make puzzles, "
            "some of them only with shows_stock=True.",
        )
    return Proof("moves", answer_line, idle_line(position, tempting, answer_line))


def line_after(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """These moves and then a win, or else as far as the hint gets."""
    after = reduce(Position.play, moves, position)
    return (*moves, *(solve(after, LINE_BUDGET).moves or played_out(after)))


def idle_line(position: Position, idle: Move, answer_line: tuple[Move, ...]) -> tuple[Move, ...]:
    """A win after a move that gains nothing.

    The solver's lines vary in length by chance, so the answer's own line is shown again if it can
    be: as it is, or after taking the idle move back.
    """
    after = position.play(idle)
    back = [move for move in after.legal_moves() if move.card and move.card is idle.card][:1]
    for first in ((), back):
        if retraced := _retraced(after, (*first, *answer_line)):
            return (idle, *retraced)
    return line_after(position, [idle])


def _retraced(position: Position, line: tuple[Move, ...]) -> list[Move] | None:
    """`line` played from a slightly different position, if it wins there too."""
    moves: list[Move] = []
    for wanted in line:
        if move := fitted(wanted, position):
            moves.append(move)
            position = position.play(move)
    return moves if position.won else None


def dead_end(position: Position, tempting: Move) -> tuple[Move, ...]:
    """A losing move and the hint's after it; or, if no card can move, a pass that shows as much."""
    at = position.play(tempting)
    if moves := played_out(at):
        return (tempting, *moves)
    while at.can_turn and (at.stock or at.pass_number == position.pass_number):
        at = at.play(Move.TURN)
        moves.append(Move.TURN)
    return (tempting, *moves)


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
