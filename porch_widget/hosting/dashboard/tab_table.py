"""The dashboard's tabs. Links, the page's header and the dashboard all go by this table."""

from typing import Literal, NamedTuple


class Tab(NamedTuple):
    label: str
    """Empty for one that only a link leads to."""
    short_label: str = ""
    """For a phone, if the other is too long."""
    table: Literal["play", "today"] | None = None
    """The table that it shows, or lays a page over. The others leave the table as it is."""
    page: str | None = None
    """A page of js/table/dialogs/dialogs.ts."""


TABS = {
    "play": Tab("Play", table="play"),
    "today": Tab("Today", table="today"),
    "puzzles": Tab("Puzzles"),
    "review": Tab("Review", table="play", page="review"),
    "games": Tab("My games", "Games", table="play", page="games"),
    "progress": Tab("My progress", "Progress", table="play", page="progress"),
    "replay": Tab("", table="play"),
}

HEADER = [[name, tab.label, tab.short_label] for name, tab in TABS.items() if tab.label]
"""For pages/frame.html."""
