"""A second try at a mistake. Any move that is as good as the review's own is accepted."""

from dataclasses import replace

from ..advice.drawbacks import beyond_the_hint
from ..advice.judging import Judgement
from ..advice.judging.judgement import beside_steps
from ..klondike import Game, Move
from ..klondike.moves import alike
from ..solver import verdict_steps
from ..solver.steps import Steps, run_to_end
from ..text import capitalised, sentences, tr
from .effort import usual_effort
from .findings import Finding
from .luck import doomed_steps

_IN_THIS_DEAL = {
    "winnable": tr("The game can still be won."),
    "undecided": tr("The solver could not settle whether it wins."),
    "lost": tr("By bad luck it loses this deal too."),
}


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
        return Judgement(
            "wrong", tr("{move}: that comes to the same as the move in the game.", move=words)
        )
    if alike(move, finding.better):
        keeps = _IN_THIS_DEAL["winnable"] if finding.cost == "game" else None
        return Judgement(
            "right", sentences(tr("{move}: that is the better move.", move=words), keeps)
        )

    found = yield from beside_steps(memory, move, finding.better, effort.scrutiny)
    if not found.accepted or finding.cost != "game":
        return found
    verdict = yield from verdict_steps(after, effort.proof_nodes)
    if verdict == "lost" and (yield from doomed_steps(memory, move, finding.better, effort)):
        loses = tr("{move}: that loses the game too, and not by bad luck.", move=words)
        return replace(found, outcome="wrong", text=sentences(loses, beyond_the_hint(memory, move)))
    return replace(found, text=sentences(found.text, _IN_THIS_DEAL[verdict]))
