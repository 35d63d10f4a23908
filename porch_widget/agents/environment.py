"""One game of Klondike as a Gymnasium environment."""

from typing import Any

from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from ..formats import read_deal
from ..klondike import Deal, Game
from .encoding import MOVES, Numbers, checked_action, observation_space
from .game_slot import GameSlot
from .tables import GivenRules, Tables, deal_asked_for

STEP_LIMIT = 1000


class KlondikeEnv(GameSlot):
    """The reward is 1 for a card sent home and -1 for one brought back, so 52 for a win.

    An illegal action uses a step and changes nothing. With `memory`, the observation also places
    the stock and waste cards that have been seen.
    """

    def __init__(
        self, rules: GivenRules = None, memory: bool = False, render_mode: str | None = None
    ) -> None:
        spaces = observation_space(), Discrete(len(MOVES))
        super().__init__(Tables(1, rules, memory), 0, spaces, render_mode)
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
        reward = float(tables.games.play(0, action))
        tables.judge()
        return tables.observations[0].copy(), reward, bool(tables.over[0]), False, self._info()

    @property
    def game(self) -> Game:
        """A copy of the game so far, for `Replay` or `Review`. It holds the hidden cards."""
        if self._deal is None:
            raise ResetNeeded("Call reset to begin a game.")
        game = Game(read_deal(self._deal), self._tables.rules)
        for action in self._played:
            game.play(MOVES[action])
        return game

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._tables.masks[0].copy(), "won": bool(self._tables.won[0])}
