"""How long a graded deal takes to arrive, and how other players fare on each grade.

    python -m benchmarks.grades [--deals 200] [--draw 1] [--passes 3] [--only-time]

Set PORCH_UNCOMPILED=1, with --only-time, to time it without the compiled solver.
"""

import argparse
import random
import statistics
import time

from benchmarks.hint import played
from porch_widget.advice import simple_habits
from porch_widget.advice.coaching import coached_move
from porch_widget.dealer import winnable_deal
from porch_widget.dealer.grades import GRADES, graded_deal
from porch_widget.experiments import WinRate
from porch_widget.klondike import Deal, Game, Rules

GUESSES = 16
"""The coach shares no code with the hint. With so few guesses it is quick, and fallible."""


def coach_wins(deal: Deal, rules: Rules) -> bool:
    game = Game(deal, rules)
    while move := coached_move(game.memory, GUESSES):
        game.play(move)
    return game.won


def timed_deals(grade: str | None, rules: Rules, count: int) -> list[Deal]:
    rng, deals, times = random.Random(f"{grade} {rules}"), [], []
    for _ in range(count):
        started = time.process_time()
        deals.append(graded_deal(grade, rules, rng) if grade else winnable_deal(rules, rng))
        times.append(1000 * (time.process_time() - started))
    print(
        f"  {grade or 'no grade'}: median {statistics.median(times):.0f} ms, "
        f"mean {statistics.mean(times):.0f} ms, longest {max(times):.0f} ms",
        flush=True,
    )
    return deals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="of each grade")
    parser.add_argument("--draw", type=int, choices=(1, 3), nargs="+", default=(1, 3))
    parser.add_argument("--passes", type=int, choices=(1, 3))
    parser.add_argument("--only-time", action="store_true")
    arguments = parser.parse_args()
    for draw in arguments.draw:
        print(rules := Rules(draw, arguments.passes))
        timed_deals(None, rules, arguments.deals)
        for grade in GRADES:
            deals = timed_deals(grade, rules, arguments.deals)
            if not arguments.only_time:
                coach = sum(coach_wins(deal, rules) for deal in deals)
                simple = sum(played(simple_habits, deal, rules).won for deal in deals)
                print(f"    coach          {WinRate(coach, len(deals))}")
                print(f"    simple habits  {WinRate(simple, len(deals))}", flush=True)


if __name__ == "__main__":
    main()
