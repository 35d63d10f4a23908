"""The coach's wins, calibration and speed: `python -m benchmarks.coach --draw 3 --games 1000`.

It plays deals that no tuning has met, with no undo, beside the simple habits and the hint. They are
plain shuffles, or with `--deals` those that a table would deal. Each plan is played whole, as a
press on the table plays it. Afterwards it is asked for its full answer at the start, and at one
move in 60, chosen by lot.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from porch_widget import read_game
from porch_widget.advice.coaching import CoachReason, coach, is_reduced
from porch_widget.advice.coaching.chances import GUESSES
from porch_widget.advice.coaching.choice import choice_steps
from porch_widget.advice.coaching.playouts import forget_playouts
from porch_widget.advice.coaching.selected_deals import forget_verdicts
from porch_widget.dealer import winnable_deal
from porch_widget.dealer.grades import GRADES, graded_deal
from porch_widget.experiments import WinRate, play
from porch_widget.klondike import Deal, Game, Position, Rules
from porch_widget.reporting.rates import Difference
from porch_widget.solver import verdict_of
from porch_widget.solver.steps import run_to_end

FRESH = 5_000_000
"""The plain shuffles are the deals after this, which nothing was tuned on."""
ASKED_SHARE = 1 / 60
BANDS = 5
SELECTIONS = ("winnable", *GRADES)
DETOUR_EVERY = 5
"""One game in so many is also played on from the coach's second choice."""


def play_on(game: Game) -> Game:
    while plan := run_to_end(choice_steps(game.memory, GUESSES)).moves:
        for move in plan:
            game.play(move)
    return game


def deals_for(purpose: str, selection: str | None, rules: Rules) -> Iterator[Deal]:
    """Always the same ones, and other ones for another purpose."""
    lot = random.Random(f"{purpose} {selection} {rules.draw} {rules.passes}")
    for number in count(1):
        if selection is None:
            yield Deal.numbered(FRESH + number)
        elif selection == "winnable":
            yield winnable_deal(rules, lot)
        else:
            yield graded_deal(selection, rules, lot)


def coached_games(
    deals: Iterator[Deal], rules: Rules, wanted: int, records: Path | None
) -> list[Game]:
    """The first of these deals, played by the coach. Those in `records` are not played again."""
    kept = records.read_text(encoding="utf-8").split() if records and records.exists() else []
    games, began = [read_game(record) for record in kept[:wanted]], time.process_time()
    if len(games) == wanted:
        return games
    for deal in islice(deals, len(games), wanted):
        games.append(play_on(Game(deal, rules)))
        if records:
            with records.open("a", encoding="utf-8") as file:
                print(games[-1].record, file=file)
    print(f"{(time.process_time() - began) / (wanted - len(kept)):.2f} CPU seconds a game")
    return games


class Questioning:
    """What the coach said along its games, and how long it took."""

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.by_band: defaultdict[int, list[tuple[float, bool]]] = defaultdict(list)
        self.starts: list[tuple[float, bool]] = []
        self.detours: list[tuple[float, bool]] = []

    def ask_along(self, game: Game, number: int) -> None:
        lot = random.Random(number)
        # Only a game's first answer in each band counts, so that a band's cases are independent.
        first_in_band: dict[int, float] = {}
        detour_due = number % DETOUR_EVERY == 0
        for index in range(game.move_count):
            if lot.random() >= ASKED_SHARE and index:
                continue
            then = game.after(index)
            forget_playouts()
            forget_verdicts()
            began = time.process_time()
            advice = coach(then)
            self.seconds += [time.process_time() - began] * bool(index)
            if advice.reason is CoachReason.FINISH:
                continue
            (_, chance), *others = advice.chances.items()
            if not index:
                self.starts.append((chance, game.won))
                continue
            first_in_band.setdefault(min(int(chance * BANDS), BANDS - 1), chance)
            others = [(move, chance) for move, chance in others if not move.is_turn]
            if detour_due and others:
                detour_due = False
                then.play(others[0][0])
                self.detours.append((others[0][1], play_on(then).won))
        for band, chance in first_in_band.items():
            self.by_band[band].append((chance, game.won))

    def report(self) -> None:
        report_cases("at the start", self.starts)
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
    parser.add_argument("--deals", choices=SELECTIONS, help="by default, plain shuffles")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--asked", type=int, default=600, help="how many games to question it on")
    parser.add_argument("--records", type=Path, help="keeps the games, so that a run can go on")
    arguments = parser.parse_args()
    rules = Rules(arguments.draw, arguments.passes)
    print(f"{rules}, {arguments.deals or 'plain'} deals, {'un' * is_reduced()}compiled")
    deals = deals_for("benchmark", arguments.deals, rules)
    games = coached_games(deals, rules, arguments.games, arguments.records)
    report_wins(rules, games)
    questioning = Questioning()
    for number, game in enumerate(games[: arguments.asked], 1):
        questioning.ask_along(game, number)
    questioning.report()


if __name__ == "__main__":
    main()
