"""Many games as one Gymnasium vector environment, stepped by a single call to the kernel."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..klondike.errors import is_whole, quoted
from ..klondike.rules import require_choice
from .encoding import MOVES, Numbers, observation_space
from .environment import STEP_LIMIT
from .game_slot import GameSlot
from .tables import GivenRules, Tables, deal_asked_for

MOST_GAMES = 100_000
_ONLY_OF_SINGLE_GAMES = ("game", "reset", "spec", "step")


class KlondikeVectorEnv(VectorEnv[Numbers, Any, NDArray[Any]]):
    """Gives just what `SyncVectorEnv` would of so many `KlondikeEnv`s, but keeps no moves."""

    metadata = {**GameSlot.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: GivenRules = None,
        memory: bool = False,
        max_episode_steps: int | None = STEP_LIMIT,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        if not is_whole(num_envs, 1, MOST_GAMES):
            raise ValueError(f"num_envs must be from 1 to {MOST_GAMES:,}, not {quoted(num_envs)}.")
        self._limit = _step_limit(max_episode_steps)
        self.num_envs, self.render_mode = int(num_envs), render_mode
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        spaces = observation_space(), Discrete(len(MOVES))
        self.single_observation_space, self.single_action_space = spaces
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._tables = Tables(self.num_envs, rules, memory)
        self._slots = [GameSlot(self._tables, n, spaces, render_mode) for n in range(self.num_envs)]
        self._begun = False
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended: list[int] = []
        self._every_game = np.ones(self.num_envs, bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Numbers, dict[str, Any]]:
        """Game n is seeded with `seed + n`, or with item n of a list.

        With `options={"reset_mask": mask}`, only the games that are true in it are dealt anew.
        """
        options = dict(options or {})
        chosen = self._checked_mask(options.pop("reset_mask", self._every_game))
        deal, seeds = deal_asked_for(options), self._seeds(seed)
        games = np.flatnonzero(chosen).tolist()
        # A seed may be refused, and that must leave no game half dealt.
        for game in games:
            self._slots[game].reset(seed=seeds[game])
        for game in games:
            if deal:
                self._tables.deal(game, deal)
            else:
                self._tables.deal_any(game, self._slots[game].np_random)
        self._begun, self._steps[chosen] = True, 0
        self._ended = [game for game in self._ended if not chosen[game]]
        self._tables.judge()
        return self._tables.observations.copy(), self._info(chosen)

    def step(
        self, actions: Any
    ) -> tuple[Numbers, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """A game that ends is dealt anew at the next step, at this one or never, by the mode."""
        if not self._begun:
            raise ResetNeeded("Call reset before the first step.")
        if self._ended and self.autoreset_mode is AutoresetMode.DISABLED:
            raise ResetNeeded(
                f"Game {self._ended[0]} has ended, and autoreset is disabled. "
                'Call reset(options={"reset_mask": terminated | truncated}).'
            )
        tables, rewards = self._tables, np.empty(self.num_envs)
        tables.games.play_all(self._checked(actions).data, rewards.data)
        self._steps += 1
        for game in self._ended:
            rewards[game] = 0
        self._replace_ended()
        terminated, truncated = tables.over.copy(), self._steps >= self._limit
        ended, finals = terminated | truncated, {}
        self._ended = ended.nonzero()[0].tolist()
        if self._ended and self.autoreset_mode is AutoresetMode.SAME_STEP:
            finals = self._finals(ended)
            self._replace_ended()
        info = self._info(self._every_game) | finals
        return tables.observations.copy(), rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        return self.call("render")

    def action_masks(self) -> NDArray[np.bool_]:
        return self._tables.masks.astype(bool)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Each game's attribute of this name, or if that is a method, its result."""
        _require_of_a_slot(name)
        found = (getattr(slot, name) for slot in self._slots)
        return tuple(one(*args, **kwargs) if callable(one) else one for one in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """A list or a tuple has a value for each game. Anything else is given to all."""
        _require_of_a_slot(name)
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"{self.num_envs} games need as many values, not {len(values)}.")
        for slot, value in zip(self._slots, values, strict=True):
            setattr(slot, name, value)

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        return self.call("np_random")

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        return self.call("np_random_seed")

    def _replace_ended(self) -> None:
        for game in self._ended:
            self._tables.deal_any(game, self._slots[game].np_random)
            self._steps[game] = 0
        self._ended = []
        self._tables.judge()

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        seeds = [None] * self.num_envs if seed is None else seed
        if is_whole(seed, 0, math.inf):
            seeds = range(int(seed), int(seed) + self.num_envs)
        if not isinstance(seeds, Sequence) or len(seeds) != self.num_envs:
            raise ValueError(
                f"seed must be a whole number, or a list of {self.num_envs}, not {quoted(seed)}."
            )
        return seeds

    def _checked_mask(self, mask: Any) -> NDArray[np.bool_]:
        given = np.asarray(mask)
        if not (given.shape == (self.num_envs,) and given.dtype == bool and given.any()):
            raise ValueError(
                f"reset_mask must be {self.num_envs} booleans, at least one of them true, "
                f"not {quoted(mask, 40)}."
            )
        if not (self._begun or given.all()):
            raise ResetNeeded("Call reset for every game, before a reset_mask chooses some.")
        return given

    def _checked(self, actions: Any) -> NDArray[np.longlong]:
        given = np.asarray(actions)
        whole = given.shape == (self.num_envs,) and given.dtype.kind in "iu"
        if not (whole and given.min() >= 0 and given.max() < len(MOVES)):
            raise ValueError(
                f"A step takes {self.num_envs} actions, each a whole number from 0 to "
                f"{len(MOVES) - 1}, not {quoted(actions, 40)}."
            )
        return given.astype(np.longlong)

    def _info(self, games: NDArray[np.bool_]) -> dict[str, Any]:
        # By Gymnasium's convention, "_name" says which games have a "name", and the rest are zero.
        masks = self._tables.masks.copy()
        if games is not self._every_game:
            masks[~games] = 0
        return {
            "action_mask": masks,
            "_action_mask": games.copy(),
            "won": self._tables.won & games,
            "_won": games.copy(),
        }

    def _finals(self, ended: NDArray[np.bool_]) -> dict[str, Any]:
        """How the games ended that are about to be dealt anew."""
        observations = np.full(self.num_envs, None)
        for game in self._ended:
            observations[game] = self._tables.observations[game].copy()
        return {
            "final_obs": observations,
            "_final_obs": ended.copy(),
            "final_info": self._info(ended),
            "_final_info": ended.copy(),
        }


def _require_of_a_slot(name: str) -> None:
    if name in _ONLY_OF_SINGLE_GAMES or name.startswith("_"):
        raise AttributeError(f'For each game\'s {quoted(name)}, add vectorization_mode="sync".')


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    if not isinstance(mode, AutoresetMode):
        require_choice("autoreset_mode", mode, tuple(one.value for one in AutoresetMode))
    return AutoresetMode(mode)


def _step_limit(steps: Any) -> float:
    """Gymnasium writes -1 for no limit."""
    if steps is None or steps == -1:
        return math.inf
    if not is_whole(steps, 1, math.inf):
        raise ValueError(f"max_episode_steps must be 1 or more, or -1, not {quoted(steps)}.")
    return int(steps)
