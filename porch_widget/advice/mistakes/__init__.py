"""The five common mistakes, spotted from what the player had seen and nothing more.

No search and no playout runs here, so a table can ask after every move.
"""

from .kinds import Mistake, MistakeKind
from .spotting import latest_mistake, mistakes_in, spot_mistake

__all__ = ["Mistake", "MistakeKind", "latest_mistake", "mistakes_in", "spot_mistake"]
