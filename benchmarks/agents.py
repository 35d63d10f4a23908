"""Steps a second in the Gymnasium environment, beside OpenSpiel's `solitaire` from Python.

    pip install open_spiel
    python -m benchmarks.agents

Each plays random legal moves in Draw 3, which is OpenSpiel's game, and gives an observation and a
mask at every step. The moves are chosen first and then played again on the clock, so that the
choosing is not timed. Dealing is timed, and so are OpenSpiel's chance moves, but neither counts as
a step. Games end at 100 steps, about the length of OpenSpiel's. Times are CPU time, taken in turns.
"""

import random
import time
from collections.abc import Callable
from statistics import median

import gymnasium
import numpy as np
import pyspiel

import porch_widget.agents  # noqa: F401
from porch_widget import Rules

NAME, ROUNDS = "porch_widget/Klondike-v0", 7
OPTIONS = {"rules": Rules(draw=3), "memory": True, "max_episode_steps": 100}
Run = Callable[[], int]
"""Plays the chosen moves, and says how many steps that was."""


def open_spiel(games: int) -> Run:
    solitaire, chance, histories = pyspiel.load_game("solitaire"), random.Random(1), []
    for _ in range(games):
        state = solitaire.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        histories.append(state.history())

    def run() -> int:
        steps = 0
        for history in histories:
            state = solitaire.new_initial_state()
            for action in history:
                if not state.is_chance_node():
                    state.observation_tensor(), state.legal_actions_mask()
                    steps += 1
                state.apply_action(action)
        return steps

    return run


def any_legal(masks: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    return (masks * (1 + chance.random(masks.shape, np.float32))).argmax(axis=-1)


def single(steps: int) -> Run:
    env, chance, actions = gymnasium.make(NAME, **OPTIONS), np.random.default_rng(1), []

    def run() -> int:
        _, info = env.reset(seed=1)
        for step in range(steps):
            if step == len(actions):
                actions.append(any_legal(info["action_mask"], chance))
            _, _, terminated, truncated, info = env.step(actions[step])
            if terminated or truncated:
                _, info = env.reset()
        return steps

    run()
    return run


def vector(games: int, steps: int) -> Run:
    envs, chance, actions = gymnasium.make_vec(NAME, games, **OPTIONS), np.random.default_rng(1), []
    deals = 0

    def run() -> int:
        nonlocal deals
        _, info = envs.reset(seed=1)
        for step in range(steps):
            choosing = step == len(actions)
            if choosing:
                actions.append(any_legal(info["action_mask"], chance))
            _, _, terminated, truncated, info = envs.step(actions[step])
            if choosing:
                deals += int((terminated | truncated).sum())
        return games * steps - deals

    run()
    return run


def steps_a_second(run: Run) -> float:
    began = time.process_time()
    return run() / (time.process_time() - began)


def main() -> None:
    runs = {
        "OpenSpiel": open_spiel(40),
        "gymnasium.make": single(20_000),
        "make_vec, 16 games": vector(16, 5_000),
        "make_vec, 256 games": vector(256, 2_000),
        "make_vec, 1,024 games": vector(1024, 600),
    }
    rounds = [[steps_a_second(run) for run in runs.values()] for _ in range(ROUNDS)]
    print(f"{'':<22} {'steps a second':>14}   over OpenSpiel: median (range of {ROUNDS} rounds)")
    for index, name in enumerate(runs):
        ratios = [rates[index] / rates[0] for rates in rounds]
        rate = median(rates[index] for rates in rounds)
        spread = f"({min(ratios):.1f} to {max(ratios):.1f})"
        print(f"{name:<22} {rate:>14,.0f}   {median(ratios):.1f}x {spread}")


if __name__ == "__main__":
    main()
