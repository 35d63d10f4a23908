"""Playing strategies over the same deals, on every core."""

import math
import secrets
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import closing
from numbers import Integral, Real
from os import PathLike
from typing import Any, NamedTuple

from ..extras import require_extra
from ..formats import read_deals
from ..klondike import LAST_DEAL_NUMBER, Deal, Rules
from ..klondike.errors import is_whole, quoted
from ..reporting.progress_bars import progress_bar
from .comparison import Comparison, key_of
from .game_log import GameLog, Row
from .strategies import AnyStrategy, by_name

Deals = int | Iterable[int | str | Deal] | PathLike[str]

TIME_LIMIT = 30
"""The seconds that a strategy may take over one move, unless it is given more or less."""


def compare(
    *strategies: str | AnyStrategy | Mapping[str, str | AnyStrategy],
    deals: Deals = 200,
    rules: Rules | None = None,
    jobs: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    progress: bool = True,
) -> Comparison:
    """Let each strategy play the same deals, and give a `Comparison`.

    Args:
        strategies: Functions from a `View` to a move; "random", "simple", "hint" or "coach"; or
            dicts from your own names to either.
        deals: A count, for those numbered from 1; deals or their numbers; or a file's `Path`.
        rules: The draw and the passes.
        jobs: How many workers. By default, one for each core.
        time_limit: Seconds for one move, or None.
        progress: Whether to show a bar.
    """
    require_extra("lab")
    named, terms = by_name(strategies), checked_terms(rules, jobs, time_limit)
    keys, total = keys_of(deals)
    with progress_bar(total, "deals", progress) as bar:
        return play_all(named, keys, terms, bar)


class Terms(NamedTuple):
    rules: Rules
    jobs: int
    time_limit: float


def checked_terms(rules: Rules | None, jobs: int | None, time_limit: float | None) -> Terms:
    rules = rules or Rules()
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, such as Rules(draw=3), not {quoted(rules)}.")
    # joblib counts back from all the cores with a negative number.
    if not (jobs is None or (is_whole(jobs, -1024, math.inf) and jobs)):
        raise ValueError(f"jobs must be 1 or more, or None for every core, not {quoted(jobs)}.")
    return Terms(rules, -1 if jobs is None else int(jobs), _seconds(time_limit))


def play_all(
    named: Mapping[str, AnyStrategy],
    keys: Iterable[str],
    terms: Terms,
    bar: Any,
    enough: Callable[[list[Row]], bool] = lambda rows: False,
) -> Comparison:
    """Play the deals on workers of their own, until `enough` says so of one deal's games."""
    from joblib import Parallel, delayed, effective_n_jobs  # type: ignore[import-untyped]

    from .pickles import freeze
    from .worker_pool import Contest, WorkerPool

    rules, jobs, limit = terms
    frozen = tuple(freeze(name, strategy) for name, strategy in named.items())
    one_job = effective_n_jobs(jobs) == 1
    pool = WorkerPool(Contest(tuple(named), frozen, rules, limit, one_job, secrets.token_hex(8)))
    # The threads only wait for the pool's processes.
    threads = Parallel(n_jobs=jobs, prefer="threads", return_as="generator_unordered")
    game_log, interrupted = GameLog(), False
    try:
        with warnings.catch_warnings():
            # joblib warns of the tasks that an interrupt leaves undone.
            warnings.filterwarnings("ignore", module="joblib")
            results = threads(delayed(pool.play)(*task) for task in enumerate(keys))
            with closing(results):
                for place, rows in results:
                    game_log.add(place, rows)
                    if faulty := next((row for row in rows if row.fault), None):
                        name = list(named)[faulty.strategy]
                        fault = f"{name}, deal {faulty.deal[:11]}: {faulty.ending}"
                        bar.set_postfix_str(fault, refresh=False)
                    bar.update()
                    if enough(rows):
                        break
    except KeyboardInterrupt:
        interrupted = True
    finally:
        unfinished = pool.dismiss()
    return Comparison(tuple(named), rules, game_log, interrupted, unfinished)


def _seconds(time_limit: object) -> float:
    if time_limit is None:
        return math.inf
    if isinstance(time_limit, bool) or not (isinstance(time_limit, Real) and float(time_limit) > 0):
        raise ValueError(f"time_limit must be seconds above 0, or None, not {quoted(time_limit)}.")
    return float(time_limit)


def keys_of(deals: Deals) -> tuple[Iterator[str], int | None]:
    """The deals as short text for the workers, and how many there are if that can be told."""
    if isinstance(deals, int | Integral):
        if isinstance(deals, bool) or not 1 <= int(deals) <= LAST_DEAL_NUMBER:
            raise ValueError(f"deals must be from 1 to {LAST_DEAL_NUMBER}, not {deals}.")
        return map(str, range(1, int(deals) + 1)), int(deals)
    if isinstance(deals, PathLike):
        # A fault in a file, or in a list, is found before a game is played.
        total = sum(1 for _ in read_deals(deals))
        return map(key_of, read_deals(deals, remark=lambda _: None)), total
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be a count, a list of deals or a Path, not {quoted(deals)}.")
    if isinstance(deals, list | tuple):
        return iter([key_of(deal) for deal in deals]), len(deals)
    return map(key_of, deals), len(deals) if isinstance(deals, Sized) else None
