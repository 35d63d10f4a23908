"""One measurement under each draw and limit on passes, shared out over the cores."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from porch_widget.klondike.rules import EVERY_RULES, Rules

Found = TypeVar("Found")


def under_every_rules(
    measure: Callable[[Rules], Found], every: Sequence[Rules] = EVERY_RULES
) -> Iterator[tuple[Rules, Found]]:
    """Nothing comes until all is measured, so no process reads a file that is being stored."""
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(measure, every))
    return zip(every, found, strict=True)
