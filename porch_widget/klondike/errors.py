"""The two ways to be wrong: a move that the rules forbid, and input that cannot be read."""

from numbers import Integral


class IllegalMove(ValueError):
    """A move that cannot be played. The message says why, in a beginner's words."""


class Unreadable(ValueError):
    """Input that is no card, deal, position or game. The message names the cause."""

    _unplaced = ""
    """The rest of the message, if that begins with a place in the input, such as "line 3"."""

    @property
    def cause(self) -> str:
        """The message, less the place."""
        return self._unplaced or str(self)


def is_whole(value: object, least: int, most: float) -> bool:
    """Whether `value` is a whole number in this range. NumPy's count; True and 1.0 do not."""
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        return False
    return least <= int(value) <= most


def quoted(text: object, limit: int = 24) -> str:
    """Someone's input as an error message may show it: quoted, on one line and short."""
    shown = repr(text)
    return shown if len(shown) <= limit else f"{shown[:limit]}…"
