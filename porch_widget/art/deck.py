"""The cards' drawings, from deck.json, which js/table/faces.ts reads too.

deck.json maps each part's name to its lines of SVG. A card is 100 by 140. In a line, `{name}`
includes another part, and `{name x y scale}` places it as well; a negative scale turns it upside
down. Five names are roles, which each card fills with parts of its own: see `_roles`.
"""

import json
import re
from functools import cache
from pathlib import Path

CARD_WIDTH, CARD_HEIGHT = 100, 140

_INCLUDE = re.compile(r"\{([\w-]+)(?: (\S+ \S+) (\S+?))?\}")
_CODE = re.compile("[A2-9TJQK][CDHS]")
_RED, _BLACK = "#c4222c", "#1d2330"


class Sheet:
    """Draws cards for one picture, spelling each shape out once however often it appears."""

    def __init__(self) -> None:
        self._ids: dict[str, str] = {}

    def face(self, code: str, x: int, y: int) -> str:
        """The card with this code, such as "7H", with its top left corner at x, y."""
        if not _CODE.fullmatch(code):
            raise ValueError(f"{code!r} is not a card's code, such as '7H' or 'TD'.")
        ink = _RED if code[1] in "DH" else _BLACK
        return f"<g color='{ink}'>{self._use('face', _roles(code), f'translate({x} {y})')}</g>"

    def part(self, name: str, x: int, y: int, scale: float = 1) -> str:
        """A part that is the same on every card, such as "back" or "rank-A"."""
        return self._use(name, {}, f"translate({x} {y}) scale({scale})")

    def definitions(self) -> str:
        """The shapes that all the markup so far refers to."""
        shapes = "".join(f"<g id='{name}'>{markup}</g>" for markup, name in self._ids.items())
        return f"<defs>{shapes}</defs>"

    def _use(self, name: str, roles: dict[str, str], transform: str | None) -> str:
        def include(match: re.Match[str]) -> str:
            inner, place, scale = match.groups()
            return self._use(inner, roles, place and f"translate({place}) scale({scale})")

        markup = _INCLUDE.sub(include, "".join(_parts()[roles.get(name, name)]))
        shape = self._ids.setdefault(markup, f"s{len(self._ids)}")
        placed = f" transform='{transform}'" if transform else ""
        return f"<use href='#{shape}'{placed}/>"


def _roles(code: str) -> dict[str, str]:
    rank, suit = code[0], code[1]
    return {
        "rank": f"rank-{rank}",
        "suit": f"suit-{suit}",
        "pip": f"suit-{suit}",
        "body": "court" if rank in "JQK" else f"body-{rank}",
        "figure": f"figure-{rank}",
    }


@cache
def _parts() -> dict[str, list[str]]:
    parts: dict[str, list[str]] = json.loads(Path(__file__).with_name("deck.json").read_bytes())
    return parts
