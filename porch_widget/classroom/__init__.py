"""A class: the deals to set it, the games that it hands in, and the report on them."""

from .deals import pick_deals
from .handins import read_class
from .results import BadRow, ClassResults, HandIn

__all__ = ["BadRow", "ClassResults", "HandIn", "pick_deals", "read_class"]
