"""Klondike solitaire that lives in a notebook and teaches you to win."""

from .klondike import Card, Deal, Game, IllegalMove, Move, Position, Rules, View

__all__ = ["Card", "Deal", "Game", "IllegalMove", "Move", "Position", "Rules", "View"]
