"""A saved study's title and facts. They are stored in English, and translated when listed.

To work them out afresh would mean playing through every study in the list.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from ..english import counted
from ..klondike import Rules
from ..text import tr, tr_plural
from .wording import moves_fact

if TYPE_CHECKING:
    from ..studies import Study

_COUNTED = re.compile(r"(\d{1,3}(?:,\d{3})?) (move|line|note|cards unknown)s?")
_RULES = re.compile(r"Draw ([13])(?:, (one pass|three passes))?(?:, (Windows|Vegas) scoring)?")
_PASSES = {"one pass": 1, "three passes": 3}


def title_to_store(study: Study) -> str:
    game = study.root.game
    if game.deal:
        return f"Study of deal {game.deal.number}" if game.deal.number else "Study of a deal"
    return " ".join(["Position with", *(str(run[-1]) for run in game.view.face_up if run)])


def title_as_shown(stored: str) -> str:
    """One that the player gave is left as it is."""
    if found := re.fullmatch(r"Study of deal (\d+)", stored):
        return tr("Study of deal {number}", number=found[1])
    if found := re.fullmatch(r"Position with ((?:\w+[♣♦♥♠] ?)+)", stored):
        return tr("Position with {cards}", cards=found[1])
    return tr("Study of a deal") if stored == "Study of a deal" else stored


def facts_to_store(study: Study) -> list[str]:
    lines = sum(not node.children for node in study.nodes.values())
    notes = sum(bool(node.note) for node in study.nodes.values())
    facts = [str(study.root.game.rules), counted(len(study.nodes) - 1, "move")]
    facts += [counted(lines, "line")] * (lines > 1) + [counted(notes, "note")] * bool(notes)
    return facts + [f"{len(study.unknown)} cards unknown"] * bool(study.unknown)


def fact_as_shown(stored: str) -> str:
    if found := _COUNTED.fullmatch(stored):
        count = int(found[1].replace(",", ""))
        return {
            "move": moves_fact(count),
            # Translators: a line is one way through a study, from its start to an end.
            "line": tr_plural("{count} line", "{count} lines", count),
            "note": tr_plural("{count} note", "{count} notes", count),
            "cards unknown": tr_plural("{count} card unknown", "{count} cards unknown", count),
        }[found[2]]
    if found := _RULES.fullmatch(stored):
        scoring: Any = found[3] and found[3].lower()
        return Rules(int(found[1]), _PASSES.get(found[2]), scoring).words
    return stored
