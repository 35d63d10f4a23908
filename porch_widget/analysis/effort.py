"""How hard a review works. Every figure is a count, so a review is the same on every machine."""

from dataclasses import dataclass

from ..advice.coaching import is_reduced
from ..solver import COMPILED


@dataclass(frozen=True, slots=True)
class Effort:
    chart_points: int
    """How many positions at most are played out for the chart."""
    glance: int
    """Playouts for a point of the chart, and for a first look at a move."""
    scrutiny: int
    """Playouts of each of two moves, before one is called better than the other."""
    moves_weighed: int
    """How many of a game's doubtful moves get that scrutiny."""
    reshuffles: int
    """How many other places for the unseen cards the solver tries, for the losing move."""
    nodes: int
    """The solver's budget for each of those."""
    verdict_nodes: int
    """Its budget for finding the losing move."""
    reduced: bool = False

    @property
    def proof_nodes(self) -> int:
        """The solver's budget for another move in the real game."""
        return 20 * self.nodes


FULL = Effort(
    chart_points=300,
    glance=256,
    scrutiny=1024,
    moves_weighed=40,
    reshuffles=120,
    nodes=10_000,
    verdict_nodes=5_000_000,
)
REDUCED = Effort(
    chart_points=20,
    glance=16,
    scrutiny=64,
    moves_weighed=8,
    reshuffles=24,
    nodes=1_000,
    verdict_nodes=150_000,
    reduced=True,
)


def usual_effort() -> Effort:
    """The full effort where the kernels are compiled, else less."""
    return FULL if COMPILED and not is_reduced() else REDUCED
