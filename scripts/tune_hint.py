"""Tune the hint's waits, and print the table for porch_widget/advice/hints/patience.py.

    python scripts/tune_hint.py

It starts from one guess for each reason. A round moves each wait one step up and down, on deals of
its own, and keeps the changes that win more of them. Nothing is random, so the table is repeatable.
"""

from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from typing import NamedTuple

from porch_widget.advice.hints.options import best_move, choices, pressures_on
from porch_widget.advice.hints.patience import LONGEST_WAIT, NO_WAIT, PASS, PATIENCE, Patience
from porch_widget.advice.hints.reasons import Reason
from porch_widget.klondike import Deal, Game, Rules

FIRST_DEAL = 1_000_001
"""Far from the deals on which benchmarks/hint.py measures."""
DEALS = 5000
ROUNDS = {1: 2, 3: 6}
"""By the draw. Draw 1 plays slower, and its first guess is nearer the mark."""
CLEAR_GAIN = 1.75
"""In standard errors. Luck passes about one change a round, which a later round can undo."""
FIRST_GUESS = {
    **dict.fromkeys(NO_WAIT, 0),
    Reason.HOME_TOWARDS: 0,
    Reason.BUILD_TOWARDS: 1,
    Reason.SPARE_PLACE: PASS,
    Reason.EVEN_FOUNDATIONS: PASS,
    Reason.COLUMN_FOR_KING: PASS,
    Reason.BRING_BACK: 2 * PASS,
    Reason.LAST_RESORT: 2 * PASS,
}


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


def improved(patience: Patience, starts: list[Game]) -> Patience:
    """The table with every change that clearly helps."""
    games = [play(start, patience) for start in starts]
    report = [f"{starts[0].rules}: {sum(played.game.won for played in games)} of {len(games)} won"]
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
            if gain > CLEAR_GAIN * error:
                changes[case] = wait + step
                report.append(f"  {case[0]}, {case[1]}: {wait + step} wins {gain:+} ± {error:.0f}")
    print(*report, sep="\n", flush=True)
    return {**patience, **changes}


def tuned(draw: int) -> Patience:
    patience: Patience = {case: FIRST_GUESS[case[0]] for case in PATIENCE[draw]}
    for first in range(FIRST_DEAL, FIRST_DEAL + ROUNDS[draw] * DEALS, DEALS):
        starts = [Game(Deal.numbered(first + n), Rules(draw)) for n in range(DEALS)]
        patience = improved(patience, starts)
    return patience


def main() -> None:
    with ProcessPoolExecutor(2) as pool:
        tables = list(pool.map(tuned, (1, 3)))
    for reason, case in tables[0]:
        if reason not in NO_WAIT:
            waits = tuple(table[reason, case] for table in tables)
            print(f'    (Reason.{reason.name}, "{case}"): {waits},')


if __name__ == "__main__":
    main()
