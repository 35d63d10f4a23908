"""What one lapse costs a player who goes on as they usually do, in games out of a hundred.

The playouts cannot say: they put a lapse right on the next move, as no amateur does. So scripted
amateurs were cured of each lapse in turn, and the wins gained were set against the lapses counted.
`python -m scripts.price_lapses` writes the file that is read here.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

FORMAT_VERSION = 1
STORED = Path(__file__).with_name("prices.json")


class Prices(NamedTuple):
    """Under one draw and limit on passes."""

    lapse: dict[str, float]
    """By theme, of one lapse in every game."""
    king_left_out: float
    """Of losing every game with room for a King passed up, and never made."""
    hurried_king: float
    """The same, where the room was turned past in haste."""
    overlooked: float
    """Of losing every game with a move that would turn up a card passed up, and never made."""
    won: float
    """The games that the same amateurs win with no lapse at all."""


@cache
def prices_for(draw: int, passes: int | None) -> Prices:
    measures = json.loads(STORED.read_bytes())["measures"]
    return Prices(**next(one["prices"] for one in measures if one["rules"] == [draw, passes]))
