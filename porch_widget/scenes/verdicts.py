"""The coach's list and the judge's verdicts, as the bench shows them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..klondike import Move, Rules
from ..protocol import Action, Odds, OddsRow, Tone
from ..text import capitalised
from .snapshot import Note, action

if TYPE_CHECKING:
    from ..advice.coaching import Choice
    from ..advice.judging import Judgement

_VERDICTS: dict[str, tuple[str, Tone]] = {
    "right": ("A good move", "good"),
    "playable": ("Playable, but there is better", "plain"),
    "wrong": ("There is a better move", "warning"),
}


def measure_of(rules: Rules) -> str:
    return "Score to expect" if rules.for_money else "Chance of winning"


def odds_of(choices: Sequence[Choice], rules: Rules, current: int) -> Odds:
    """Each row asks for its plan to be shown."""
    rows: list[OddsRow] = [
        {
            "label": capitalised(choice.label) + " (the hint)" * choice.hinted,
            "figure": choice.figure,
            "share": round(choice.prospect.worth, 3),
            "intent": {"type": "plan", "index": index},
            "current": index == current,
        }
        for index, choice in enumerate(choices)
    ]
    return {"title": measure_of(rules), "rows": rows}


def play_button(judged: Judgement | None = None) -> Action:
    return action("Play it anyway" if judged and not judged.accepted else "Play it", "follow")


def verdict_note(
    judged: Judgement,
    actions: Sequence[Action],
    move: Move | None = None,
    number: int | None = None,
) -> Note:
    """`move` is lit, if it has not been made. `number` names one that has."""
    title, tone = _VERDICTS[judged.outcome]
    title = "No move helps" if judged.odds and not judged.best else title
    title = judged.breaks.label if judged.breaks else title
    title = f"Move {number}: {title}" if number else title
    return Note(judged.text, title, tone, move, judged.cards, actions=actions, is_verdict=True)
