"""Puzzles in format 1: JSON, with their words and lines written out, as the lessons keep theirs."""

import json
from collections.abc import Iterable
from typing import Any

from ..advice.habits import Theme
from ..klondike import Card, Deal, Move, Rules, Unreadable
from .difficulty import middle_of
from .problem import Problem

FORMAT_VERSION = 1


def read_puzzles(text: str) -> list[Problem]:
    """The puzzles in a file that `write_puzzles` made."""
    stored = json.loads(text)
    if stored["version"] != FORMAT_VERSION:
        raise Unreadable(f"These puzzles are in format {stored['version']}, not {FORMAT_VERSION}.")
    return [_from_entry(entry) for entry in stored["puzzles"]]


def write_puzzles(problems: Iterable[Problem]) -> str:
    """Puzzles from numbered deals, as the text of a file."""
    stored = {"version": FORMAT_VERSION, "puzzles": [_entry(problem) for problem in problems]}
    return json.dumps(stored, ensure_ascii=False, indent=1) + "\n"


_AS_THEY_ARE = ("name", "level", "question", "shows_stock", "cost", "why_right", "why_wrong")
_LINES = ("moves", "answer_line", "tempting_line")


def _entry(problem: Problem) -> dict[str, object]:
    assert problem.deal is not None
    return {
        **{field: getattr(problem, field) for field in _AS_THEY_ARE},
        "theme": problem.theme,
        "deal": problem.deal.number,
        "draw": problem.start.rules.draw,
        "passes": problem.start.rules.passes,
        "cards": " ".join(card.code for card in problem.cards),
        **{field: " ".join(map(str, getattr(problem, field))) for field in _LINES},
    }


def _from_entry(entry: dict[str, Any]) -> Problem:
    deal = Deal.numbered(entry["deal"])
    fields = {field: entry[field] for field in _AS_THEY_ARE}
    fields |= {field: tuple(map(Move, entry[field].split())) for field in _LINES}
    return Problem(
        theme=Theme(entry["theme"]),
        deal=deal,
        start=deal.position(Rules(entry["draw"], entry["passes"])),
        cards=tuple(map(Card, entry["cards"].split())),
        rating=middle_of(entry["level"]),
        **fields,
    )
