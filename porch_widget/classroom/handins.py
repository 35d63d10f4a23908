"""`read_class`: what a class handed in, as results to print, chart and export."""

from collections.abc import Sequence
from typing import Any

from ..advice.mistakes import mistakes_in
from ..experiments.progress import progress_bar
from ..klondike.errors import quoted
from ..klondike.record_reader import read_record
from .collection import ClassSource, collect
from .names import told_apart
from .results import ClassResults, HandIn

MOST_MOVES_CHECKED = 1_000
"""For mistakes, in each game, so that one endless game cannot hold up the class."""


def read_class(
    *sources: ClassSource,
    names_from: str | Sequence[str] = (),
    encoding: str | None = None,
    progress: bool = True,
) -> ClassResults:
    """Read a class's hand-ins and games from folders, files, or text with one on each line.

    A file may be a form's CSV export, a list of such lines, or one student's work. A bad row
    is listed with its cause, and the others are kept. The results say where the names are from;
    `names_from` chooses otherwise: a column's heading or letter, a list of them to join, "file"
    or "folder". `encoding` is needed only for files in an old code page other than Windows-1252,
    such as "cp1251" or "shift_jis".
    """
    chosen: list[Any] = list(names_from) if isinstance(names_from, list | tuple) else [names_from]
    if not all(isinstance(choice, str) for choice in chosen):
        raise TypeError(f'names_from is a heading, such as "Your name", not {quoted(names_from)}.')
    found = collect(sources, chosen, encoding)
    works = [work for work, _ in found.works.values()]
    names = told_apart(work.name for work in works)
    records = [
        (name, place, one.record)
        for name, (work, place) in zip(names, found.works.values(), strict=True)
        for tries in work.tries.values()
        for one in tries
        if one.begun
    ]
    records += [(name, place, record) for (name, record), place in found.games.items()]
    games = []
    with progress_bar(len(records), "games", progress and len(records) > 1) as bar:
        for name, place, record in records:
            game = read_record(record)
            mistakes = mistakes_in(game.after(min(game.move_count, MOST_MOVES_CHECKED)))
            games.append(HandIn.of(name, place, game, mistakes))
            bar.update()
    return ClassResults(games, found.bad_rows, found.notes, found.origins, works)
