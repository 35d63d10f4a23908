"""A class: the work to set it, what it hands in, and the report on that."""

from typing import TYPE_CHECKING

from ..lazy_names import load_on_first_use

if TYPE_CHECKING:
    from .deals import pick_deals
    from .handins import read_class
    from .reading.collection import BadRow
    from .results import ClassResults, HandIn

__all__ = ["BadRow", "ClassResults", "HandIn", "pick_deals", "read_class"]

# Loaded on first use, so that a student's page does not pay for the teacher's tools.
_HOMES = {
    "BadRow": ".reading.collection",
    "ClassResults": ".results",
    "HandIn": ".results",
    "pick_deals": ".deals",
    "read_class": ".handins",
}

load_on_first_use(__name__, _HOMES)
