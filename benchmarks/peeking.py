"""How long a peek takes, and how soon a search can stop: `python -m benchmarks.peeking`."""

import argparse
import random
import sys
import time
from statistics import quantiles

from porch_widget.advice import hint
from porch_widget.analysis.peeking import last_winnable_steps
from porch_widget.klondike import Deal, Game, Position, Rules
from porch_widget.solver import COMPILED, solve_steps, verdict_of
from porch_widget.solver.steps import run_to_end

MOVES = 150
HARD = Deal.numbered(12682).position(Rules(draw=3))


def lost_game(number: int, rules: Rules) -> Game | None:
    """A game by a player who follows the hint four times in five, unless it is won."""
    chance, game = random.Random(number), Game(Deal.numbered(number), rules)
    while game.move_count < MOVES and not game.won and (legal := game.legal_moves()):
        game.play((chance.random() < 0.8 and hint(game.view).move) or chance.choice(legal))
    return game if verdict_of(game.position, 10_000) != "winnable" else None


def time_looking_back(rules: Rules, count: int) -> None:
    games = filter(None, (lost_game(number, rules) for number in range(1, 100 * count)))
    taken, exact = [], 0
    for _, game in zip(range(count), games, strict=False):
        began = time.process_time()
        exact += run_to_end(last_winnable_steps(game)).exact
        taken.append(1000 * (time.process_time() - began))
    tenths = quantiles(taken, n=10, method="inclusive")
    print(
        f"{rules}: median {tenths[4]:.0f} ms, p90 {tenths[8]:.0f} ms, worst {max(taken):.0f} ms; "
        f"exact in {exact} of {len(taken)}",
        flush=True,
    )


def time_steps(name: str, starts: list[Position], budget: int | None) -> None:
    """The last step frees the memory, as closing a search does."""
    longest, nodes, began = 0.0, 0, time.process_time()
    for start in starts:
        steps, done = solve_steps(start, budget), False
        while not done:
            before = time.process_time()
            try:
                next(steps)
            except StopIteration as end:
                nodes, done = nodes + end.value.nodes, True
            longest = max(longest, time.process_time() - before)
    seconds = time.process_time() - began
    print(f"{name}: {nodes:,} nodes in {seconds:.1f} s; longest step {1000 * longest:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100 if COMPILED else 20)
    count = parser.parse_args().games
    print("compiled" if COMPILED else "uncompiled")
    for rules in (Rules(1), Rules(3), Rules(3, 3)):
        time_looking_back(rules, count)
    time_steps("plain deals", [Deal.numbered(n + 1).position() for n in range(count)], None)
    time_steps("a hard deal", [HARD], 4 * 10**7 if COMPILED else 10**5)
    if sys.platform == "linux":
        import resource

        print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
