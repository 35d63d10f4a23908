"""The player's results, each with its analysis, which is kept in the store beside the game."""

from __future__ import annotations

import json
from functools import cache
from itertools import chain
from typing import Any
from zlib import crc32

from ..advice.coaching import is_reduced, weights
from ..advice.habits import Theme, worth
from ..klondike import Rules
from ..klondike.record_reader import read_record
from ..solver.steps import Steps
from ..storage import Entry, Store
from ..storage.checks import compact_json
from ..storage.results import standing_results
from ..storage.rows import ANALYSIS, Query
from .analysis import Analysis, Sample, analysis_steps
from .summary import Insights
from .tallies import THEMES, Count, Tally

VERSION = 3
"""Raise it when a change to the habits, the hint or the row's layout should redo every analysis."""
RECENT_GAMES = 50
"""Habits are judged on so many of a draw's latest games, so that one that is cured drops out."""

_LARGEST = 100_000
_rules = cache(Rules)


class History:
    """The games that count in the statistics and have a record, as they stood when loaded."""

    def __init__(self, store: Store, results: list[Entry], rows: dict[str, object]) -> None:
        self._store = store
        self.results = results
        """The oldest first."""
        self._analyses: dict[str, Analysis | None] = {}
        """By the game's id. None stands for a game whose record cannot be replayed."""
        for entry in results:
            try:
                self._analyses[entry.id] = _read(entry, rows[ANALYSIS + entry.id])
            except (LookupError, ValueError, TypeError, RecursionError):
                continue  # Missing, out of date or damaged: it can always be worked out again.

    @classmethod
    async def load(cls, store: Store, showing: str | None = None) -> History:
        """`showing` is the try on the table, which has not ended merely by being stuck."""
        results = [entry for entry in await standing_results(store, showing) if entry.record]
        return cls(store, results, dict(await store.backend.read(Query((ANALYSIS,)))))

    @property
    def waiting(self) -> list[Entry]:
        """The games still to be analysed, the newest first."""
        return [entry for entry in reversed(self.results) if entry.id not in self._analyses]

    @property
    def insights(self) -> Insights:
        analyses = (self._analyses.get(entry.id) for entry in self.results)
        return Insights([analysis for analysis in analyses if analysis], RECENT_GAMES)

    def keep(self, entry: Entry, analysis: Analysis | None) -> None:
        self._analyses[entry.id] = analysis
        self._store.backend.write({ANALYSIS + entry.id: _written(entry, analysis)})


def entry_steps(entry: Entry) -> Steps[Analysis | None]:
    """The analysis of a stored game; None if its record cannot be replayed."""
    try:
        game = read_record(entry.record or "")
    except ValueError:
        return None
    return (yield from analysis_steps(game))


async def costliest_habit(store: Store) -> Theme | None:
    """From the games that are already analysed; None if no habit stands out."""
    habits = (await History.load(store)).insights.habits
    return habits[0].theme if habits else None


@cache
def _method() -> str:
    """Names the way in which games are analysed. Two ways' figures must not share a chart."""
    files = [worth.STORED] if is_reduced() else [worth.STORED, weights.STORED]
    return "-".join([str(VERSION), *(f"{crc32(one.path.read_bytes()):08x}" for one in files)])


def _heading(entry: Entry) -> list[str]:
    """What a row must begin with to be of use. A record ends in its checksum."""
    return [_method(), (entry.record or "")[-8:]]


def _written(entry: Entry, analysis: Analysis | None) -> str:
    if analysis is None:
        return compact_json(_heading(entry))
    tallies, haste, neglect = analysis.counts
    counts = [*(tallies[theme] for theme in THEMES), haste, neglect]
    help = analysis.advised + analysis.led
    found = help, analysis.undone, analysis.given_away, counts, analysis.samples
    return compact_json([*_heading(entry), *found])


def _read(entry: Entry, text: Any) -> Analysis | None:
    row = json.loads(text)
    if row[:2] != _heading(entry):
        raise ValueError("The row is out of date.")
    if len(row) == 2:
        return None
    help, undone, given_away, counts, found = row[2:]
    samples = {Theme(theme): Sample(*sample) for theme, sample in dict(found).items()}
    numbers = set(chain(*counts, *samples.values()))
    if not all(type(number) is int and 0 <= number < _LARGEST for number in numbers):
        raise ValueError("A count is damaged.")
    if not (given_away is None or abs(given_away) < _LARGEST):
        raise ValueError("The chances given away are damaged.")
    *tallies, haste, neglect = map(Tally._make, counts)
    count = Count(dict(zip(THEMES, tallies, strict=True)), haste, neglect)
    rules = _rules(entry.draw, entry.passes, entry.scoring)
    facts = entry.record or "", entry.deal, rules, entry.moves, entry.won
    return Analysis(*facts, bool(help), bool(undone), count, samples, given_away, help == 2)
