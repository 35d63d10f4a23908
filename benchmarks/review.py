"""How long a review takes: `python -m benchmarks.review`.

Each game has 150 moves, by a player who follows the hint but plays at random one time in ten.
The baseline for the losing move is the plain way: solve every position until one is lost.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from statistics import median, quantiles

from porch_widget.advice import hinted_move
from porch_widget.analysis.findings import GameReview
from porch_widget.analysis.review import review_steps
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.solver import COMPILED, verdict_of

MOVES = 150
SLIPS = 0.1


def games(first: int, rules: Rules) -> Iterator[Game]:
    for number in count(first):
        game, chance = Game(Deal.numbered(number), rules), random.Random(number)
        while game.move_count < MOVES and not game.won and game.legal_moves():
            advised = hinted_move(game.view) if chance.random() > SLIPS else None
            game.play(advised or chance.choice(game.legal_moves()))
        if game.move_count == MOVES:
            yield game


def timed_review(game: Game) -> tuple[GameReview, dict[str, float]]:
    """The review, and the CPU seconds to its verdict, to its end, and of its longest step."""
    steps, times = review_steps(game), {"longest step": 0.0}
    started = last = time.process_time()
    try:
        while True:
            so_far, now = next(steps), time.process_time()
            times["longest step"], last = max(times["longest step"], now - last), now
            if so_far is not None:
                times.setdefault("losing move", now - started)
    except StopIteration as done:
        return done.value, {**times, "whole review": time.process_time() - started}


def timed_scan(game: Game) -> float:
    started = time.process_time()
    for moves in range(game.move_count + 1):
        if verdict_of(game.after(moves).position) != "winnable":
            break
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="how many, for each draw")
    parser.add_argument("--first", type=int, default=600_001, help="the first deal's number")
    options = parser.parse_args()
    for rules in (Rules(draw=1), Rules(draw=3)):
        verdicts, losing_moves, rows = Counter(), Counter(), []
        for game in islice(games(options.first, rules), options.games):
            found, times = timed_review(game)
            rows.append({**times, "baseline": timed_scan(game)})
            verdicts[found.verdict] += 1
            losing_moves.update(f.nature for f in found.findings if f.cost == "game")
        print(f"{rules}, {'compiled' if COMPILED else 'uncompiled'}: {dict(verdicts)}")
        print(f"  losing moves: {dict(losing_moves)}")
        for name in ("losing move", "baseline", "whole review", "longest step"):
            seconds = [row[name] for row in rows]
            p90 = quantiles(seconds, n=10, method="inclusive")[-1]
            print(
                f"  {name}: median {median(seconds):.3f} s, p90 {p90:.3f}, most {max(seconds):.3f}"
            )


if __name__ == "__main__":
    main()
