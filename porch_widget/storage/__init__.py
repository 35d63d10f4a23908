"""Saved games, settings and results: on disk, or in the browser."""

from .browser import BrowserStore
from .choosing import open_store, under_voila
from .saved import SavedGame, check_slot, rules_slot
from .settings import Settings
from .store import MemoryStore, Notice, Store

__all__ = [
    "BrowserStore",
    "MemoryStore",
    "Notice",
    "SavedGame",
    "Settings",
    "Store",
    "check_slot",
    "open_store",
    "rules_slot",
    "under_voila",
]
