"""The two ways to be wrong: a move that the rules forbid, and input that cannot be read."""

from numbers import Integral

from ..text import Words


class IllegalMove(ValueError):
    """A move that cannot be played. The message says why, in a beginner's words."""


class Unreadable(ValueError):
    """Input that is no card, deal, position or game. The message names the cause."""

    place = ""
    """Where in the input, such as "line 3", if the message begins by saying so."""

    @property
    def cause(self) -> str:
        """The message, less the place."""
        message = str(self)
        if not (self.place and isinstance(message, Words)):
            return message
        # Slicing would forget how to say it in another language.
        return str(message.places.get("text") or message.parts[-1])


def is_whole(value: object, least: int, most: float) -> bool:
    """Whether `value` is a whole number in this range. NumPy's count; True and 1.0 do not."""
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        return False
    return least <= int(value) <= most


def quoted(text: object, limit: int = 24) -> str:
    """Someone's input as an error message may show it: quoted, on one line and short."""
    shown = repr(text)
    return shown if len(shown) <= limit else f"{shown[:limit]}…"
