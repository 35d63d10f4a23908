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
    """Read a class's hand-ins and games from folders, files, or text with one on each line.

    A file may be a form's export, a list of such lines, one student's work, or a zip of these.
    A bad row is listed with its cause, and the others are kept. The results say where the names
    are from; `names_from` chooses otherwise: a column's heading or letter, a list of them to join,
    "file" or "folder". `encoding` is needed only for files in an old code page other than
    Windows-1252, such as "cp1251" or "shift_jis".
    """
    chosen: list[Any] = list(names_from) if isinstance(names_from, list | tuple) else [names_from]
    if not all(isinstance(choice, str) for choice in chosen):
        raise TypeError(f'names_from is a heading, such as "Your name", not {quoted(names_from)}.')
    return ClassResults(collect(sources, chosen, encoding), progress=progress)
