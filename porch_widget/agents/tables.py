"""The arrays that the kernel plays in, for one game or for many."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from ..formats import read_deal
from ..klondike import LAST_DEAL_NUMBER, Deal, Rules
from ..klondike.errors import quoted
from ..klondike.rules import require_choice
from ..solver.loading import load_kernel
from .encoding import MOVES, NO_LIMIT, OBSERVATION_SIZE

_kernel = load_kernel("porch_widget.agents.tables_kernel")

GivenRules = Rules | Mapping[str, Any] | None


class Tables:
    def __init__(self, count: int, rules: GivenRules, memory: bool) -> None:
        require_choice("memory", memory, (False, True))
        self.rules, self._memory = _rules_from(rules), memory
        self._rows = np.zeros((count, _kernel.row_size()), np.int8)
        self.observations = np.zeros((count, OBSERVATION_SIZE), np.int8)
        self.masks = np.zeros((count, len(MOVES)), np.int8)
        self.over = np.zeros(count, bool)
        self.won = np.zeros(count, bool)
        self._attach_kernel()

    def _attach_kernel(self) -> None:
        arrays = self._rows, self.observations, self.masks, self.over, self.won
        # Through a memoryview, the uncompiled kernel reads Python's integers, which never overflow.
        flat = [array.reshape(-1).view(np.int8).data for array in arrays]
        refills = self.rules.passes - 1 if self.rules.passes else NO_LIMIT
        self.games = _kernel.Games(flat, self.rules.draw, refills, self._memory)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "games": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._attach_kernel()

    def judge(self) -> None:
        """Bring the masks and endings up to date, as is due after every deal and move."""
        # NumPy blanks them many times faster than a loop in the kernel.
        self.masks.fill(0)
        self.games.judge()

    def deal(self, game: int, deal: Deal) -> None:
        self.games.deal(game, bytearray(card.index for card in deal.cards))

    def deal_any(self, game: int, chance: np.random.Generator) -> int:
        """Lay out a numbered deal drawn by lot, and return its number."""
        number = int(chance.integers(1, LAST_DEAL_NUMBER + 1))
        self.games.deal(game, _kernel.numbered(number))
        return number


def _rules_from(given: GivenRules) -> Rules:
    """A spec's JSON holds a `Rules` as a dictionary of its fields."""
    if isinstance(given, Rules | None):
        return given or Rules()
    if not isinstance(given, Mapping):
        raise TypeError(
            f'rules must be a Rules or a dict, such as {{"draw": 3}}, not {quoted(given)}.'
        )
    for name in given:
        require_choice("A rule's name", name, tuple(field.name for field in fields(Rules)))
    return Rules(**given)


def deal_asked_for(options: dict[str, Any] | None) -> Deal | None:
    """The deal in the options of a `reset`, if there is one."""
    if unknown := [name for name in options or () if name != "deal"]:
        raise ValueError(
            f'reset has one option, "deal", and no {quoted(unknown[0])}. '
            'Many games at once also have "reset_mask".'
        )
    return read_deal(options["deal"]) if options else None
