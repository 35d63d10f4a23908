"""The coach's list and the judge's verdicts, as the bench shows them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..klondike import Move, Rules
from ..protocol import Action, Odds, OddsRow, Tone
from ..text import capitalised, tr
from .snapshot import Note, action

if TYPE_CHECKING:
    from ..advice.coaching import Choice
    from ..advice.judging import Judgement

_VERDICTS: dict[str, tuple[str, Tone]] = {
    "right": (tr("A good move"), "good"),
    "playable": (tr("Playable, but there is better"), "plain"),
    "wrong": (tr("There is a better move"), "warning"),
}


def measure_of(rules: Rules) -> str:
    return tr("Score to expect") if rules.for_money else tr("Chance of winning")


def odds_of(choices: Sequence[Choice], rules: Rules, current: int) -> Odds:
    """Each row asks for its plan to be shown."""
    rows: list[OddsRow] = [
        {
            "label": _label_of(choice),
            "figure": choice.figure,
            "share": round(choice.prospect.worth, 3),
            "intent": {"type": "plan", "index": index},
            "current": index == current,
        }
        for index, choice in enumerate(choices)
    ]
    return {"title": measure_of(rules), "rows": rows}


def _label_of(choice: Choice) -> str:
    label = capitalised(choice.label)
    # Translators: one of the coach's plans, which is also the one that the hint gives.
    return tr("{plan} (the hint)", plan=label) if choice.hinted else label


def play_button(judged: Judgement | None = None) -> Action:
    label = tr("Play it anyway") if judged and not judged.accepted else tr("Play it")
    return action(label, "follow")


def verdict_note(
    judged: Judgement,
    actions: Sequence[Action],
    move: Move | None = None,
    number: int | None = None,
) -> Note:
    """`move` is lit, if it has not been made. `number` names one that has."""
    title, tone = _VERDICTS[judged.outcome]
    title = tr("No move helps") if judged.odds and not judged.best else title
    title = judged.breaks.label if judged.breaks else title
    title = tr("Move {number}: {title}", number=number, title=title) if number else title
    return Note(judged.text, title, tone, move, judged.cards, actions=actions, is_verdict=True)
