"""A second try at a mistake. Any move that is as good as the review's own is accepted."""

from ..advice.mistakes import spot_mistake
from ..english import capitalised
from ..klondike import Game, Move
from ..klondike.moves import alike
from ..solver import verdict_steps
from ..solver.steps import Steps, run_to_end
from .effort import usual_effort
from .findings import Finding, Judgement
from .luck import doomed_steps
from .odds import coach_plays_steps, compare_steps, is_aimless, why_worse
from .reasons import beyond_the_hint


def judge_retry(game: Game, finding: Finding, move: Move | str) -> Judgement:
    """Judge `move`, played at `game.after(finding.index)` in place of the mistake."""
    return run_to_end(judge_retry_steps(game, finding, move))


def judge_retry_steps(game: Game, finding: Finding, move: Move | str) -> Steps[Judgement]:
    """`judge_retry`, in steps. An illegal move raises `IllegalMove`."""
    if finding.better is None:
        raise ValueError(f"Move {finding.index + 1} was no mistake, so there is none to retry.")
    before, move, effort = game.after(finding.index), Move(move), usual_effort()
    after, memory = before.position.play(move), before.memory
    words = capitalised(before.position.describe(move))
    if alike(move, finding.move):
        return Judgement("wrong", f"{words}: that comes to the same as the move in the game.")
    if alike(move, finding.better):
        keeps = " The game can still be won." * (finding.cost == "game")
        return Judgement("right", f"{words}: that is the better move.{keeps}")

    if not (yield from coach_plays_steps(memory, move)):
        odds = yield from compare_steps(memory, move, finding.better, effort)
        if odds.gap > 0:
            return Judgement("wrong", why_worse(memory, move, finding.better, odds))
        if odds.gap == 0 and (mistake := spot_mistake(memory, move, finding.better)):
            return Judgement("wrong", mistake.fault)
        if odds.gap == 0 and is_aimless(memory, move):
            return Judgement("wrong", f"{words}: that leads to nothing, and costs moves too.")
    as_good = (
        f"{words}: on the cards seen, that is as good as the review's move "
        f"({before.position.describe(finding.better)})."
    )
    if finding.cost != "game":
        return Judgement("right", as_good)
    verdict = yield from verdict_steps(after, effort.proof_nodes)
    if verdict == "winnable":
        return Judgement("right", f"{as_good} The game can still be won.")
    if verdict == "undecided":
        return Judgement("right", f"{as_good} The solver could not settle whether it wins.")
    if (yield from doomed_steps(memory, move, finding.better, effort)):
        loses = f"{words}: that loses the game too, and not by bad luck."
        return Judgement("wrong", loses + beyond_the_hint(memory, move))
    return Judgement("right", f"{as_good} By bad luck it loses this deal too.")
