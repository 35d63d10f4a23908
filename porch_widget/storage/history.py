"""`history()`: the player's games, in Python."""

import warnings

from .choosing import open_store
from .entry import Entry
from .tasks import finish


def history() -> list[Entry]:
    """Every game that has been saved on this computer, newest first.

    Each entry has its `game`, its `date`, and its `status`: "playing", "stuck", "won" or "lost".
    """
    with open_store(lambda request: None) as store:
        if store.place.in_browser:
            raise RuntimeError("Here games are saved in the browser: see Menu, My games.")
        entries = finish(store.history())
        for notice in store.place.take_notices():
            if notice.kind != "unsaved" or not entries:
                warnings.warn(notice.text, stacklevel=2)
        return entries
