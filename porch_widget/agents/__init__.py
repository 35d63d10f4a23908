"""Klondike for reinforcement learning. Importing this registers `porch_widget/Klondike-v0`."""

from ..extras import require_extra

require_extra("agents")

from gymnasium import register  # noqa: E402

from .encoding import ACTIONS, MOVES, action_mask, observation  # noqa: E402
from .environment import STEP_LIMIT  # noqa: E402
from .policies import as_strategy  # noqa: E402

__all__ = ["ACTIONS", "MOVES", "action_mask", "as_strategy", "observation"]

register(
    "porch_widget/Klondike-v0",
    entry_point=f"{__name__}.environment:KlondikeEnv",
    vector_entry_point=f"{__name__}.vector:KlondikeVectorEnv",
    max_episode_steps=STEP_LIMIT,
)
