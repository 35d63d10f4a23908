"""The tabs that a visitor sees, under `porch serve` and on the site."""

from .tabs import Dashboard

__all__ = ["Dashboard"]
