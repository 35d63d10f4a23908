"""How often the hint wins, and how quickly, beside the simple-habits player.

python -m benchmarks.hint [--deals 10000] [--draw 1] [--passes 3]
"""

import argparse
import gc
import statistics
import time
from collections.abc import Callable
from itertools import compress

from porch_widget.advice import hint, hinted_move, simple_habits
from porch_widget.experiments import WinRate
from porch_widget.klondike import Deal, Game, Move, Position, Rules, View
from porch_widget.solver import verdict_of
from porch_widget.solver.dealing import dealing_budget

# scripts/tune_hint.py plays deals from 1,000,001 up.
FIRST_DEAL = 1
TIMED_DEALS = 100

Player = Callable[[View], Move | None]


def played(player: Player, deal: Deal, rules: Rules) -> Game:
    game = Game(deal, rules)
    while not game.won and (move := player(game.view)):
        game.play(move)
    return game


def report_player(
    name: str, player: Player, deals: list[Deal], rules: Rules, winnable: list[bool]
) -> list[Position]:
    """Print how the player does, and return the positions in which it gave up."""
    started = time.process_time()
    games = (played(player, deal, rules) for deal in deals)
    ends = [(game.position, game.move_count) for game in games]
    speed = len(deals) / (time.process_time() - started)
    won = [end.won for end, _ in ends]
    dealt = list(compress(won, winnable))
    moves = sorted(count for end, count in ends if end.won) or [0]
    median, p90 = moves[len(moves) // 2], moves[len(moves) * 9 // 10]
    print(f"  {name}: {speed:.0f} games a second; moves in a win: median {median}, p90 {p90}")
    print(f"    any shuffle     {WinRate(sum(won), len(won))}")
    print(f"    winnable deals  {WinRate(sum(dealt), len(dealt))}", flush=True)
    return [end for end, _ in ends if not end.won]


def is_winnable(position: Position) -> bool:
    """Whether the dealer would call it so."""
    return verdict_of(position, dealing_budget(position.rules)) == "winnable"


def report_time(deals: list[Deal], rules: Rules) -> None:
    times = []
    for deal in deals:
        game = Game(deal, rules)
        while True:
            view, started = game.view, time.process_time()
            move = hint(view).move
            times.append(1000 * (time.process_time() - started))
            if move is None:
                break
            game.play(move)
    centiles = statistics.quantiles(times, n=100)
    print(
        f"  a hint with its words, of {len(times):,}: median {centiles[49]:.2f} ms, "
        f"p99 {centiles[98]:.2f} ms, longest {max(times):.2f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--draw", type=int, choices=(1, 3), nargs="+", default=(1, 3))
    parser.add_argument("--passes", type=int, choices=(1, 3))
    arguments = parser.parse_args()
    deals = [Deal.numbered(FIRST_DEAL + n) for n in range(arguments.deals)]
    # Otherwise a collection that walks all these deals is charged to some unlucky hint.
    gc.freeze()
    for draw in arguments.draw:
        print(rules := Rules(draw, arguments.passes))
        report_time(deals[:TIMED_DEALS], rules)
        winnable = [is_winnable(deal.position(rules)) for deal in deals]
        given_up = report_player("hint", hinted_move, deals, rules, winnable)
        print(f"    gave up a game that could be won: {sum(map(is_winnable, given_up))} times")
        report_player("simple habits", simple_habits, deals, rules, winnable)


if __name__ == "__main__":
    main()
