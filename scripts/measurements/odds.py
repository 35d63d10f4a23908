"""The curves that turn a share of playouts won into the coach's own chance of winning.

On plain shuffles the coach wins more than its playout player, by exactly the sum of what each of
its moves gains over that player's own choice. Each gain is measured on fresh guesses. That sum is
far less noisy than who won, so a hundred games do the work of a thousand. The deals are those from
2 * 10**9 on, which no benchmark uses.

A grade tells more than the guesses can be screened for, so the curves for deals that were picked
are fitted to who won. Each starts from the curve for plain shuffles.
"""

import random
from collections.abc import Sequence
from functools import partial
from itertools import product
from math import log
from statistics import fmean

import numpy as np

from benchmarks.coach import SELECTIONS, coached_games, deals_for
from porch_widget.advice.coaching import coached_move, playouts, weights
from porch_widget.advice.coaching.chances import bent, share_steps, share_unseen
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.solver.steps import run_to_end

from .cores import under_every_rules

FIRST_DEAL = 2 * 10**9
PLAIN_GAMES, PICKED_GAMES = 100, 1000
"""With 400 picked deals, luck can move a curve by 5 points."""
FRESH_GUESSES = range(10**6, 10**6 + 128)
LATER_POSITIONS, GUESSES = 2, 256
DOUBTS = np.array([0.15, 0.3, 1.5])
"""How far the slope, the shift and the lift are expected to lie from the plain curve's."""


def share_won(table: playouts.KernelTable, rules: Rules, step: int) -> float:
    player = playouts.player_at(table, rules)
    return fmean(player.cards_home(step, guess) == playouts.ALL_HOME for guess in FRESH_GUESSES)


def shares_and_chances(game: Game) -> list[tuple[float, float]]:
    """For each move that could matter, the share of playouts won after it, and the true chance."""
    rules, steps = game.rules, []
    while move := coached_move(memory := game.memory):
        game.play(move)
        table = playouts.table_of(memory)
        looking = move.is_turn and None in memory.stock and not rules.passes
        if not looking and table != playouts.table_of(game.memory):
            after = share_won(table, rules, playouts.step_of(memory.view, move))
            steps.append((after, after - share_won(table, rules, playouts.STAY)))
    pairs, gain_to_come = [], 0.0
    for share, gain in reversed(steps):
        pairs.append((share, share + gain_to_come))
        gain_to_come += gain
    return pairs


def best_curve(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    chances_by_share: dict[float, list[float]] = {}
    for share, chance in pairs:
        chances_by_share.setdefault(share, []).append(chance)
    points = [
        (share, sum(each) / len(each), len(each))
        for share, each in chances_by_share.items()
        if 0 < share < 1
    ]
    return min(
        product((n / 20 for n in range(14, 29)), (n / 20 for n in range(-4, 31))),
        key=lambda curve: sum(n * surprise(bent(share, *curve), mean) for share, mean, n in points),
    )


def surprise(said: float, chance: float) -> float:
    """Log loss, which minds an error about a long shot more than squares would."""
    return -chance * log(said) - (1 - chance) * log(1 - said)


def cases_in(game: Game, usual_length: float) -> list[tuple[float, float, float, bool, float]]:
    """At the start and at a few later moves: the curve's three terms, the outcome and a weight.

    A later move stands for all of its game's. Lost games are short, so with equal weights their
    early moves would be picked too often, and every early chance would come out too low.
    """
    decisions = list(game.decisions())
    later = random.Random(game.record).choices(decisions, k=LATER_POSITIONS)
    weighed = [(decisions[0], 1.0), *((one, game.move_count / usual_length) for one in later)]
    cases = []
    for (memory, move), weight in weighed:
        table = playouts.turned_to(playouts.table_of(memory), memory.view)
        step = playouts.STAY if move.is_turn else playouts.step_of(memory.view, move)
        if 0 < (share := run_to_end(share_steps(memory, table, step, GUESSES))) < 1:
            cases.append((log(share / (1 - share)), 1, share_unseen(memory), game.won, weight))
    return cases


def fitted_curve(games: list[Game], plain: tuple[float, ...]) -> list[float]:
    """Logistic regression by Newton's method. A game's cases share its outcome, and its weight."""
    usual_length = fmean(game.move_count for game in games)
    cases = np.array([case for game in games for case in cases_in(game, usual_length)])
    terms, won, weight = cases[:, :3], cases[:, 3], cases[:, 4] * len(games) / cases[:, 4].sum()
    curve = np.array(plain)
    for _ in range(100):
        said = 1 / (1 + np.exp(-terms @ curve))
        slope = terms.T @ (weight * (won - said)) - (curve - plain) / DOUBTS**2
        bend = (terms.T * weight * said * (1 - said)) @ terms + np.diag(DOUBTS**-2)
        # Whole steps overshoot where the plain curve is far out.
        curve += np.linalg.solve(bend, slope) / 4
    return curve.tolist()


def plain_curve(rules: Rules) -> list[float]:
    games = (Game(Deal.numbered(FIRST_DEAL + n), rules) for n in range(PLAIN_GAMES))
    return [*best_curve([pair for game in games for pair in shares_and_chances(game)]), 0]


def picked_curve(selection: str, rules: Rules) -> list[float]:
    games = coached_games(deals_for("fit", selection, rules), rules, PICKED_GAMES, None)
    return fitted_curve(games, weights.calibration_for(rules))


def renew(every: Sequence[Rules] = EVERY_RULES, selections: Sequence[str] = SELECTIONS) -> None:
    for selection in (None, *selections):
        fit = partial(picked_curve, selection) if selection else plain_curve
        for rules, curve in under_every_rules(fit, every):
            weights.store_calibration(rules, selection, curve)
