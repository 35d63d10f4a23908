"""A contest: each file in a folder plays the same deals, in processes that no other file shares."""

import math
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

from ..extras import require_extra
from ..klondike import Rules
from ..reporting.progress_bars import progress_bar
from .comparison import Comparison
from .game_log import Row
from .games import Ending, plain
from .lab import Deals, Terms, checked_terms, keys_of, play_all
from .leaderboard import Leaderboard
from .shuffles import new_key, secret_deals
from .strategies import AnyStrategy, by_name

SECONDS_TO_LOAD = 30
_STRIKES = 3
"""An entry that hangs or crashes in so many games, before it ends one otherwise, is withdrawn."""


def contest(
    folder: str | PathLike[str],
    *rivals: str | AnyStrategy | Mapping[str, str | AnyStrategy],
    deals: Deals = 200,
    rules: Rules | None = None,
    jobs: int | None = None,
    time_limit: float = 5,
    progress: bool = True,
) -> Leaderboard:
    """Rank a `folder` of Python files, with any `rivals` such as "hint". This is no sandbox.

    The other arguments are as for `compare`, but a count of `deals` means so many secret ones, and
    there must be a `time_limit`.
    """
    require_extra("lab")
    from .entries import ContestEntry

    terms = checked_terms(rules, jobs, time_limit)
    if terms.time_limit == math.inf:
        raise ValueError("A contest needs a time limit, or one endless loop would hold up all.")
    if sys.platform == "emscripten":
        raise ValueError("A contest needs processes, and Python in a browser can start none.")
    files, passed_over = _files_in(Path(folder))
    secret = None
    if isinstance(deals, int | Integral):
        # A worker is sent one deal at a time, and never this.
        secret = new_key()
        deals = secret_deals(secret, deals)
    keys = list(keys_of(deals)[0])
    if not keys:
        raise ValueError("A contest needs at least one deal.")
    entries: list[Mapping[str, AnyStrategy]] = [
        {plain(file.stem): ContestEntry(str(file.absolute()))} for file in files
    ]
    named = by_name([*rivals, *entries])
    outcomes: dict[str, Comparison | str] = {}
    try:
        with progress_bar(len(named) * len(keys), "games", progress) as bar:
            for name, strategy in named.items():
                trouble = isinstance(strategy, ContestEntry) and _rehearse(strategy.path, terms)
                outcomes[name] = trouble or _enter(name, strategy, keys, terms, bar)
                bar.update(len(outcomes) * len(keys) - bar.n)
    except KeyboardInterrupt:
        pass
    unplayed = list(named)[len(outcomes) :]
    return Leaderboard(outcomes, unplayed, passed_over, terms.rules, secret)


def _files_in(folder: Path) -> tuple[list[Path], list[str]]:
    """The entries, and the names of the other things there."""
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}.")
    found = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))
    files = [path for path in found if path.suffix == ".py" and path.is_file()]
    if not files:
        raise ValueError(f"There is no .py file in {folder}.")
    return files, [plain(path.name) for path in found if path not in files]


def _rehearse(path: str, terms: Terms) -> str:
    """Why the file cannot be loaded; nothing if it can."""
    from .entries import rehearsal

    terms = terms._replace(time_limit=SECONDS_TO_LOAD)
    with progress_bar(1, "games", shown=False) as bar:
        results = _whole(play_all({path: partial(rehearsal, path)}, ["1"], terms, bar))
    for fault in results.faults():
        if fault.kind == Ending.TIMED_OUT:
            return f"was still loading after {SECONDS_TO_LOAD} s."
        return fault.text
    return ""


def _enter(
    name: str, strategy: AnyStrategy, keys: Sequence[str], terms: Terms, bar: Any
) -> Comparison | str:
    """Its results, or why it was withdrawn."""
    strikes: list[bool] = []

    def hopeless(rows: list[Row]) -> bool:
        strikes.append(rows[0].ending in (Ending.TIMED_OUT, Ending.CRASHED))
        return len(strikes) == _STRIKES and all(strikes)

    results = _whole(play_all({name: strategy}, keys, terms, bar, hopeless))
    if results.deal_count == len(keys):
        return results
    return f"hung or crashed in its first {_STRIKES} games. It {next(results.faults()).text}"


def _whole(results: Comparison) -> Comparison:
    if results.interrupted:
        raise KeyboardInterrupt
    return results
