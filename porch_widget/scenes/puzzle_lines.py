"""A puzzle on the study board: its tempting line beside its answer, each with its reasons."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from ..klondike import Card, Game
from ..puzzles.proof import shown_of
from ..studies import Node, Setup, Study
from ..text import tr, tr_plural
from .snapshot import Note
from .stage import Stage
from .study import StudyScene
from .studying import Side
from .wording import move_sentence

if TYPE_CHECKING:
    from ..protocol import Tone
    from ..puzzles import Problem


class GivenLines(NamedTuple):
    """A study of one line or two, with what its scene is to add."""

    study: Study
    ends: list[Node]
    game: Game
    """At the end of the first line, with any moves that came before the study's start."""
    sides: tuple[Side, Side] | None = None
    remarks: Mapping[int, Note] = {}
    shown: tuple[Card, ...] = ()


def both_lines_of(problem: Problem, stage: Stage, help: Iterable[str]) -> StudyScene:
    given = lines_of(problem)
    scene = StudyScene(stage, given.study, help, sides=given.sides)
    scene.display.remarks, scene.display.always_shown = given.remarks, given.shown
    scene.go_to_step(1)
    return scene


def lines_of(problem: Problem) -> GivenLines:
    """The advice there goes by what the puzzle shows, as its judge does."""
    game = problem.game
    study = Study(Setup.where(game, shown_of(game.position, problem.shows_stock)))
    sides, remarks = [], {}
    lines: list[tuple[str, Tone]] = [
        (tr("The better move"), "good"),
        (tr("The tempting move"), "warning"),
    ]
    for (title, tone), moves, why in zip(
        lines,
        (problem.answer_line, problem.tempting_line),
        (problem.why_right, problem.why_wrong),
        strict=True,
    ):
        end = study.play_line(first := study.play(study.root, moves[0]), moves[1:])
        study.annotate(end, _how_it_ends(end.game, len(moves)))
        study.annotate(first, why, problem.cards)
        remarks[first.id] = Note("", tone=tone)
        opening = Note(move_sentence(game.view, moves[0]), move=moves[0])
        sides.append(Side(title, end, opening))
    shown = (game.position.stock + game.position.waste) * problem.shows_stock
    (better, tempting), tempted = sides, game.copy()
    for move in problem.tempting_line:
        tempted.play(move)
    return GivenLines(
        study, [tempting.end, better.end], tempted, (tempting, better), remarks, shown
    )


def _how_it_ends(game: Game, moves: int) -> str:
    if game.won:
        return tr_plural(
            "Won in {count} move, by the solver, which sees every card.",
            "Won in {count} moves, by the solver, which sees every card.",
            moves,
        )
    return tr_plural(
        "It ends here, with {count} card home.",
        "It ends here, with {count} cards home.",
        game.position.cards_home,
    )
