"""The two ways to be wrong: a move that the rules forbid, and input that cannot be read."""


class IllegalMove(ValueError):
    """A move that cannot be played. The message says why, in a beginner's words."""


class Unreadable(ValueError):
    """Input that is no card, deal, position or game. The message names the cause."""


def quoted(text: object, limit: int = 24) -> str:
    """Someone's input as an error message may show it: quoted, on one line and short."""
    shown = repr(text)
    return shown if len(shown) <= limit else f"{shown[:limit]}…"
