"""Each stored measurement, the players that it was made with, and how it is renewed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from porch_widget.klondike.scoring import USUAL_VEGAS
from porch_widget.measured import Measured
from scripts import mine_puzzles

from . import grades, odds, prices, worth
from .players import fingerprint

STAMPS = Measured(Path(__file__).with_name("stamps.json"))
"""For each measurement, its players' fingerprints when it was made."""


class Measurement(NamedTuple):
    renew: Callable[[], None]
    players: tuple[str, ...]


# Each may change a player that a later one is made with.
MEASUREMENTS = {
    "always": Measurement(worth.renew_always, ("course",)),
    "stock-rules": Measurement(worth.renew_stock_rules, ("stock rules",)),
    "grades": Measurement(grades.renew, ("hint", "solver")),
    "odds": Measurement(odds.renew, ("playouts", "coach", "hint")),
    "vegas-odds": Measurement(
        partial(odds.renew, USUAL_VEGAS, ["winnable"]), ("vegas coach", "hint")
    ),
    "once": Measurement(worth.renew_once, ("hint", "habits", "playouts", "odds")),
    "prices": Measurement(prices.renew, ("course", "where habits apply", "trainer")),
    "puzzles": Measurement(
        mine_puzzles.renew, ("hint", "habits", "where habits apply", "playouts", "odds", "coach")
    ),
}


def changed_players(name: str, now: Callable[[str], str] = fingerprint) -> list[str]:
    """Those that play otherwise than when this measurement was made."""
    return [one for one in MEASUREMENTS[name].players if STAMPS[name].get(one) != now(one)]


def renew(name: str) -> None:
    MEASUREMENTS[name].renew()
    STAMPS[name] = {player: fingerprint(player) for player in MEASUREMENTS[name].players}
