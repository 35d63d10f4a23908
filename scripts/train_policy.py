"""Train a small policy in the vector environment, and judge it in the lab on deals it never saw.

    pip install cma
    python -m scripts.train_policy --draw 1

The policy scores each legal move by a weighted sum of what it can read in the observation, and
plays the best. CMA-ES searches for the weights, starting from zero. Each generation's candidates
all play the same fresh deals, side by side in one vector environment.
"""

import argparse
import time

import cma
import gymnasium
import numpy as np

from porch_widget import Rules
from porch_widget.agents import ACTIONS, as_strategy
from porch_widget.experiments import compare, secret_deals
from porch_widget.klondike import DECK, KING, Move, Suit
from porch_widget.klondike.cards import RIDERS

CANDIDATES, DEALS, STEPS = 20, 48, 500
HOME, WASTE, TURN = 8, 9, ACTIONS[Move.TURN]
RANKS = np.array([card.rank for card in DECK])
RIDERS_OF = np.array([[rider.index for rider in riders or DECK[:2]] for riders in RIDERS])
OTHER_COLOUR = np.array([[suit for suit in Suit if suit.red != card.red] for card in DECK])
FEATURES = 21


def features(observations, games, actions):
    """A row for each of these moves of a card. Turning the stock always scores zero."""
    places, cards_on, counts = np.split(observations, [52, 104], axis=1)
    in_column = (places >= 1) & (places <= 7)
    columns = np.where(in_column, places - 1, 7) + 8 * np.arange(len(places))[:, None]
    lengths = np.bincount(columns.ravel(), minlength=8 * len(places))
    is_base = in_column & (cards_on + 1 == lengths[columns])
    hidden = np.where(is_base, np.take_along_axis(counts, columns % 8, axis=1), 0)
    heights = (places == HOME).reshape(-1, 4, KING).sum(axis=2)

    cards, home = actions // 8, actions % 8 == 0
    place, rank, under = places[games, cards], RANKS[cards], hidden[games, cards]
    riders = RIDERS_OF[cards]
    lead = rank - heights[games[:, None], OTHER_COLOUR[cards]].min(axis=1)
    helps = hidden[games[:, None], riders].any(axis=1)
    helps_later = hidden[games[:, None], RIDERS_OF[riders[:, 0]]].any(axis=1)
    king_waits = hidden[:, RANKS == KING].any(axis=1) | (places[:, RANKS == KING] == WASTE).any(1)
    idle, face_down = counts[games, 10], counts[games, :7].sum(axis=1) / 21
    lays = ~home & (place == WASTE)
    empties = is_base[games, cards] & (under == 0) & (home | (rank != KING))
    uncovers = under > 0
    return np.column_stack(
        [
            *(home, home * (lead <= 2), home * lead / 4, home * idle, home * face_down),
            *(home & (place == WASTE), uncovers, under / 3),
            *(lays, lays & helps, lays & helps_later, lays * idle, lays * face_down),
            *(lays * rank / KING, lays & (rank == KING), lays * (lead <= 2)),
            *(empties, empties & king_waits[games], empties * idle),
            *(place == HOME, ~(home | lays | empties | uncovers)),
        ]
    )


def best_actions(weights, observations, masks):
    """For each game, the best action by that game's own row of weights."""
    scores = np.full(masks.shape, -np.inf, np.float32)
    scores[masks[:, TURN] == 1, TURN] = 0
    games, actions = np.nonzero(masks[:, :TURN].view(bool))
    scores[games, actions] = (features(observations, games, actions) * weights[games]).sum(axis=1)
    return scores.argmax(axis=1)


def has_given_up(observations):
    """Whether three whole passes have gone by with no card moved."""
    return observations[..., 114] == 3


def mean_rewards(envs, candidates, first_seed):
    """How many cards each candidate gets home, on average."""
    weights = np.repeat(candidates, DEALS, axis=0)
    observations, info = envs.reset(seed=list(range(first_seed, first_seed + DEALS)) * CANDIDATES)
    totals, actions = np.zeros(envs.num_envs), np.zeros(envs.num_envs, int)
    going = np.arange(envs.num_envs)
    while len(going):
        masks = info["action_mask"][going]
        actions[going] = best_actions(weights[going], observations[going], masks)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        totals[going] += rewards[going]
        going = going[~(terminated | truncated | has_given_up(observations))[going]]
    return totals.reshape(CANDIDATES, DEALS).mean(axis=1)


def train(rules, generations):
    envs = gymnasium.make_vec(
        "porch_widget/Klondike-v0", CANDIDATES * DEALS, rules=rules, max_episode_steps=STEPS
    )
    options = {"popsize": CANDIDATES, "seed": 1, "verbose": -9}
    search = cma.CMAEvolutionStrategy(np.zeros(FEATURES), 1.0, options)
    for generation in range(generations):
        candidates = search.ask()
        rewards = mean_rewards(envs, candidates, generation * DEALS)
        search.tell(candidates, list(-rewards))
        print(f"generation {generation + 1}: {rewards.mean():.1f} cards home", flush=True)
    return search.result.xfavorite


def policy_of(weights):
    def trained(observation, mask):
        if has_given_up(observation):
            return None
        return best_actions(weights[None], observation[None], mask[None])[0]

    return trained


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--draw", type=int, choices=(1, 3), default=1)
    parser.add_argument("--generations", type=int, default=80)
    parser.add_argument("--deals", type=int, default=500, help="how many to judge it on")
    arguments = parser.parse_args(argv)
    rules, began = Rules(draw=arguments.draw), time.process_time()
    weights = train(rules, arguments.generations)
    games = arguments.generations * CANDIDATES * DEALS
    print(f"{games:,} games in {time.process_time() - began:.0f} s; weights: {weights.round(2)}\n")
    # Training draws numbered deals, so it cannot have met these.
    deals = secret_deals("the trained policy's test", arguments.deals)
    strategy = as_strategy(policy_of(weights))
    results = compare("simple", strategy, "hint", deals=deals, rules=rules, jobs=1)
    print(results)
    return results


if __name__ == "__main__":
    main()
