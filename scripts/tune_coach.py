"""Tunes the weights of the coach's playout player further, by policy gradient from self-play.

    python scripts/tune_coach.py --draw 3 --rounds 2000
    python scripts/tune_coach.py --draw 3 --passes 3 --rounds 500 --from-unlimited
    python scripts/tune_coach.py --draw 3 --vegas --rounds 2000

Each round plays 1,536 shuffles 3 times each, choosing steps by lot, and moves the weights toward
the tries that won where others on the same shuffle lost, or under Vegas got more cards home
(REINFORCE, with RMSProp's step sizes). The shuffles are the kernel's own guesses behind the face-up
cards of deals from 10**9 on, which no benchmark uses. It goes on from the stored weights. Run
`python -m scripts.measurements` next.

Needs the compiled kernel, and NumPy.
"""

import argparse
import random
import time
from functools import cache

import numpy as np

from porch_widget.advice.coaching import playouts, weights
from porch_widget.advice.coaching.playouts import ALL_HOME
from porch_widget.klondike import Deal, Game, Rules
from porch_widget.klondike.scoring import proposed_passes, vegas_score

FIRST_DEAL, DEALS = 10**9, 30_000
TABLES, GUESSES, TRIES = 48, 32, 3
RATE, DECAY = 0.02, 2e-4
# Most features are two numbers below eight.
SHAPE = len(weights.KINDS), len(weights.FEATURES), 8, 8
# After the turn, the kinds of step go by turns to a column and home.
_FAMILIES = np.array([0, 1, 2, 1, 2, 1, 2, 1, 2])
_IS_KIN = np.equal.outer(_FAMILIES, _FAMILIES).astype(float)


@cache
def opening(number: int, rules: Rules) -> playouts.KernelTable:
    return playouts.table_of(Game(Deal.numbered(FIRST_DEAL + number), rules).memory)


def pooled(gradient: np.ndarray) -> list[np.ndarray]:
    """The gradient, and its sums over weights that should be alike.

    Luck drowns most of what one game could teach. So what is learnt of one kind of move home
    counts for the other kinds too, and likewise for each of a feature's two numbers.
    """
    whole = [gradient, np.tensordot(_IS_KIN, gradient, 1)]
    return whole + [one.sum(axis, keepdims=True) for one in whole for axis in (2, 3)]


def tune(tuned: np.ndarray, rules: Rules, rounds: int, lot: random.Random) -> None:
    player = playouts.new_player(tuned.ravel(), rules, backtracking=1)
    spreads = pooled(np.zeros(SHAPE))
    # It keeps a value that is hardly ever seen from taking whole steps on noise. A few cards more
    # or fewer make a smaller gradient than a win does.
    floor = 0.1 if rules.for_money else 0.3
    home = played = 0
    for done in range(rounds):
        gradient = np.zeros(weights.SIZE)
        for _ in range(TABLES):
            player.sit_at(opening(lot.randrange(DEALS), rules))
            guesses = (lot.getrandbits(24) for _ in range(GUESSES))
            home += sum(player.practise(guess, TRIES, gradient) for guess in guesses)
            played += GUESSES * TRIES
        pace = 1 - done / rounds
        for pool, spread in zip(pooled(gradient.reshape(SHAPE)), spreads, strict=True):
            spread[...] += max(0.01, 1 / (done + 1)) * (pool**2 - spread)
            tuned += RATE * pace * pool / (np.sqrt(spread) + floor)
        tuned *= 1 - DECAY * pace
        if (done + 1) % max(1, rounds // 10) == 0:
            print(f"round {done + 1}: {result(home / played, rules)} by lot", flush=True)
            home = played = 0


def result(cards_home: float, rules: Rules) -> str:
    return f"${vegas_score(cards_home):.2f}" if rules.for_money else f"{cards_home / ALL_HOME:.1%}"


def trial(rules: Rules) -> str:
    """How the stored weights do, on 80,000 shuffles that tuning never meets."""
    home = 0
    for number in range(-4000, 0):
        player = playouts.player_at(opening(number, rules), rules)
        home += sum(player.cards_home(playouts.STAY, guess) for guess in range(20))
    return result(home / 80_000, rules)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--passes", type=int, choices=(1, 3))
    limit.add_argument("--vegas", action="store_true", help="for money, with its usual passes")
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument(
        "--from-unlimited", action="store_true", help="start from the weights for unlimited passes"
    )
    arguments = parser.parse_args()
    if playouts.is_reduced():
        parser.error("the playout kernel is not compiled: run python setup.py build_ext --inplace")
    rules = Rules(arguments.draw, arguments.passes)
    if arguments.vegas:
        rules = Rules(rules.draw, proposed_passes("vegas", rules.draw), "vegas")
    start = Rules(rules.draw) if arguments.from_unlimited else rules
    tuned = np.array(weights.weights_for(start)).reshape(SHAPE)
    # Seeded by the weights, so that each further run meets other shuffles.
    tune(tuned, rules, arguments.rounds, random.Random(tuned.tobytes()))
    weights.store_weights(rules, tuned.ravel().tolist())
    print(f"{rules}: {trial(rules)}, after {time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
