"""Deals and games as text, in and out."""

from .pastes import read_paste
from .positions import read_position
from .reading import read_deal, read_deals, read_game
from .writing import FORMATS, write_deal

__all__ = [
    "FORMATS",
    "read_deal",
    "read_deals",
    "read_game",
    "read_paste",
    "read_position",
    "write_deal",
]
