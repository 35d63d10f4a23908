"""What one lapse costs an amateur. benchmarks/insights.py checks the prices on other amateurs."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from benchmarks.amateurs import LAPSES, Amateur
from porch_widget import Rules
from porch_widget.advice.habits import Theme
from porch_widget.advice.habits.worth import STORED, Prices
from porch_widget.solver.steps import run_to_end
from porch_widget.trainer.costs import costs_in_game, hurry_of
from porch_widget.trainer.tallies import WRONG_MOVES, Count, count_steps

from .cores import under_every_rules

AMATEURS = {
    Rules(1): 60,
    Rules(3): 40,
    Rules(1, 3): 20,
    Rules(3, 3): 16,
    Rules(1, 1): 12,
    Rules(3, 1): 8,
}
SOUND_PLAYERS, GAMES, DEALS = 5, 20, 2000
FIRST_SEED, FIRST_DEAL = 1000, 2_000_001
FREE = Prices({}, 0, 0, 0, 0)


class Case(NamedTuple):
    """One amateur: what was counted in some games, and what each cure gains over many."""

    counts: list[Count]
    gains: dict[Theme, float]

    def cost(self, theme: Theme, prices: Prices) -> float:
        hurry = hurry_of(self.counts)
        return fmean(costs_in_game(count, prices, hurry)[theme] for count in self.counts)


def case_of(amateur: Amateur, place: int) -> Case:
    first = FIRST_DEAL + GAMES * place
    games = amateur.games(range(first, first + GAMES))
    return Case([run_to_end(count_steps(game))[0] for game in games], amateur.gains(DEALS))


def price(cases: list[Case], theme: Theme, unit: Prices, known: Prices = FREE) -> float:
    """What `unit` must be multiplied by to explain the gains that `known` leaves unexplained."""
    own = [case for case in cases if theme in case.gains]
    left = sum(case.gains[theme] - case.cost(theme, known) for case in own)
    counted = sum(case.cost(theme, unit) for case in own)
    # A lapse that was hardly ever seen must not be given all the noise in the gains.
    return round(max(left, 0) / (counted + 1 / GAMES), 2)


def early_turn_prices(cases: list[Case], known: Prices) -> Prices:
    """An early turn costs in three ways, each priced on the amateurs who show it most plainly."""
    theme, groups = Theme.EARLY_TURN, defaultdict(list)
    turn, king = FREE._replace(lapse={theme: 1}), FREE._replace(hurried_king=1)
    overlooked = FREE._replace(overlooked=1)
    for case in cases:
        ways = {"overlooked": case.cost(theme, overlooked), "king": case.cost(theme, king)}
        groups[next((way for way, share in ways.items() if share > 1.5 / GAMES), "turn")].append(
            case
        )
    # Where no amateur shows one of them, it is taken to be as bad as any other dead end.
    known = known._replace(hurried_king=known.king_left_out, overlooked=known.king_left_out)
    for _ in range(5):
        each = price(groups["turn"], theme, turn, known._replace(lapse={}))
        known = known._replace(lapse={**known.lapse, theme: each})
        if each := price(groups["king"], theme, king, known._replace(hurried_king=0)):
            known = known._replace(hurried_king=each)
        if each := price(groups["overlooked"], theme, overlooked, known._replace(overlooked=0)):
            known = known._replace(overlooked=each)
    return known


def prices_under(rules: Rules) -> Prices:
    amateurs = [Amateur.drawn(FIRST_SEED + place, rules) for place in range(AMATEURS[rules])]
    cases = [case_of(amateur, place) for place, amateur in enumerate(amateurs)]
    # Emptying every column hides the lapse of making no room, and so seems to gain.
    plain = [case for case in cases if not {Theme.NO_ROOM, Theme.EMPTY_COLUMN} <= set(case.gains)]
    lapse = {theme: price(plain, theme, FREE._replace(lapse={theme: 1})) for theme in WRONG_MOVES}
    king_left_out = price(cases, Theme.NO_ROOM, FREE._replace(king_left_out=1))
    prices = early_turn_prices(cases, FREE._replace(lapse=lapse, king_left_out=king_left_out))

    sound = [amateur.cured(*LAPSES) for amateur in amateurs[:SOUND_PLAYERS]]
    won = round(100 * fmean(player.win_rate(DEALS) for player in sound), 1)
    # No dead end can cost more than every win, whatever a small sample says.
    dead_ends = ("king_left_out", "hurried_king", "overlooked")
    return prices._replace(won=won, **{name: min(getattr(prices, name), won) for name in dead_ends})


def renew() -> None:
    for rules, prices in under_every_rules(prices_under):
        STORED[f"prices {rules.key}"] = prices._asdict()
