"""Tune the hint's waits, and print the table for porch_widget/advice/patience.py.

    python scripts/tune_hint.py --draw 3 --deals 4000

It starts from the present table, moves each wait one step up and down, and keeps a change that
wins more of the same deals than luck would explain. It stops when a whole round keeps none.
"""

import argparse
from math import sqrt
from typing import NamedTuple

from porch_widget.advice.options import best_move, choices, pressures_on
from porch_widget.advice.patience import LONGEST_WAIT, NO_WAIT, PATIENCE, Patience
from porch_widget.klondike import Deal, Game, Rules

FIRST_DEAL = 1_000_001
"""Far from the deals on which benchmarks/hint.py measures."""
CLEAR_GAIN = 2.5
"""In standard errors. It is high because a round tries some forty changes."""


class Played(NamedTuple):
    game: Game
    close_calls: dict[tuple[tuple[str, str], int], int]
    """For a case and a step up or down in its wait, the first move that the step may change."""


def play(game: Game, patience: Patience) -> Played:
    close_calls: dict[tuple[tuple[str, str], int], int] = {}
    while True:
        view = game.view
        ready, too_soon = choices(view, patience)
        for options, step in ((ready[:1], 1), (too_soon, -1)):
            for option in options:
                waited = sum(pressures_on(view, option).values())
                if option.wait == waited + (step < 0):
                    close_calls.setdefault((option.merit[:2], step), game.move_count)
        if (move := ready[0].move if ready else best_move(view, patience)) is None:
            return Played(game, close_calls)
        game.play(move)


def wins(game: Game, patience: Patience) -> bool:
    while move := best_move(game.view, patience):
        game.play(move)
    return game.won


def improved(patience: Patience, starts: list[Game]) -> Patience | None:
    """The table with every change that clearly helps; None if there is none."""
    games = [play(start.copy(), patience) for start in starts]
    print(f"{sum(played.game.won for played in games)} of {len(games)} won", flush=True)
    changes = {}
    for case, wait in patience.items():
        for step in (-1, 1):
            if case[0] in NO_WAIT or not 0 <= wait + step <= LONGEST_WAIT:
                continue
            # Only the games in which this wait was a close call are replayed, and only from there.
            gains = [
                wins(game.after(calls[case, step]), {**patience, case: wait + step}) - game.won
                for game, calls in games
                if (case, step) in calls
            ]
            gain, error = sum(gains), sqrt(sum(map(abs, gains)))
            print(f"  {case[0]}, {case[1]}: {wait} to {wait + step}: {gain:+} ± {error:.0f}")
            if gain > CLEAR_GAIN * error:
                changes[case] = wait + step
    return {**patience, **changes} if changes else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    parser.add_argument("--deals", type=int, default=4000, help="in each round")
    arguments = parser.parse_args()
    rules, tables = Rules(arguments.draw), dict(PATIENCE)
    first = FIRST_DEAL
    while True:
        starts = [Game(Deal.numbered(first + n), rules) for n in range(arguments.deals)]
        if (better := improved(tables[rules.draw], starts)) is None:
            break
        tables[rules.draw], first = better, first + arguments.deals
    for reason, case in tables[1]:
        if reason not in NO_WAIT:
            waits = tuple(table[reason, case] for table in tables.values())
            print(f'    (Reason.{reason.name}, "{case}"): {waits},')


if __name__ == "__main__":
    main()
