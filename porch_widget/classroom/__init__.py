"""A class: the work to set it, what it hands in, and the report on that."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .deals import pick_deals
    from .handins import read_class
    from .reading.collection import BadRow
    from .results import ClassResults, HandIn

__all__ = ["BadRow", "ClassResults", "HandIn", "pick_deals", "read_class"]

# Loaded on first use, so that a student's page does not pay for the teacher's tools.
_HOMES = {
    "BadRow": ".collection",
    "ClassResults": ".results",
    "HandIn": ".results",
    "pick_deals": ".deals",
    "read_class": ".handins",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
