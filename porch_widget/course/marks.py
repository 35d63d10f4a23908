"""Checks a reader's rule against the right one, on the moves of real games."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from ..klondike import KING, Deal, Game, Move, View
from ..klondike.pictures import picture_html
from . import habits
from .habits import Rule

_DEALS = range(1, 13)


def _goes_home_safely(view: View, move: Move) -> bool:
    return move.card is not None and move.is_home and view.is_safe(move.card)


def _king_uncovers(view: View, move: Move) -> bool:
    return move.card is not None and move.card.rank == KING and habits.uncovers(view, move)


_ANSWERS: dict[str, Rule] = {"king_uncovers": _king_uncovers, "goes_home_safely": _goes_home_safely}


@dataclass(frozen=True, repr=False)
class Marking:
    """What a check found: words, and the position that they are about if the rule went wrong."""

    text: str
    view: View | None = None
    move: Move | None = None

    @property
    def right(self) -> bool:
        return self.view is None

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        words = f"<p>{escape(self.text)}</p>"
        lit = [self.move.card] if self.move and self.move.card else []
        return words + picture_html(self.view, lit) if self.view else words


def check(rule: Rule, answer: Rule | None = None) -> Marking:
    """Mark a student's `rule(view, move)` against your `answer`, on the moves of real games.

    The rules that lesson 6 asks for need no answer, and are known by their names.
    """
    if not (answer := answer or _ANSWERS.get(getattr(rule, "__name__", ""))):
        raise ValueError(f"Give the answer too. It is known only for {' and '.join(_ANSWERS)}.")
    questions = list(_moves_of_real_games())
    for view, move in questions:
        if fault := _fault(rule, answer, view, move):
            words = f"Not yet. Asked about “{view.describe(move)}” here, your rule {fault}"
            return Marking(words, view, move)
    return Marking(f"Right! Your rule judged all {len(questions):,} moves correctly.")


def _fault(rule: Rule, answer: Rule, view: View, move: Move) -> str | None:
    try:
        given = rule(view, move)
    except Exception as error:
        return f"raised {type(error).__name__}: {error}"
    wanted = bool(answer(view, move))
    return None if bool(given) == wanted else f"says {given!r}, and should say {wanted}."


def _moves_of_real_games() -> Iterator[tuple[View, Move]]:
    for number in _DEALS:
        game = Game(Deal.numbered(number))
        while played := habits.four_habits(view := game.view):
            yield from ((view, move) for move in view.legal_moves())
            game.play(played)
