"""Finds a short line, given any line that wins.

A free beam search finds a win close to the shortest in most positions. Where it finds none, the
known line guides it, ever more closely until it does.
"""

from array import array
from typing import TYPE_CHECKING, NamedTuple

from ..klondike import DECK, Card, Move, Position
from .lines import line_from_beam
from .loading import is_compiled, load_kernel
from .masks import PLACES, ExactLayout, mask_of, table_by_card
from .steps import Steps
from .tidying import tidy_steps

if TYPE_CHECKING:
    from . import beam_kernel
else:
    beam_kernel = load_kernel(f"{__package__}.beam_kernel")

_POSITIONS_A_STEP = 20_000 if is_compiled(beam_kernel) else 300
_NARROWEST, _WIDEST = 30, 500


class BeamLimits(NamedTuple):
    """What a beam may do."""

    layable: int
    """The cards that may be laid on a column."""
    waits_for: "array[int]"
    """For each card, those that must leave their places before it does."""
    alike: int
    """How many positions of a layer may differ only in their runs and foundations."""


# How many places early a card may be turned up, or taken from the talon; and `BeamLimits.alike`.
_ANY = len(DECK)
_LEEWAYS = ((_ANY, _ANY, 1), (2, _ANY, 2), (0, _ANY, 2), (2, 6, 2), (0, 3, 8), (0, 0, 8))


def shorten_steps(start: Position, line: list[Move], budget: int) -> Steps[list[Move]]:
    """A line that wins in no more moves than `line`. A larger budget buys a wider search."""
    layout = ExactLayout(start)
    width = min(max(budget // 1000, _NARROWEST), _WIDEST)

    def search(plan: BeamLimits, most_moves: int) -> Steps[list[Move] | None]:
        beam = beam_kernel.Beam(layout, plan, width, most_moves)
        while beam.size and not beam.won and beam.depth < most_moves:
            beam.run(min(most_moves, beam.depth + max(1, _POSITIONS_A_STEP // width)))
            yield None
        return line_from_beam(start, beam.moves()) if beam.won else None

    found = yield from search(BeamLimits(mask_of(DECK), table_by_card(), 1), len(line))
    for leeway in _LEEWAYS:
        if found is not None:
            break
        found = yield from search(_following(line, layout, *leeway), len(line))
    line = found or line
    # Kept to the cards that this line lays, the beam has room to drop the needless ones.
    while found := (yield from search(_following(line, layout, _ANY, _ANY, 2), len(line) - 1)):
        line = found
    return (yield from tidy_steps(start, line))


def _following(
    line: list[Move], layout: ExactLayout, up: int, taken: int, alike: int
) -> BeamLimits:
    order: dict[Card, None] = dict.fromkeys(move.card for move in line if move.card)
    waits_for = table_by_card()
    for group, leeway in ((layout.covering, up), (layout.talon, taken)):
        cards = [card for card in order if group >> PLACES[card.index] & 1]
        for index, card in enumerate(cards[leeway:]):
            waits_for[PLACES[card.index]] = mask_of(cards[:index])
    return BeamLimits(
        mask_of({move.card for move in line if move.card and move.column}), waits_for, alike
    )
