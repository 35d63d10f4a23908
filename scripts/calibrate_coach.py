"""Fits the curve that turns a share of playouts won into the coach's own chance of winning.

    python scripts/calibrate_coach.py --draw 3 --games 100

The coach wins more than its playout player, by exactly the sum of what each of its moves gains
over that player's own choice. Each gain is measured on fresh guesses. That sum is far less noisy
than who won, so a hundred games do the work of a thousand. The deals are those from 2 * 10**9 on,
which no benchmark uses.
"""

import argparse
from itertools import product
from math import log

from porch_widget.advice.coaching import coached_move, playouts, weights
from porch_widget.advice.coaching.chances import bent
from porch_widget.klondike import Deal, Game, Rules

FIRST_DEAL = 2 * 10**9
FRESH_GUESSES = range(10**6, 10**6 + 128)


def share_won(table: playouts.KernelTable, rules: Rules, step: int) -> float:
    player = playouts.player_at(table, rules)
    return sum(player.wins(step, guess) for guess in FRESH_GUESSES) / len(FRESH_GUESSES)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    parser.add_argument("--passes", type=int, choices=(1, 3))
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    if playouts.is_reduced():
        parser.error("the playout kernel is not compiled: run python setup.py build_ext --inplace")
    rules = Rules(arguments.draw, arguments.passes)
    games = [Game(Deal.numbered(FIRST_DEAL + n), rules) for n in range(arguments.games)]
    slope, shift = best_curve([pair for game in games for pair in shares_and_chances(game)])
    weights.store_calibration(weights.rules_name(rules), slope, shift)
    print(f"{rules}: slope {slope}, shift {shift}; won {sum(game.won for game in games)}")


if __name__ == "__main__":
    main()
