"""What a player knows who forgets nothing."""

from .view import Memory

__all__ = ["Memory"]
