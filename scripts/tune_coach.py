"""Tunes the weights of the coach's playout player, by policy gradient from self-play.

    python scripts/tune_coach.py --draw 3 --rounds 2000
    python scripts/tune_coach.py --draw 3 --passes 3 --rounds 500

Each round plays 512 shuffles 8 times each, choosing steps by lot, and moves the weights toward
the tries that won where others on the same shuffle lost (REINFORCE, with Adam's step sizes). The
shuffles are the kernel's own guesses behind the face-up cards of deals from 10**9 on, which no
benchmark uses. Three passes start from the weights for unlimited ones. One pass starts afresh,
since a player used to waiting for the next pass never sees a win. Run calibrate_coach.py next.

Needs the compiled kernel, and NumPy.
"""

import argparse
import time

import numpy as np

from porch_widget.advice.coaching import playouts, weights
from porch_widget.klondike import Deal, Game, Rules

FIRST_DEAL = 10**9
TABLES, GUESSES, TRIES = 16, 32, 8
RATE = 0.15


def opening(number: int, rules: Rules) -> playouts.KernelTable:
    return playouts.table_of(Game(Deal.numbered(FIRST_DEAL + number), rules).memory)


def tune(tuned: np.ndarray, rules: Rules, rounds: int) -> None:
    player = playouts.kernel().Player(tuned, rules.draw, bool(rules.passes), patience=1)
    momentum, spread = np.zeros_like(tuned), np.zeros_like(tuned)
    won = played = 0
    for done in range(rounds):
        gradient = np.zeros_like(tuned)
        for number in range(done * TABLES, (done + 1) * TABLES):
            player.sit_at(opening(number, rules))
            won += sum(player.practise(guess, TRIES, gradient) for guess in range(GUESSES))
            played += GUESSES * TRIES
        momentum += 0.2 * (gradient - momentum)
        spread += max(0.01, 1 / (done + 1)) * (gradient**2 - spread)
        # The added 0.3 keeps a feature that is hardly ever seen from taking whole steps on noise.
        tuned += RATE * (1 - done / rounds) * momentum / (np.sqrt(spread) + 0.3)
        if (done + 1) % max(1, rounds // 10) == 0:
            print(f"round {done + 1}: {won / played:.1%} won by lot", flush=True)
            won = played = 0


def win_rate(rules: Rules) -> float:
    """How the stored weights do, on 40,000 shuffles that tuning never meets."""
    won = 0
    for number in range(-2000, 0):
        player = playouts.player_at(opening(number, rules), rules)
        won += sum(player.wins(playouts.STAY, guess) for guess in range(20))
    return won / 40_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    parser.add_argument("--passes", type=int, choices=(1, 3))
    parser.add_argument("--rounds", type=int, default=1000)
    arguments = parser.parse_args()
    if playouts.is_reduced():
        parser.error("the playout kernel is not compiled: run python setup.py build_ext --inplace")
    rules = Rules(arguments.draw, arguments.passes)
    name = weights.rules_name(rules)
    tuned = np.zeros(weights.SIZE)
    if rules.passes == 3:
        tuned += weights.weights_for(weights.rules_name(Rules(rules.draw)))
    tune(tuned, rules, arguments.rounds)
    weights.store_weights(name, tuned.tolist())
    print(f"{name}: {win_rate(rules):.1%} won, after {time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
