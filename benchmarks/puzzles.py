"""The puzzles: `python -m benchmarks.puzzles`.

How soon the first is ready, how far the answers lead on guesses that had no part in choosing them,
and what `find_puzzles` makes of an amateur's games.
"""

import argparse
import random
import time
from contextlib import suppress
from statistics import median, quantiles

from porch_widget import Deal, Game, Rules, puzzles
from porch_widget.advice import hinted_move, simple_habits
from porch_widget.klondike.moves import alike
from porch_widget.puzzles.library import STORED
from scripts.puzzle_checks import UNUSED, trial_of

GUESSES = 1024


def loading() -> None:
    began = time.process_time()
    stored = puzzles.puzzles()
    _ = stored[0].why_right
    size, seconds = STORED.stat().st_size / 1000, time.process_time() - began
    print(f"{len(stored):,} puzzles, {size:,.0f} KB, first in {seconds:.3f} s")


def leads(count: int) -> None:
    costly = [problem for problem in puzzles.puzzles() if problem.cost != "moves"]
    points = []
    for problem in random.Random(0).sample(costly, count):
        best, other = (
            trial_of(problem.shown, move, 3 * UNUSED, GUESSES).chance
            for move in (problem.answer, problem.tempting)
        )
        points.append(100 * (best - other))
    tenth = quantiles(points, n=10)[0]
    print(f"lead in points: least {min(points):.1f}, p10 {tenth:.1f}, median {median(points):.1f}")


def finding(games: int, draw: int) -> None:
    seconds, found, made = [], [], 0
    for number in range(1, games + 1):
        game, parted = Game(Deal.numbered(number), Rules(draw)), None
        while move := simple_habits(game.view):
            if not parted and (hinted := hinted_move(game.view)) and not alike(move, hinted):
                parted = game.copy(), hinted, move
            game.play(move)
        with suppress(ValueError):
            made += bool(parted and puzzles.make_puzzle(*parted))
        began = time.process_time()
        found.append(len(puzzles.find_puzzles(game)))
        seconds.append(time.process_time() - began)
    print(
        f"Draw {draw}: {sum(found)} puzzles in {sum(map(bool, found))} of {games} games, "
        f"median {median(seconds):.2f} s, most {max(seconds):.2f} s; "
        f"make_puzzle at the first parting from the hint: {made}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=100)
    parser.add_argument("--games", type=int, default=15)
    options = parser.parse_args()
    loading()
    leads(options.puzzles)
    for draw in (1, 3):
        finding(options.games, draw)


if __name__ == "__main__":
    main()
