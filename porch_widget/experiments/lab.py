"""Playing strategies over the same deals, on every core."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sized
from concurrent.futures import BrokenExecutor
from contextlib import closing
from numbers import Integral
from os import PathLike

from ..extras import require_extra
from ..formats import read_deal, read_deals
from ..klondike import LAST_DEAL_NUMBER, Deal, Rules
from ..klondike.errors import quoted
from .comparison import Comparison, key_of
from .games import play_guarded
from .logbook import Logbook, Row
from .progress import progress_bar
from .strategies import AnyStrategy, by_name

Deals = int | Iterable[int | str | Deal] | PathLike[str]


def compare(
    *strategies: str | AnyStrategy | Mapping[str, str | AnyStrategy],
    deals: Deals = 200,
    rules: Rules | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Let each strategy play the same deals: `compare("simple", mine, "hint", deals=500)`.

    A strategy is a function from a `View` to a move, or "random", "simple", "hint" or "coach".
    A dict gives strategies names of your own. `deals` is how many (the deals numbered from 1),
    or the deals themselves, or the `Path` of a file of them. `jobs` is how many cores to use,
    by default all; the results do not depend on it. An interrupt returns what is done.
    """
    require_extra("lab")
    from joblib import Parallel, delayed  # type: ignore[import-untyped]

    from .pickles import freeze

    named = by_name(strategies)
    rules = rules or Rules()
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, such as Rules(draw=3), not {quoted(rules)}.")
    frozen = [freeze(name, strategy) for name, strategy in named.items()]
    keys, total = _keys(deals)
    workers = Parallel(n_jobs=-1 if jobs is None else jobs, return_as="generator")
    logbook, interrupted = Logbook(), False
    try:
        with progress_bar(total, "deals", progress) as bar, warnings.catch_warnings():
            # joblib warns of the tasks that an interrupt leaves undone.
            warnings.filterwarnings("ignore", module="joblib")
            results = workers(delayed(_play_all)(frozen, key, rules) for key in keys)
            with closing(results):
                for place, rows in enumerate(results):
                    logbook.add(place, rows)
                    bar.update()
    except KeyboardInterrupt:
        interrupted = True
    except BrokenExecutor:
        interrupted = True
        warnings.warn("A worker died, perhaps out of memory. What was done is kept.", stacklevel=2)
    return Comparison(tuple(named), rules, logbook, interrupted)


def _keys(deals: Deals) -> tuple[Iterator[str], int | None]:
    """The deals as short text for the workers, and how many there are if that can be told."""
    if isinstance(deals, int | Integral):
        if isinstance(deals, bool) or not 1 <= int(deals) <= LAST_DEAL_NUMBER:
            raise ValueError(f"deals must be from 1 to {LAST_DEAL_NUMBER}, not {deals}.")
        return map(str, range(1, int(deals) + 1)), int(deals)
    if isinstance(deals, PathLike):
        # A fault in a file, or in a list, is found before a game is played.
        return map(key_of, read_deals(deals)), sum(1 for _ in read_deals(deals))
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be a count, a list of deals or a Path, not {quoted(deals)}.")
    if isinstance(deals, list | tuple):
        return iter([key_of(deal) for deal in deals]), len(deals)
    return map(key_of, deals), len(deals) if isinstance(deals, Sized) else None


def _play_all(frozen: list[bytes], key: str, rules: Rules) -> list[Row]:
    from .pickles import thaw

    deal, rows = read_deal(key), []
    for index, strategy in enumerate(frozen):
        game, ending, fault = play_guarded(thaw(strategy), deal, rules)
        home = game.position.cards_home
        rows.append(Row(index, key, ending.value, game.move_count, home, fault, game.record))
    return rows
