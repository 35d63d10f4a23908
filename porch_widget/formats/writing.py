"""Writing a deal for other programs."""

from collections.abc import Callable

from ..klondike import Deal
from ..klondike.errors import quoted
from ..klondike.rules import require_choice
from .lists import write_digits
from .pysol import write_pysol
from .solvitaire import write_solvitaire

_WRITERS: dict[str, Callable[[Deal], str]] = {
    "cards": str,
    "digits": write_digits,
    "pysol": write_pysol,
    "solvitaire": write_solvitaire,
}
FORMATS = tuple(_WRITERS)


def write_deal(deal: Deal, format: str = "cards") -> str:
    """The deal as text in one of `FORMATS`. `read_deal` reads it back."""
    if not isinstance(deal, Deal):
        raise TypeError(f"A Deal is needed, such as Deal.numbered(815), not {quoted(deal)}.")
    require_choice("format", format, FORMATS)
    return _WRITERS[format](deal)
