"""Many games as one Gymnasium vector environment, stepped by a single call to the kernel."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..klondike import Rules
from ..klondike.errors import is_whole, quoted
from .encoding import MOVES, Numbers, observation_space
from .environment import STEP_LIMIT
from .tables import Tables, deal_asked_for

MOST_GAMES = 100_000


class KlondikeVectorEnv(VectorEnv[Numbers, Any, NDArray[Any]]):
    """Gives just what `SyncVectorEnv` would of so many `KlondikeEnv`s, but has no pictures."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | None = None,
        memory: bool = False,
        max_episode_steps: int | None = STEP_LIMIT,
        render_mode: None = None,
    ) -> None:
        if not is_whole(num_envs, 1, MOST_GAMES):
            raise ValueError(f"num_envs must be from 1 to {MOST_GAMES:,}, not {quoted(num_envs)}.")
        if render_mode is not None:
            raise ValueError('For pictures of many games, add vectorization_mode="sync".')
        self._limit = _step_limit(max_episode_steps)
        self.num_envs = int(num_envs)
        self.single_observation_space = observation_space()
        self.single_action_space = Discrete(len(MOVES))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._tables = Tables(self.num_envs, rules, memory)
        self._chances: list[np.random.Generator] = []
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended: list[int] = []
        self._every_game = np.ones(self.num_envs, bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Numbers, dict[str, Any]]:
        """Game n is seeded with `seed + n`, or with item n of a list."""
        deal = deal_asked_for(options)
        self._seed(seed)
        for game, chance in enumerate(self._chances):
            if deal:
                self._tables.deal(game, deal)
            else:
                self._tables.deal_any(game, chance)
        self._steps[:], self._ended = 0, []
        self._tables.judge()
        return self._tables.observations.copy(), self._info()

    def _seed(self, seed: Any) -> None:
        seeds = [None] * self.num_envs if seed is None else seed
        if is_whole(seed, 0, math.inf):
            seeds = range(int(seed), int(seed) + self.num_envs)
        if not isinstance(seeds, Sequence) or len(seeds) != self.num_envs:
            raise ValueError(
                f"seed must be a whole number, or a list of {self.num_envs}, not {quoted(seed)}."
            )
        self._chances = [
            self._chances[game] if one is None and self._chances else np_random(one)[0]
            for game, one in enumerate(seeds)
        ]

    def step(
        self, actions: Any
    ) -> tuple[Numbers, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """A game that ended at the last step ignores its action, and is dealt anew."""
        if not self._chances:
            raise ResetNeeded("Call reset before the first step.")
        tables, rewards = self._tables, np.empty(self.num_envs)
        tables.croupier.play_all(self._checked(actions).data, rewards.data)
        self._steps += 1
        for game in self._ended:
            tables.deal_any(game, self._chances[game])
            rewards[game] = self._steps[game] = 0
        tables.judge()
        terminated, truncated = tables.over.copy(), self._steps >= self._limit
        self._ended = np.flatnonzero(terminated | truncated).tolist()
        return tables.observations.copy(), rewards, terminated, truncated, self._info()

    def _checked(self, actions: Any) -> NDArray[np.longlong]:
        given = np.asarray(actions)
        whole = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not (whole and given.min() >= 0 and given.max() < len(MOVES)):
            raise ValueError(
                f"A step takes {self.num_envs} actions, each a whole number from 0 to "
                f"{len(MOVES) - 1}, not {quoted(actions, 40)}."
            )
        return given.astype(np.longlong)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._tables.masks.astype(bool)

    def _info(self) -> dict[str, Any]:
        # By Gymnasium's convention, "_name" says which games have a "name".
        return {
            "action_mask": self._tables.masks.copy(),
            "_action_mask": self._every_game.copy(),
            "won": self._tables.won.copy(),
            "_won": self._every_game.copy(),
        }


def _step_limit(steps: Any) -> float:
    """Gymnasium writes -1 for no limit."""
    if steps is None or steps == -1:
        return math.inf
    if not is_whole(steps, 1, math.inf):
        raise ValueError(f"max_episode_steps must be 1 or more, or -1, not {quoted(steps)}.")
    return int(steps)
