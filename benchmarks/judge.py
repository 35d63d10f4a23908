"""The judge's speed, and the coach's reasons: `python -m benchmarks.judge --draw 3`.

The judge is asked about a legal move, chosen by lot, at one position in 20 of the hint's games. It
starts with no playout made, and so does its baseline, the coach's full answer there.

Then the coach's own games are read. A real choice is one among two or more plans, other than a safe
card home or a look at the stock. It has a reason if its words hold more than the move and figures.
"""

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Callable
from itertools import islice
from statistics import quantiles

from porch_widget import Card, Deal, Game, Rules, coach, judge
from porch_widget.advice.coaching import CoachReason
from porch_widget.advice.coaching.playouts import forget_playouts
from porch_widget.advice.coaching.selected_deals import forget_verdicts
from porch_widget.experiments import play
from porch_widget.klondike.scoring import proposed_passes

from .coach import SELECTIONS, deals_for

ERRANDS = (CoachReason.SAFE_HOME, CoachReason.LOOK_FIRST)
NO_REASON = re.compile(
    r"You have|This plan wins|Expect to end|I see no win|Just as good|The moves in|The usual habit"
    r"|As a habit|That pays \$5\.|.* costs? (up to|\$)"
)


def cold_seconds(ask: Callable[..., object], *arguments: object) -> float:
    forget_playouts()
    forget_verdicts()
    began = time.process_time()
    ask(*arguments)
    return time.process_time() - began


def report_speed(deals: list[Deal], rules: Rules) -> None:
    seconds: dict[str, list[float]] = {"judge": [], "coach": []}
    for deal in deals:
        game, lot = play("hint", deal, rules), random.Random(deal.number)
        for then in (game.after(n) for n in range(game.move_count) if lot.random() < 1 / 20):
            seconds["judge"].append(cold_seconds(judge, then, lot.choice(then.legal_moves())))
            seconds["coach"].append(cold_seconds(coach, then))
    for name, each in seconds.items():
        cuts = [round(1000 * cut) for cut in quantiles(each, n=20)]
        print(f"{name}, CPU ms for {len(each)} answers: median {cuts[9]}, p95 {cuts[18]}")


def report_reasons(deals: list[Deal], rules: Rules) -> None:
    counts: Counter[str] = Counter()
    for deal in deals:
        game, promised = Game(deal, rules), None
        while (advice := coach(game)).move:
            if promised:
                counts["named"] += 1
                counts["next"] += promised in [move.card for move in advice.plan if move.card][:2]
            named = re.search(r"Then (\S+) ", advice.text)
            promised = named and Card(named[1])
            rivals = [choice for choice in advice.choices[1:] if not choice.hinted]
            if rivals and advice.reason not in ERRANDS:
                _, *sentences = re.split(r"(?<=\.) ", advice.text)
                counts["choices"] += 1
                counts["bare"] += all(map(NO_REASON.match, sentences))
            for move in advice.plan:
                game.play(move)
    print(f"real choices with no reason in cards: {counts['bare']} of {counts['choices']}")
    print(f"the card that it named was moved next: {counts['next']} of {counts['named']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--draw", type=int, choices=(1, 3), default=1)
    parser.add_argument("--vegas", action="store_true")
    parser.add_argument("--deals", choices=SELECTIONS, help="by default, plain shuffles")
    parser.add_argument("--games", type=int, default=50)
    asked = parser.parse_args()
    scoring = "vegas" if asked.vegas else None
    rules = Rules(asked.draw, proposed_passes(scoring, asked.draw), scoring)
    deals = list(islice(deals_for("benchmark", asked.deals, rules), asked.games))
    report_speed(deals, rules)
    report_reasons(deals, rules)


if __name__ == "__main__":
    main()
