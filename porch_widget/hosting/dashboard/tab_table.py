"""The dashboard's tabs. Links, the page's header and the dashboard all go by this table."""

from typing import Literal, NamedTuple

from ...text import ENGLISH, in_language, tr


class Tab(NamedTuple):
    label: str
    """Empty for one that only a link leads to."""
    short_label: str = ""
    """For a phone, if the other is too long."""
    table: Literal["play", "today"] | None = None
    """The table that it shows, or lays a page over. The others leave the table as it is."""
    page: str | None = None
    """A page of js/table/dialogs/dialogs.ts."""


# Translators: Seven tabs must fit side by side on a phone, so the short names must be short.
TABS = {
    "play": Tab(tr("Play"), table="play"),
    "today": Tab(tr("Today"), table="today"),
    "puzzles": Tab(tr("Puzzles")),
    "review": Tab(tr("Review"), table="play", page="review"),
    "games": Tab(tr("My games"), tr("Games"), table="play", page="games"),
    "progress": Tab(tr("My progress"), tr("Progress"), table="play", page="progress"),
    "replay": Tab("", table="play"),
}

HEADER = in_language(
    [[name, tab.label, tab.short_label] for name, tab in TABS.items() if tab.label], ENGLISH
)
"""For pages/frame.html, whose script translates it."""
