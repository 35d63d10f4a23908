"""The coach's wins, calibration and speed: `python -m benchmarks.coach --draw 3 --games 3000`.

It plays plain shuffles that no tuning has met, with no undo, beside the simple habits and the
hint. Each plan is played whole, as a press on the table plays it. Afterwards it is asked for its
full answer at one move in 60, chosen by lot.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from porch_widget import read_game
from porch_widget.advice.coaching import CoachReason, coach, is_reduced
from porch_widget.advice.coaching.answer import GUESSES
from porch_widget.advice.coaching.choice import choice_steps
from porch_widget.advice.coaching.playouts import forget_playouts
from porch_widget.experiments import WinRate, play
from porch_widget.experiments.rates import Difference
from porch_widget.klondike import Deal, Game, Position, Rules
from porch_widget.solver import verdict_of
from porch_widget.solver.steps import run_to_end

ASKED_SHARE = 1 / 60
BANDS = 5
DETOUR_EVERY = 5
"""One game in so many is also played on from the coach's second choice."""


def play_on(game: Game) -> Game:
    while plan := run_to_end(choice_steps(game.memory, GUESSES)).moves:
        for move in plan:
            game.play(move)
    return game


def coached_games(rules: Rules, count: int, records: Path | None) -> list[Game]:
    """Deals 1 to `count`, played by the coach. Those in `records` are not played again."""
    kept = records.read_text(encoding="utf-8").split() if records and records.exists() else []
    games, began = [read_game(record) for record in kept[:count]], time.process_time()
    for number in range(len(games) + 1, count + 1):
        games.append(play_on(Game(Deal.numbered(number), rules)))
        if records:
            with records.open("a", encoding="utf-8") as file:
                print(games[-1].record, file=file)
    if count > len(kept):
        print(f"{(time.process_time() - began) / (count - len(kept)):.2f} CPU seconds a game")
    return games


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


def report_wins(rules: Rules, coached: list[Game]) -> None:
    games = {name: [play(name, one.deal, rules) for one in coached] for name in ("simple", "hint")}
    games["coach"] = coached
    winnable = [game.won or can_be_won(game.deal.position(rules)) for game in coached]
    for name, played in games.items():
        lengths = [game.move_count for game in played if game.won]
        shown = sum(game.won and can for game, can in zip(played, winnable, strict=True))
        print(f"{name}: {WinRate(len(lengths), len(played))}")
        print(f"  of those shown winnable: {WinRate(shown, sum(winnable))}")
        print(f"  moves in a win, median: {statistics.median(lengths or [0])}")
    pairs = [(ours.won, other.won) for ours, other in zip(coached, games["hint"], strict=True)]
    print(
        Difference(
            "coach", "hint", pairs.count((True, False)), pairs.count((False, True)), len(pairs)
        )
    )
    lost = [game.position for game in coached if not game.won]
    print(f"coach gave up too soon: {sum(map(can_be_won, lost))} of {len(lost)} lost games")


def can_be_won(position: Position) -> bool:
    return verdict_of(position, 10**6) == "winnable"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--draw", type=int, choices=(1, 3), default=1)
    parser.add_argument("--passes", type=int, choices=(1, 3))
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--asked", type=int, default=600, help="how many games to question it on")
    parser.add_argument("--records", type=Path, help="keeps the games, so that a run can go on")
    arguments = parser.parse_args()
    rules = Rules(arguments.draw, arguments.passes)
    print(f"{rules}, deals 1 to {arguments.games}, {'un' * is_reduced()}compiled")
    games = coached_games(rules, arguments.games, arguments.records)
    report_wins(rules, games)
    questioning = Questioning()
    for number, game in enumerate(games[: arguments.asked], 1):
        questioning.ask_along(game, number)
    questioning.report()


if __name__ == "__main__":
    main()
