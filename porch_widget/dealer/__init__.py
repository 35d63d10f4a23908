"""Winnable, graded and daily deals."""

from .daily import daily_deal
from .shuffling import any_deal, winnable_deal

__all__ = ["any_deal", "daily_deal", "winnable_deal"]
