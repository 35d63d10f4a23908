"""The hint, the coach, the detectors, the review and the judges agree, or say why they differ."""

from dataclasses import replace

import pytest

from porch_widget import Rules, coach
from porch_widget.advice import ranked_hints
from porch_widget.advice.mistakes import spot_mistake
from porch_widget.analysis.effort import usual_effort
from porch_widget.analysis.retry import judge_retry
from porch_widget.analysis.review import review_steps
from porch_widget.course import four_habits
from porch_widget.course.habits import LAPSES
from porch_widget.experiments import play
from porch_widget.klondike import Memory
from porch_widget.klondike.moves import alike
from porch_widget.solver.steps import run_to_end
from tests.course.notebooks import decisions, tasks
from tests.puzzles.samples import sample

pytestmark = pytest.mark.skipif(
    usual_effort().reduced, reason="uncompiled, there are too few playouts to tell moves apart"
)

PLAYERS = {"hint": "hint", "coach": "coach", "simple": "simple", "habits": four_habits, **LAPSES}
GAMES = [
    *((name, Rules(draw)) for name in ("hint", "coach", "simple", "habits") for draw in (1, 3)),
    *((name, Rules()) for name in LAPSES),
    *(
        (name, Rules(draw, passes))
        for name in ("hint", "simple")
        for draw, passes in ((1, 1), (3, 3))
    ),
]
SOURCES = {
    **{f"puzzle {problem.name}": problem for problem in sample(2)},
    **{f"decision {name}": problem for name, problem in decisions().items()},
    **{f"task {name}": task for name, task in tasks().items()},
    **{f"{name}, {rules}": (name, seed, rules) for seed, (name, rules) in enumerate(GAMES, 300)},
}
POSITIONS_OF_A_GAME = 25


def mistakes_reviewed(game, chart_points):
    effort = replace(usual_effort(), chart_points=chart_points)
    findings = run_to_end(review_steps(game, effort)).findings
    return {finding.index: finding for finding in findings if finding.nature == "mistake"}


def disagreements(game, problem=None, finding=None):
    """Each case, in this position, of one teacher condemning what another recommends."""
    memory, coaching = game.memory, coach(game)
    best, *next_best = ranked_hints(game.view)
    spotted = {move: found for move in game.legal_moves() if (found := spot_mistake(memory, move))}

    advice = [("hint", best.move), ("coach", coaching.move)]
    advice += [("detector", mistake.better) for mistake in spotted.values()]
    verdicts = [("detector", move, mistake.text) for move, mistake in spotted.items()]
    if problem:
        advice.append(("puzzle", problem.answer))
        judged = {move: problem.judge(move) for move in game.legal_moves()}
        verdicts += [("puzzle", move, one.text) for move, one in judged.items() if not one.accepted]
    if finding:
        advice.append(("review", finding.better))
        verdicts.append(("review", finding.move, finding.text))
        # A retry is judged by the review's standard, so only its verdicts on advice are news.
        retried = {
            move: judge_retry(game, finding, move) for move in (best.move, coaching.move) if move
        }
        verdicts += [
            ("retry", move, one.text)
            for move, one in retried.items()
            if not one.accepted and not alike(move, finding.move)
        ]

    def explained(adviser, move, critic, words):
        # The others may pass on the hint's move, and are then excused as it is.
        if alike(move, best.move) and "The hint would do the same" in words:
            return True
        # The coach may first turn to a card that it remembers, and that the puzzle does not show.
        if (adviser, critic) == ("coach", "puzzle") and move.is_turn and not problem.shows_stock:
            return judged[move].outcome == "playable"
        owned_up = coaching.breaks and "The usual habit says" in coaching.text
        return adviser == "coach" and owned_up and (critic == "detector" or move in spotted)

    for adviser, move in advice:
        for critic, condemned, words in verdicts:
            # A detector only knows the habits. A judge that plays games out may find better.
            outranked = adviser == "detector" and critic != "detector" and "cut" in words
            if (
                move
                and alike(condemned, move)
                and not outranked
                and not explained(adviser, move, critic, words)
            ):
                yield f"the {adviser} advises {move}, and the {critic} says: {words}\n{game}"
    for hint in next_best:
        if mistake := spot_mistake(Memory.of_view(game.view), hint.move):
            yield f"the hint offers {hint.move} next, and the detector says: {mistake}\n{game}"


def start_of_the_last_lapse(game):
    """The review tells of a mistake made several times running at its first move."""
    mistakes = [spot_mistake(memory, move) for memory, move in game.decisions()]
    index = len(mistakes) - 1
    while index and mistakes[index] and mistakes[index].repeats(mistakes[index - 1]):
        index -= 1
    return index


def at_a_decision(problem):
    game = problem.game
    tempted = game.copy()
    tempted.play(problem.tempting)
    findings = mistakes_reviewed(tempted, chart_points=2)
    told = findings.get(game.move_count) or findings.get(start_of_the_last_lapse(tempted))
    if problem.theme.habit.applies(game.rules) and (told and told.kind) is not problem.theme:
        yield f"the review does not name the tempting move's habit: {told}"
    yield from disagreements(game, problem, findings.get(game.move_count))


def in_a_game(name, number, rules):
    game = play(PLAYERS[name], number, rules)
    findings = mistakes_reviewed(game, chart_points=60)
    choices = [
        n for n, (memory, _) in enumerate(game.decisions()) if len(memory.view.legal_moves()) > 1
    ]
    for index in {*findings, *choices[:: len(choices) // POSITIONS_OF_A_GAME + 1]}:
        yield from disagreements(game.after(index), finding=findings.get(index))


def in_a_task(task):
    game = task.game.copy()
    for move in task.solution:
        yield from disagreements(game)
        if mistake := spot_mistake(game.memory, move):
            yield f"the task asks for {move}, and the detector says: {mistake}"
        game.play(move)


@pytest.mark.parametrize("name", SOURCES)
def test_none_condemns_what_another_recommends_without_saying_why(name):
    source = SOURCES[name]
    if isinstance(source, tuple):
        found = in_a_game(*source)
    else:
        found = in_a_task(source) if hasattr(source, "solution") else at_a_decision(source)
    assert "\n\n".join(found) == ""
