"""The coach's wins, calibration and speed: `python -m benchmarks.coach --draw 3 --games 500`.

It plays plain shuffles that no tuning has met, with no undo, beside the simple habits and the
hint. Afterwards it is asked for its full answer at one move in 60, chosen by lot.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict

from porch_widget.advice.coaching import CoachReason, coach, coached_move, is_reduced
from porch_widget.advice.coaching.playouts import forget_playouts
from porch_widget.experiments import WinRate, play
from porch_widget.experiments.rates import Difference
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.solver import verdict_of

ASKED_SHARE = 1 / 60
BANDS = 5
DETOUR_EVERY = 5
"""One game in so many is also played on from the coach's second choice."""


def play_on(game: Game) -> Game:
    while move := coached_move(game.memory):
        game.play(move)
    return game


class Questioning:
    """What the coach said along its games, and how long it took."""

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.by_band: defaultdict[int, list[tuple[float, bool]]] = defaultdict(list)
        self.detours: list[tuple[float, bool]] = []

    def ask_along(self, game: Game, number: int) -> None:
        lot = random.Random(number)
        # Only a game's first answer in each band counts, so that a band's cases are independent.
        first_in_band: dict[int, float] = {}
        detour_due = number % DETOUR_EVERY == 0
        for index in range(game.move_count):
            if lot.random() >= ASKED_SHARE:
                continue
            then = game.after(index)
            forget_playouts()
            began = time.process_time()
            advice = coach(then)
            self.seconds.append(time.process_time() - began)
            if advice.reason is CoachReason.FINISH:
                continue
            (_, chance), *others = advice.chances.items()
            first_in_band.setdefault(min(int(chance * BANDS), BANDS - 1), chance)
            others = [(move, chance) for move, chance in others if not move.is_turn]
            if detour_due and others:
                detour_due = False
                then.play(others[0][0])
                self.detours.append((others[0][1], play_on(then).won))
        for band, chance in first_in_band.items():
            self.by_band[band].append((chance, game.won))

    def report(self) -> None:
        for band, cases in sorted(self.by_band.items()):
            report_cases(f"said {band / BANDS:.0%} to {(band + 1) / BANDS:.0%}", cases)
        report_cases("second choices", self.detours)
        cuts = statistics.quantiles(self.seconds, n=20)
        print(
            f"CPU ms for {len(self.seconds)} answers: median {1000 * cuts[9]:.0f}, "
            f"p95 {1000 * cuts[18]:.0f}, longest {1000 * max(self.seconds):.0f}"
        )


def report_cases(title: str, cases: list[tuple[float, bool]]) -> None:
    if cases:
        said = statistics.mean(chance for chance, _ in cases)
        print(f"{title}: mean {said:.1%}, won {WinRate(sum(won for _, won in cases), len(cases))}")


def report_wins(rules: Rules, deals: list[Deal], coach_won: list[bool]) -> None:
    won = {name: [play(name, deal, rules).won for deal in deals] for name in ("simple", "hint")}
    won["coach"] = coach_won
    winnable = [
        coached or verdict_of(deal.position(rules), 10**6) == "winnable"
        for deal, coached in zip(deals, coach_won, strict=True)
    ]
    for name, results in won.items():
        of_winnable = [result for result, can in zip(results, winnable, strict=True) if can]
        print(f"{name}: {WinRate(sum(results), len(results))}")
        print(f"  of those shown winnable: {WinRate(sum(of_winnable), len(of_winnable))}")
    pairs = list(zip(coach_won, won["hint"], strict=True))
    print(
        Difference(
            "coach", "hint", pairs.count((True, False)), pairs.count((False, True)), len(pairs)
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--draw", type=int, choices=(1, 3), default=1)
    parser.add_argument("--passes", type=int, choices=(1, 3))
    parser.add_argument("--games", type=int, default=500)
    arguments = parser.parse_args()
    rules = Rules(arguments.draw, arguments.passes)
    deals = [Deal.numbered(number) for number in range(1, arguments.games + 1)]
    print(f"{rules}, deals 1 to {len(deals)}, {'un' * is_reduced()}compiled")

    questioning, won, seconds = Questioning(), [], 0.0
    for number, deal in enumerate(deals, 1):
        began = time.process_time()
        game = play_on(Game(deal, rules))
        seconds += time.process_time() - began
        won.append(game.won)
        questioning.ask_along(game, number)
    print(f"coach: {seconds / len(deals):.2f} CPU seconds a game")
    questioning.report()
    report_wins(rules, deals, won)


if __name__ == "__main__":
    main()
