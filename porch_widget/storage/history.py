"""`history()`: the player's games, in Python."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from ..text import afresh, sentences, tr
from .coroutines import finish
from .entry import Entry
from .host_store import open_store
from .store import Store


def history() -> list[Entry]:
    """Every game that is saved on this computer, the newest first.

    Each has its `game`, `date`, `status`, `deal`, `draw`, `moves`, `home`, `seconds`, `score`,
    `counted` and `record`. Where games are saved in a browser, it raises `RuntimeError`.
    """
    with local_store("My games") as store:
        return finish(store.history())


@contextmanager
def local_store(page: str) -> Iterator[Store]:
    """The store on this computer, with its notices as warnings. `page` is where else to look."""
    with open_store(lambda request: None) as store:
        if store.backend.in_browser:
            raise RuntimeError(f"Here games are saved in the browser: see Menu, {page}.")
        yield store
        texts = [notice.text for notice in store.backend.take_notices()]
        # Nobody asked for a save, so a store that could at least be read is no news.
        if (trouble := store.backend.trouble) and not texts and not finish(store.history(1)):
            texts.append(sentences(tr("Your games could not be read."), trouble))
        for text in texts:
            warnings.warn(afresh(text), stacklevel=4)
