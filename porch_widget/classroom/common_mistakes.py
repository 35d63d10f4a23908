"""The positions in which most students went wrong, and what each of them played there."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..advice.mistakes import spot_mistake
from ..klondike import Card, Memory, Move, Unreadable, View
from ..puzzles import puzzle
from ..solver.steps import Steps
from ..text import capitalised, sentences, tr
from .assessments import Assessment
from .assignment import AssignedTask
from .students import Played, Student

_MOST_SHOWN = 3
_MOVES_COMPARED = 300

_spotted = lru_cache(maxsize=4096)(spot_mistake)


class Play(NamedTuple):
    """A move, and who made it."""

    words: str
    fault: str
    """Empty if nothing was found wrong with it."""
    names: list[str]


class CommonMistake(NamedTuple):
    title: str
    view: View
    plays: list[Play]
    """The commonest first."""
    advice: str
    stock: Sequence[Card] = ()
    """For a puzzle that shows it: the waste and then the stock, in the order of turning."""

    @property
    def reached(self) -> int:
        return sum(len(play.names) for play in self.plays)

    @property
    def erred(self) -> int:
        return sum(len(play.names) for play in self.plays if play.fault)


class _Visit(NamedTuple):
    student: Student
    played: Played
    move_index: int

    @property
    def decision(self) -> tuple[Memory, Move]:
        return next(self.played.game.decisions(self.move_index))


class _Verdict(NamedTuple):
    name: str
    move: Move
    fault: str = ""
    advice: str = ""


def common_mistakes_steps(
    students: list[Student], assessments: Mapping[str, Assessment]
) -> Steps[list[CommonMistake]]:
    """The worst few, of those that at least two students reached."""
    found: dict[Hashable, CommonMistake] = {}

    def worst() -> list[CommonMistake]:
        shared = (
            common_mistake
            for common_mistake in found.values()
            if common_mistake.erred and common_mistake.reached > 1
        )
        return sorted(shared, key=_rank)[:_MOST_SHOWN]

    for task in dict.fromkeys(task for student in students for task in student.work.answers):
        with suppress(Unreadable):  # A puzzle that only a later release has.
            found[task] = yield from _in_puzzle(task, students)
    for visits in (yield from _shared_positions(students)):
        # The most visited come first, and no more can go wrong in a position than reach it.
        if len(shown := worst()) == _MOST_SHOWN and _visitors(visits) <= shown[-1].erred:
            break
        common_mistake = _in_games(visits, assessments)
        # Turning on past one chance makes a position for each turn, and one of them will do.
        columns = visits[0].played.task, common_mistake.view.face_up
        if common_mistake.erred and _rank(common_mistake) <= _rank(
            found.get(columns, common_mistake)
        ):
            found[columns] = common_mistake
        yield None
    return worst()


def _visitors(visits: list[_Visit]) -> int:
    return len({visit.student for visit in visits})


def _rank(common_mistake: CommonMistake) -> tuple[int, bool, int]:
    return -common_mistake.erred, not common_mistake.advice, -common_mistake.reached


def _shared_positions(students: list[Student]) -> Steps[list[list[_Visit]]]:
    """Two games are in one position if the columns, the foundations and the waste look the same."""
    by_columns: dict[Hashable, dict[Hashable, list[_Visit]]] = defaultdict(dict)
    for student in students:
        for played in student.games:
            columns, on_these = None, by_columns[None]
            for index, position in enumerate(played.game._positions()[:_MOVES_COMPARED]):
                if position.face_up is not columns:  # Most moves are turns, which leave them be.
                    columns, hidden = position.face_up, tuple(map(len, position.face_down))
                    on_these = by_columns[played.task, columns, hidden]
                look = position.foundations, position.waste[-1:]
                on_these.setdefault(look, []).append(_Visit(student, played, index))
            yield None
    alike = (same for visits in by_columns.values() for same in visits.values())
    shared = (same for same in alike if len(same) > 1 and _visitors(same) > 1)
    return sorted(shared, key=_visitors, reverse=True)


def _in_games(visits: list[_Visit], assessments: Mapping[str, Assessment]) -> CommonMistake:
    """A student who came here more than once is shown with their first wrong move, if any."""
    verdicts: dict[Student, _Verdict] = {}
    shown = None
    for visit in visits:
        if visit.student not in verdicts or not verdicts[visit.student].fault:
            verdict = _verdict(visit, assessments[visit.played.record])
            if verdict.fault or visit.student not in verdicts:
                verdicts[visit.student] = verdict
            shown = shown or (visit if verdict.fault else None)
    shown = shown or visits[0]
    title = shown.student.work.assignment.title_of(shown.played.task)
    # Translators: {task} is such as "Deal 14".
    title = tr("{task}, move {number}", task=title, number=shown.move_index + 1)
    return _common_mistake(title, shown.decision[0].view, [*verdicts.values()])


def _verdict(visit: _Visit, assessment: Assessment) -> _Verdict:
    name, (memory, move) = visit.student.name, visit.decision
    lost = assessment.lost_at == visit.move_index
    # A turn with nothing else to play needs no closer look, and most moves are that.
    mistake = len(memory.view.legal_moves()) > 1 and _spotted(memory, move)
    if mistake and (lost or not mistake.kind.habit.costs_only_moves):
        advice = sentences(tr("Better: {move}.", move=mistake.remedy), mistake.kind.habit.rule)
        # Translators: "it" is a move.
        fault = sentences(mistake.fault, tr("It lost the game.") if lost else None)
        return _Verdict(name, move, fault, advice)
    # Translators: "it" is a move.
    unlucky = tr("It breaks no habit, but as the hidden cards lay it lost the game.")
    return _Verdict(name, move, unlucky if lost else "")


def _in_puzzle(task: AssignedTask, students: list[Student]) -> Steps[CommonMistake]:
    problem, faults, verdicts = puzzle(task.name), dict[Move, str](), []
    position = problem.position
    legal = position.legal_moves()
    for student in students:
        answer = student.work.answers.get(task)
        if answer and answer.first_move and (move := Move(answer.first_move)) in legal:
            if move not in faults:
                judgement = yield from problem.judge_steps(move)
                faults[move] = judgement.text if judgement.outcome == "wrong" else ""
            verdicts.append(_Verdict(student.name, move, faults[move], problem.why_right))
    title = next(one for one in students if task in one.marks).work.assignment.title_of(task)
    stock = position.waste + position.stock if problem.shows_stock else ()
    return _common_mistake(title, position.view, verdicts)._replace(stock=stock)


def _common_mistake(title: str, view: View, verdicts: list[_Verdict]) -> CommonMistake:
    # What a student has seen of the stock can make one move right for them and wrong for another.
    plays: dict[tuple[Move, bool], Play] = {}
    for name, move, fault, _ in verdicts:
        play = Play(capitalised(view.describe(move)), fault, [])
        plays.setdefault((move, bool(fault)), play).names.append(name)
    advice = next((verdict.advice for verdict in verdicts if verdict.advice), "")
    return CommonMistake(
        title, view, sorted(plays.values(), key=lambda play: -len(play.names)), advice
    )
