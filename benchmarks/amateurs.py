"""Scripted amateurs, who mix several lapses at different rates, and what each cure gains them.

With no quirk and no lapse, an amateur is the course's player of four habits, move for move.
The first use compiles benchmarks/amateur_player.pyx, which needs Cython and a C compiler.
"""

import random
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from typing import Any

from porch_widget import Deal, Game, Move, Rules
from porch_widget.advice.habits import Theme
from porch_widget.klondike import DECK

LAPSES = (
    *(Theme.DIG_DEEP, Theme.COLUMNS_FIRST, Theme.NEEDLESS_WASTE, Theme.EARLY_TURN),
    *(Theme.EVEN_FOUNDATIONS, Theme.EMPTY_COLUMN, Theme.NO_ROOM, Theme.RIGHT_KING),
)
TIMINGS = ("each move", "each game", "each card", "one at a time")
"""When an amateur decides whether to lapse. By the last, no move has two lapses."""
QUIRKS = ("digs first", "plans", "greedy", "looks at all")
"""Ways to differ from the course's player.

"digs first" uncovers before sending home a card that may be needed. "plans" shifts a run to free
a card for home, and takes a King unless a Queen wants the other colour. "greedy" plays every waste
card in Draw 3, and has no needless King. "looks at all" turns too soon only past an uncovering,
and if it decides for each card, never sees some of those at all.
"""
_HOME = 7


@dataclass(frozen=True)
class Amateur:
    rates: dict[Theme, float] = field(default_factory=dict)
    timing: str = TIMINGS[0]
    quirks: frozenset[str] = frozenset()
    rules: Rules = field(default_factory=Rules)

    @classmethod
    def drawn(cls, seed: int, rules: Rules) -> "Amateur":
        """One with two to four lapses, each at a rate of its own."""
        chance = random.Random(seed)
        themes = [theme for theme in LAPSES if theme.habit.applies(rules)]
        chosen = chance.sample(themes, min(chance.randint(2, 4), len(themes)))
        rates = {theme: chance.choice((0.2, 0.35, 0.5, 0.65, 0.8, 1.0)) for theme in chosen}
        quirks = frozenset(quirk for quirk in QUIRKS if chance.random() < 0.4)
        timing = chance.choice(TIMINGS[:1] + TIMINGS)
        if timing == "one at a time" and (total := sum(rates.values())) > 1:
            rates = {theme: rate / total for theme, rate in rates.items()}
        return cls(rates, timing, quirks, rules)

    def cured(self, *themes: Theme) -> "Amateur":
        return replace(self, rates={t: rate for t, rate in self.rates.items() if t not in themes})

    def games(self, numbers: range) -> list[Game]:
        """Each is replayed through the rules, so an illegal move would raise."""
        player, games = self._player(), []
        for number in numbers:
            game, moves = Game(Deal.numbered(number), self.rules), []
            player.play(_packed(game), number, moves)
            for move in moves:
                game.play(_unpacked(move))
            games.append(game)
        return games

    def win_rate(self, deals: int) -> float:
        return self._player().wins(_shuffles(deals)) / deals

    def gains(self, deals: int) -> dict[Theme, float]:
        """For each lapse, the games in a hundred that are won once it alone is cured."""
        now = self.win_rate(deals)
        return {theme: 100 * (self.cured(theme).win_rate(deals) - now) for theme in self.rates}

    def _player(self) -> Any:
        rates = [self.rates.get(theme, 0) for theme in LAPSES]
        quirks = (quirk in self.quirks for quirk in QUIRKS)
        timing, rules = TIMINGS.index(self.timing), self.rules
        return _compiled().Player(rates, timing, *quirks, rules.draw, rules.passes)


@cache
def _compiled() -> Any:
    import pyximport

    pyximport.install()
    return import_module("benchmarks.amateur_player")


@cache
def _shuffles(count: int) -> list[bytes]:
    chance = random.Random(0)
    return [bytes(chance.sample(range(len(DECK)), len(DECK))) for _ in range(count)]


def _packed(game: Game) -> bytes:
    start = game.start
    columns = (down + up for down, up in zip(start.face_down, start.face_up, strict=True))
    return bytes(card.index for card in sum(columns, ()) + start.stock)


def _unpacked(move: tuple[int, int] | None) -> Move:
    if move is None:
        return Move.TURN
    card, target = DECK[move[0]], move[1]
    return Move.home(card) if target == _HOME else Move.to_column(card, target + 1)
