"""A player's games and settings: on disk, or in the browser."""

from .entry import Entry, Reference
from .host_store import open_store, under_voila
from .saved import SavedGame
from .settings import Settings
from .slots import check_slot, rules_slot
from .store import Store

__all__ = [
    "Entry",
    "Reference",
    "SavedGame",
    "Settings",
    "Store",
    "check_slot",
    "open_store",
    "rules_slot",
    "under_voila",
]
