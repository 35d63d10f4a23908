"""Tune the hint's weights, and print the table for porch_widget/advice/hints/delays.py.

    python -m scripts.tune_hint [--deals 5000] [--rounds 1] [--draw 1]

It starts from the table as it stands. A round moves each weight one step up and down, on deals of
its own, and keeps the changes that clearly raise the games' worth: wins, less a price on moves.
"""

import argparse
from collections.abc import Iterator
from math import sqrt

from porch_widget.advice.hints.delays import DELAYS, TUNED, Delays, Detail, Weight
from porch_widget.advice.hints.merits import details_of
from porch_widget.advice.hints.options import best_move, choices, pressures_on
from porch_widget.advice.hints.reasons import Reason
from porch_widget.klondike import Deal, Game, Rules, View

FIRST_DEAL = 1_000_001
"""Far from the deals on which benchmarks/hint.py measures."""
PRICE = {1: 0.0004, 3: 0.0001}
"""Of a move, in wins, by the draw. A pass is three times as long in Draw 1."""
USUAL, LONG = 150, 180
"""The moves in a usual game, and those past which a win pays double for each."""
CLEAR_GAIN = 2.5
"""In standard errors. Luck passes about one change in two rounds."""

Change = tuple[Weight, int]


def worth(game: Game, delays: Delays) -> float:
    """Play on to the end. A loss pays a usual game's price, so that losing soon gains little."""
    while move := best_move(game.view, delays):
        game.play(move)
    moves, price = game.move_count, PRICE[game.rules.draw]
    if game.won:
        return 1 - price * (moves + max(0, moves - LONG))
    return -price * (USUAL + (moves - USUAL) / 5)


def changes_that_matter(view: View, delays: Delays) -> Iterator[Change]:
    """The steps in a weight that would change the move here."""
    ready, too_soon = choices(view, delays)
    weights: set[Weight] = set()
    for option in ready[:1] + too_soon:
        if option.merit[:2] in TUNED:
            weights |= {option.merit[:2], *details_of(option.plan, option.merit)}
            weights |= pressures_on(view, option, delays).keys() & TUNED.keys()
    move = best_move(view, delays)
    for weight in weights:
        for value in (delays[weight] - 1, delays[weight] + 1):
            allowed = value >= 0 or isinstance(weight, Detail)
            if allowed and best_move(view, {**delays, weight: value}) is not move:
                yield weight, value


def gains_on(deal: Deal, rules: Rules, delays: Delays) -> dict[Change, float]:
    """Only the changes that alter this game are replayed, and only from where they do."""
    game, partings = Game(deal, rules), dict[Change, int]()
    while move := best_move(view := game.view, delays):
        for change in changes_that_matter(view, delays):
            partings.setdefault(change, game.move_count)
        game.play(move)
    standing = worth(game, delays)
    return {
        (weight, value): worth(game.after(count), {**delays, weight: value}) - standing
        for (weight, value), count in partings.items()
    }


def improved(delays: Delays, rules: Rules, numbers: range) -> Delays:
    gains: dict[Change, list[float]] = {}
    for number in numbers:
        for change, gain in gains_on(Deal.numbered(number), rules, delays).items():
            gains.setdefault(change, []).append(gain)
    kept = {}
    for (weight, value), found in gains.items():
        gain, error = sum(found), sqrt(sum(one * one for one in found))
        # Until a change has altered a few results, its error is too rough to go by.
        if gain > CLEAR_GAIN * max(error, 1):
            kept[weight] = value
            print(f"{rules}: {source_of(weight)} at {value} gains {gain:.1f} ± {error:.1f}")
    return {**delays, **kept}


def source_of(weight: Weight) -> str:
    if isinstance(weight, tuple):
        return f'({Reason.__name__}.{weight[0].name}, "{weight[1]}")'
    return str(weight)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--draw", type=int, choices=(1, 3), nargs="+", default=(1, 3))
    arguments = parser.parse_args()
    tables, deals = dict(DELAYS), arguments.deals
    for draw in arguments.draw:
        for first in range(FIRST_DEAL, FIRST_DEAL + arguments.rounds * deals, deals):
            tables[draw] = improved(tables[draw], Rules(draw), range(first, first + deals))
    for weight in TUNED:
        print(f"    {source_of(weight)}: {tables[1][weight], tables[3][weight]},")


if __name__ == "__main__":
    main()
