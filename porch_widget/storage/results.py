"""How each try ended, as it is stored and as it is exported."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import NamedTuple

from ..klondike import DECK, LAST_DEAL_NUMBER, Rules, Unreadable
from ..klondike.record import NewerFormat
from ..klondike.rules import Scoring
from .checks import (
    Check,
    checked,
    compact_json,
    is_day,
    is_name,
    is_seconds,
    optional,
    read_json,
    whole,
)
from .saved import SavedGame

EXPORT_FORMAT = "porch-widget results"
EXPORT_VERSION = 1
LONGEST_IMPORT = 8_000_000
"""Characters: some 45,000 results, and within the 10 MB that Jupyter lets one message be."""

_CHECKS: dict[str, Check] = {
    "id": is_name,
    "ended": is_seconds,
    "deal": optional(whole(1, LAST_DEAL_NUMBER)),
    "daily": optional(is_day),
    "draw": whole(),
    "passes": optional(whole()),
    "scoring": optional(is_name),
    "home": whole(0, len(DECK)),
    "moves": whole(0),
    "seconds": is_seconds,
    "score": optional(whole()),
}


class Result(NamedTuple):
    """A try that was won or abandoned. Results sort in the order in which they ended."""

    ended: float
    """Seconds since 1970, UTC."""
    id: str
    deal: int | None
    daily: str | None
    draw: int
    passes: int | None
    scoring: Scoring | None
    home: int
    moves: int
    seconds: float
    score: int | None

    @property
    def won(self) -> bool:
        return self.home == len(DECK)

    @classmethod
    def of(cls, saved: SavedGame) -> Result:
        """The result of a try that ends now."""
        game = saved.game
        return cls(
            ended=round(time.time(), 6),
            id=saved.id,
            deal=game.deal.number if game.deal else None,
            daily=saved.daily.isoformat() if saved.daily else None,
            draw=game.rules.draw,
            passes=game.rules.passes,
            scoring=game.rules.scoring,
            home=game.position.cards_home,
            moves=game.move_count,
            seconds=round(max(saved.seconds, 0), 1),
            score=game.score,
        )

    @classmethod
    def from_fields(cls, fields: object) -> Result:
        """Raises `ValueError` unless `fields` names a sound value for each field."""
        result = cls(**checked(fields, _CHECKS))
        Rules(result.draw, result.passes, result.scoring)
        if (result.scoring is None) != (result.score is None):
            raise Unreadable("it must have both a scoring and a score, or neither")
        return result

    def to_json(self) -> str:
        """The values without their names, which would fill a browser's few megabytes."""
        return compact_json(self)

    @classmethod
    def from_json(cls, text: object) -> Result:
        values = read_json(text)
        if not isinstance(values, list):
            raise Unreadable("a stored result is a list")
        return cls.from_fields(dict(zip(cls._fields, values, strict=True)))


def one_for_each_try(results: Iterable[Result]) -> list[Result]:
    """Each try's first win, or else its first loss, oldest first."""
    standing: dict[str, Result] = {}
    for result in sorted(results, key=lambda result: (not result.won, result.ended)):
        standing.setdefault(result.id, result)
    return sorted(standing.values())


def write_export(results: Iterable[Result]) -> str:
    rows = ",\n".join(compact_json(result._asdict()) for result in results)
    return f'{{"format":"{EXPORT_FORMAT}","version":{EXPORT_VERSION},"results":[\n{rows}\n]}}\n'


def read_export(text: str) -> list[Result]:
    """The results in an exported file. Raises `Unreadable` unless every one is sound."""
    if isinstance(text, str):
        if len(text) > LONGEST_IMPORT:
            raise Unreadable(f"This file is too large: over {LONGEST_IMPORT:,} characters.")
        text = text.removeprefix("\ufeff")
    try:
        export = read_json(text)
    except Unreadable as error:
        raise Unreadable(f"This is not a file of exported results: {error}.") from None
    if not isinstance(export, dict) or export.get("format") != EXPORT_FORMAT:
        raise Unreadable("This is not a file of results exported by porch-widget.")
    version, rows = export.get("version"), export.get("results")
    if whole(EXPORT_VERSION + 1)(version):
        raise NewerFormat("These results come from a newer release. Upgrade porch-widget first.")
    if version != EXPORT_VERSION or not isinstance(rows, list):
        raise Unreadable("This file is damaged: it lacks its version or its list of results.")
    results: list[Result] = []
    try:
        for row in rows:
            results.append(Result.from_fields(row))
    except ValueError as error:
        cause = str(error).rstrip(".")
        raise Unreadable(f"Result {len(results) + 1} in this file is damaged: {cause}.") from None
    return results
