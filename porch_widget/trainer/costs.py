"""Which habits cost a player games, and how many: the lapses counted, each at its price."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, hypot, sqrt

from ..advice.habits import Theme
from ..advice.habits.worth import Prices, prices_for
from ..reporting.rates import Z_95
from .analysis import Analysis
from .examples import Example
from .tallies import THEMES, Count, Tally
from .trends import FEWEST_GAMES

FEWEST_MOVES = 20
_Z_ONE_SIDED = 1.64
_PRICE_ERROR = 0.3
"""How far one player's price for a lapse lies from the usual: a standard deviation, of its log."""
_LEAST_COST, _LEAST_SHARE_OF_WINS = 0.5, 0.025
_LIKE_THE_COACH = 0.03
"""A player who gives away fewer chances than this breaks habits, as the coach does, on purpose."""


@dataclass(frozen=True, repr=False)
class HabitCost:
    """One habit that a player breaks, in one draw.

    Attributes:
        theme, draw, chances, kept, lapses: How often it was there to be kept, was kept and was
            broken.
        cost, low, high: The games in a hundred that curing it would gain, with an interval.
        examples: A lapse from each game, with its `game`, `record`, `index` and `finding`.
    """

    theme: Theme
    draw: int
    chances: int
    """How often the habit was there to be kept or broken."""
    lapses: int
    cost: float
    """How many more games in a hundred would be won if this habit alone were cured."""
    low: float
    high: float
    """With `low`, the interval in which the true cost usually lies."""
    examples: tuple[Example, ...]
    """At most one from each game, the costliest first."""

    @property
    def kept(self) -> int:
        return self.chances - self.lapses

    def __repr__(self) -> str:
        cost = f"{self.cost:.1f} games in 100 ({self.low:.1f} to {self.high:.1f})"
        return f"<{self.theme}, Draw {self.draw}: {cost}, kept {self.kept} of {self.chances}>"


def costly_habits(analyses: Iterable[Analysis]) -> list[HabitCost]:
    """The habits that clearly cost games, the costliest first. A draw with few games has none."""
    games = telling(analyses)
    found: list[HabitCost] = []
    for draw in (1, 3):
        own = [game for game in games if game.rules.draw == draw]
        if len(own) >= FEWEST_GAMES and not _plays_like_the_coach(own):
            found += _costly_in(own)
    return sorted(found, key=lambda habit: -habit.cost)


def telling(analyses: Iterable[Analysis]) -> list[Analysis]:
    """Those that say something of habits: not a deal left at a glance, nor Peek's moves."""
    return [game for game in analyses if (game.moves >= FEWEST_MOVES or game.won) and not game.led]


def lapse_costs(games: Sequence[Analysis]) -> list[float]:
    """For each game, what all of its lapses cost, as a share of games won."""
    hurry = hurry_of([game.counts for game in games]) if games else 0
    priced = ((game.counts, prices_for(game.rules)) for game in games)
    return [sum(costs_in_game(count, prices, hurry).values()) / 100 for count, prices in priced]


def costs_in_game(count: Count, prices: Prices, hurry: float) -> dict[Theme, float]:
    """By theme, in games out of a hundred, were all like this one. `hurry` is from `hurry_of`."""
    tallies, early_turn, no_room = count.tallies, Theme.EARLY_TURN, Theme.NO_ROOM
    costs = {theme: prices.lapse.get(theme, 0) * tally.lapses for theme, tally in tallies.items()}
    king_left_out = tallies[no_room].lasting > 0
    costs[no_room] += prices.king_left_out * king_left_out * (1 - hurry)
    if tallies[early_turn].lasting:
        costs[early_turn] += prices.overlooked
    else:
        costs[early_turn] += prices.hurried_king * king_left_out * hurry
    return costs


def hurry_of(counts: Sequence[Count]) -> float:
    """The share of a player's Kings left out that looking before each turn would have saved.

    Whoever turns without looking also turns past room for a King, and needs a different cure from
    one who sees the room and does not value it.
    """
    haste = min(
        _rate(count.haste for count in counts),
        _rate(count.tallies[Theme.EARLY_TURN] for count in counts),
    )
    neglect = _rate(count.neglect for count in counts)
    return haste * (1 - neglect) / (haste + neglect - haste * neglect) if haste else 0.0


def _costly_in(games: list[Analysis]) -> Iterable[HabitCost]:
    hurry, count = hurry_of([game.counts for game in games]), len(games)
    prices = [prices_for(game.rules) for game in games]
    least = max(_LEAST_COST, _LEAST_SHARE_OF_WINS * sum(own.won for own in prices) / count)
    priced = [costs_in_game(g.counts, own, hurry) for g, own in zip(games, prices, strict=True)]
    for theme in THEMES:
        costs = [of_game[theme] for of_game in priced]
        cost = sum(costs) / count
        error = sqrt(sum((one - cost) ** 2 for one in costs) / (count - 1) / count)
        if cost >= least and cost > _Z_ONE_SIDED * error:
            reach = Z_95 * hypot(error / cost, _PRICE_ERROR)
            chances, lapses, _ = _total(game.tallies[theme] for game in games)
            # A cure can gain nothing at all, where another habit loses the same games.
            interval = max(cost * (1 - reach), 0), min(cost * exp(reach), 100)
            draw, examples = games[0].rules.draw, _examples(games, theme)
            yield HabitCost(theme, draw, chances, lapses, cost, *interval, examples)


def _examples(games: list[Analysis], theme: Theme) -> tuple[Example, ...]:
    having = [game for game in reversed(games) if theme in game.samples]
    having.sort(key=lambda game: -game.samples[theme].points)
    return tuple(Example(theme, g.record, g.samples[theme].move, g.deal) for g in having)


def _plays_like_the_coach(games: list[Analysis]) -> bool:
    measured = [game.given_away for game in games if game.given_away is not None]
    return len(measured) == len(games) and sum(measured) / len(games) < _LIKE_THE_COACH


def _total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def _rate(tallies: Iterable[Tally]) -> float:
    """With one more chance than there was, so that one lapse in one is not yet "always"."""
    chances, lapses, _ = _total(tallies)
    return min(lapses, chances) / (chances + 1)
