"""What one game has of its own, alone or among many: its random numbers, mask and picture."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Space
from numpy.typing import NDArray

from ..klondike.rules import require_choice
from .encoding import Numbers, table_in
from .frames import frame
from .tables import Tables


class Html(str):
    """Markup that a notebook shows as a picture."""

    def _repr_html_(self) -> str:
        return str(self)


class GameSlot(gymnasium.Env[Numbers, Any]):
    """One of the games of a `Tables`. It makes no move, and its `reset` only seeds it."""

    metadata = {"render_modes": ["ansi", "html", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        tables: Tables,
        game: int,
        spaces: tuple[Space[Any], Space[Any]],
        render_mode: str | None,
    ) -> None:
        require_choice("render_mode", render_mode, (None, *self.metadata["render_modes"]))
        self._tables, self._game = tables, game
        self.observation_space, self.action_space = spaces
        self.render_mode = render_mode

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, as sb3-contrib's MaskablePPO asks for it."""
        return np.array(self._tables.masks[self._game], bool)

    def render(self) -> Any:
        if self.render_mode is None:
            gymnasium.logger.warn('For a picture, make the environment with render_mode="html".')
            return None
        shown = self._tables.observations[self._game]
        if not shown.any():
            raise ResetNeeded("Call reset to begin a game.")
        view = table_in(shown, self._tables.rules)
        if self.render_mode == "rgb_array":
            return frame(view)
        return str(view) if self.render_mode == "ansi" else Html(view._repr_html_())
