"""What breaking each habit costs: always, over whole games, and once, by fair playouts."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from statistics import fmean

import numpy as np

from porch_widget import Deal, Game, Rules
from porch_widget.advice import hinted_move
from porch_widget.advice.coaching import trials_steps
from porch_widget.advice.deductions import Deductions
from porch_widget.advice.habits import Theme
from porch_widget.advice.habits.worth import STORED, Match
from porch_widget.course import draw_three, habits
from porch_widget.klondike.moves import alike
from porch_widget.solver.steps import run_to_end

from .cores import under_every_rules

DEALS = range(10_001, 12_001)
"""The players' rules were chosen on lower numbers, so those would flatter them."""
FEWEST_LAPSES, WIDEST_REACH = 200, 0.0125
"""Some lapses' costs vary so widely that with 200, luck would decide where the habit applies."""
SEARCHED = range(10_001, 14_001)
"""For single lapses."""
PLAYOUTS = 256

Play = Callable[[Deal], Game]


def played(player: habits.Player, rules: Rules, deal: Deal) -> Game:
    game = Game(deal, rules)
    while move := player(game.view):
        game.play(move)
    return game


def match_of(keeper: Play, others: Mapping[str, Play], deals: range) -> Match:
    def won_by(play: Play) -> set[int]:
        return {number for number in deals if play(Deal.numbered(number)).won}

    kept, wins = won_by(keeper), {key: won_by(play) for key, play in others.items()}
    splits = {key: (len(won - kept), len(kept - won)) for key, won in wins.items()}
    return Match(len(deals), len(kept), splits)


def always(rules: Rules, deals: range = DEALS) -> Match:
    others = {theme: partial(played, one, rules) for theme, one in habits.BREAKERS.items()}
    return match_of(partial(played, habits.four_habits, rules), others, deals)


def stock_rules(deals: range = DEALS) -> Match:
    others = {player.key: player.play for player in draw_three.LAPSES.values()}
    return match_of(draw_three.KEEPER.play, others, deals)


def once(rules: Rules) -> dict[Theme, list[float]]:
    """At most one lapse of each kind from each of the hint's games, to keep them independent."""
    falls: dict[Theme, list[float]] = defaultdict(list)
    chance = random.Random(0)
    for number in SEARCHED:
        wanted = [theme for theme in Theme if not is_enough(falls[theme])]
        game, found = Game(Deal.numbered(number), rules), defaultdict(list)
        while sum(game.view.face_down) and (hinted := hinted_move(game.view)):
            others = [move for move in game.legal_moves() if not alike(move, hinted)]
            deductions = Deductions.of(memory := game.memory) if others else None
            for move, theme in ((move, theme) for move in others for theme in wanted):
                if lapse := theme.habit.test(deductions, move):
                    found[theme].append((memory, move, lapse.better or hinted))
            game.play(hinted)
        for theme, lapses in found.items():
            memory, move, better = chance.choice(lapses)
            trials = run_to_end(trials_steps(memory, (move, better), PLAYOUTS))
            falls[theme].append(trials[better].chance - trials[move].chance)
    return {theme: summarised(found) for theme, found in falls.items() if len(found) > 1}


def reach_of(falls: list[float]) -> float:
    """Of the 95% interval of their mean."""
    return 1.96 * float(np.std(falls, ddof=1)) / len(falls) ** 0.5


def is_enough(falls: list[float]) -> bool:
    return len(falls) >= FEWEST_LAPSES and reach_of(falls) <= WIDEST_REACH


def summarised(falls: list[float]) -> list[float]:
    mean, reach = fmean(falls), reach_of(falls)
    return [round(share, 4) for share in (mean, mean - reach, mean + reach)]


def renew_always() -> None:
    for rules, match in under_every_rules(always):
        STORED[f"always {rules.key}"] = match._asdict()


def renew_stock_rules() -> None:
    STORED["stock d3"] = stock_rules()._asdict()


def renew_once() -> None:
    for rules, costs in under_every_rules(once):
        STORED[f"once {rules.key}"] = costs
