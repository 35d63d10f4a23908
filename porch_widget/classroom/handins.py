"""`read_class`: what a class handed in, as results to print, chart and export."""

from collections.abc import Sequence
from typing import Any

from ..klondike.errors import quoted
from .reading.collection import ClassSource, collect
from .results import ClassResults


def read_class(
    *sources: ClassSource,
    names_from: str | Sequence[str] = (),
    encoding: str | None = None,
    progress: bool = True,
) -> ClassResults:
    """Read a class's hand-ins and games, as `ClassResults`.

    Args:
        sources: Files, folders, zips, or pasted text.
        names_from: A column's heading or letter, a list of those to join, "file" or "folder". By
            default it is guessed, and the results say how.
        encoding: Of files that are neither Unicode nor Windows-1252, such as "cp1251".
        progress: Whether to show a bar.
    """
    chosen: list[Any] = list(names_from) if isinstance(names_from, list | tuple) else [names_from]
    if not all(isinstance(choice, str) for choice in chosen):
        raise TypeError(f'names_from is a heading, such as "Your name", not {quoted(names_from)}.')
    return ClassResults(collect(sources, chosen, encoding), progress=progress)
