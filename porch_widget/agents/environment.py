"""One game of Klondike as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from ..formats import read_deal
from ..klondike import Deal, Game, Rules
from ..klondike.rules import require_choice
from .encoding import MOVES, Numbers, checked_action, observation_space
from .tables import Tables, deal_asked_for

STEP_LIMIT = 1000


class Html(str):
    """Markup that a notebook shows as a picture."""

    def _repr_html_(self) -> str:
        return str(self)


class KlondikeEnv(gymnasium.Env[Numbers, Any]):
    """The reward is 1 for a card sent home and -1 for one brought back, so 52 for a win.

    An illegal action uses a step and changes nothing. With `memory`, the observation also places
    the stock and waste cards that have been seen.
    """

    metadata = {"render_modes": ["ansi", "html"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, rules: Rules | None = None, memory: bool = False, render_mode: str | None = None
    ) -> None:
        require_choice("render_mode", render_mode, (None, *self.metadata["render_modes"]))
        self.render_mode = render_mode
        self.observation_space = observation_space()
        self.action_space = Discrete(len(MOVES))
        self._tables = Tables(1, rules, memory)
        self._deal: Deal | int | None = None
        self._played: list[int] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """Begin a deal drawn by lot, or the one in `options={"deal": 815}`."""
        deal = deal_asked_for(options)
        super().reset(seed=seed)
        if deal:
            self._tables.deal(0, deal)
        self._deal, self._played = deal or self._tables.deal_any(0, self.np_random), []
        self._tables.judge()
        return self._tables.observations[0].copy(), self._info()

    def step(self, action: Any) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        if self._deal is None:
            raise ResetNeeded("Call reset before the first step.")
        tables, action = self._tables, checked_action(action)
        if tables.masks[0, action]:
            self._played.append(action)
        reward = float(tables.croupier.play(0, action))
        tables.judge()
        return tables.observations[0].copy(), reward, bool(tables.over[0]), False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, as sb3-contrib's MaskablePPO asks for it."""
        return np.array(self._tables.masks[0], bool)

    @property
    def game(self) -> Game:
        """A copy of the game so far, for `Replay` or `Review`. It holds the hidden cards."""
        if self._deal is None:
            raise ResetNeeded("Call reset to begin a game.")
        game = Game(read_deal(self._deal), self._tables.rules)
        for action in self._played:
            game.play(MOVES[action])
        return game

    def render(self) -> Any:
        if self.render_mode is None:
            gymnasium.logger.warn('For a picture, make the environment with render_mode="html".')
            return None
        view = self.game.view
        return str(view) if self.render_mode == "ansi" else Html(view._repr_html_())

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._tables.masks[0].copy(), "won": bool(self._tables.won[0])}
