"""A policy, which answers numbers with a number, as a strategy for the lab."""

from collections.abc import Callable
from typing import Any

from ..experiments.strategies import AnyStrategy, name_of, with_memory
from ..klondike import Memory, Move, View
from ..klondike.errors import quoted
from .encoding import MOVES, Numbers, action_mask, checked_action, observation

Policy = Callable[[Numbers, Numbers], Any]
"""From an observation and an action mask to an action, or to None to give the game up."""


def as_strategy(policy: Policy, memory: bool = False) -> AnyStrategy:
    """`policy(observation, mask)` as a strategy. Give `memory` as you gave it in training."""
    if not callable(policy):
        raise TypeError(
            f"A policy is a function from an observation and a mask to an action, "
            f"not {quoted(policy)}."
        )

    def strategy(seen: View | Memory) -> Move | None:
        action = policy(observation(seen), action_mask(seen))
        return None if action is None else MOVES[checked_action(action)]

    strategy.__name__ = name_of(policy)
    return with_memory(strategy) if memory else strategy
