"""What each habit is worth, under every draw and limit on passes: `python -m benchmarks.habits`.

Always: a player with all four habits, beside the same player with one lapse, over whole games.
Once: the fall in the chance of winning, by fair playouts, from a single move that breaks the habit.

With --store, the figures go into the package, where they decide which habits apply.
"""

import argparse
import json
import random
from collections import defaultdict
from statistics import fmean, stdev
from typing import Any

from porch_widget import Deal, Game, Rules
from porch_widget.advice import hinted_move
from porch_widget.advice.coaching import trials_steps
from porch_widget.advice.deductions import Deductions
from porch_widget.advice.habits import Theme
from porch_widget.advice.habits.worth import FORMAT_VERSION, STORED
from porch_widget.course.worth import FIRST_DEAL, measure
from porch_widget.klondike.moves import alike
from porch_widget.solver.steps import run_to_end

EVERY_RULES = [Rules(draw, passes) for passes in (None, 3, 1) for draw in (1, 3)]
LAPSES_OF_EACH = 200
MOST_DEALS = 1500
PLAYOUTS = 256


def whole_games(rules: Rules, deals: int, jobs: int | None) -> dict[str, Any]:
    table = measure(rules, range(FIRST_DEAL, FIRST_DEAL + deals), jobs)
    players = {
        name: {
            "split": [lapse.only_first, lapse.only_second],
            "cost": [round(-share, 4) for share in (lapse.gain, lapse.high, lapse.low)],
        }
        for name, lapse in table.lapses.items()
    }
    return {"games": deals, "won": table.keeper.wins, "players": players}


def single_lapses(rules: Rules) -> dict[str, Any]:
    """At most one lapse of each kind from each of the hint's games, to keep them independent."""
    falls: dict[Theme, list[float]] = defaultdict(list)
    chance = random.Random(0)
    for number in range(FIRST_DEAL, FIRST_DEAL + MOST_DEALS):
        wanted = [theme for theme in Theme if len(falls[theme]) < LAPSES_OF_EACH]
        game, found = Game(Deal.numbered(number), rules), defaultdict(list)
        while sum(game.view.face_down) and (hinted := hinted_move(game.view)):
            others = [move for move in game.legal_moves() if not alike(move, hinted)]
            deductions = Deductions.of(memory := game.memory) if others else None
            for move, theme in ((move, theme) for move in others for theme in wanted):
                if lapse := theme.habit.test(deductions, move):
                    found[theme].append((memory, move, lapse.better or hinted))
            game.play(hinted)
        for theme, lapses in found.items():
            memory, move, better = chance.choice(lapses)
            trials = run_to_end(trials_steps(memory, (move, better), PLAYOUTS))
            falls[theme].append(trials[better].chance - trials[move].chance)
    return {theme: summarised(found) for theme, found in falls.items() if len(found) > 1}


def summarised(falls: list[float]) -> dict[str, Any]:
    mean, reach = fmean(falls), 1.96 * stdev(falls) / len(falls) ** 0.5
    return {"count": len(falls), "cost": [round(x, 4) for x in (mean, mean - reach, mean + reach)]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--jobs", type=int, help="how many cores; all by default")
    parser.add_argument("--store", action="store_true")
    arguments = parser.parse_args()
    measures = []
    for rules in EVERY_RULES:
        always, once = whole_games(rules, arguments.deals, arguments.jobs), single_lapses(rules)
        measures.append({"draw": rules.draw, "passes": rules.passes, **always, "lapses": once})
        print(f"\n{rules}: the four habits win {always['won']:,} of {always['games']:,}")
        for name, found in {**always["players"], **once}.items():
            cost, low, high = (100 * share for share in found["cost"])
            print(f"  {name:36} costs {cost:5.1f} points ({low:.1f} to {high:.1f})", flush=True)
    if arguments.store:
        text = json.dumps({"version": FORMAT_VERSION, "measures": measures}, indent=1)
        STORED.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
