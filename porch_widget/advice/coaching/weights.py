"""The playout player's weights and the coach's calibration, for each draw and limit on passes.

`scripts/tune_coach.py` writes the weights. The two games that Vegas proposes have their own, tuned
for cards home. The file holds tenths of a point, for each kind of step a row for each feature,
with the zeros at a row's end left off.
"""

from array import array
from collections.abc import Sequence
from pathlib import Path

from ...klondike import Rules
from ...klondike.deals import Selection
from ...klondike.scoring import USUAL_VEGAS
from ...measured import Measured

KINDS = (
    "turn",
    "talon to column",
    "talon home",
    "uncovering run",
    "uncovering home",
    "emptying run",
    "emptying home",
    "back from home",
    "column home",
)
FEATURES = (
    "cards face down and in the talon",
    "rank and landing places",
    "depth under it and its twin",
    "twin",
    "cards that fit on it",
    "cards that it fits on",
    "next two of its suit",
    "need for it to build on",
    "chain to a covering base, and its depth",
    "chain to a covering base, and twin",
    "chain home",
    "gaps and Kings",
    "other uses and passes",
    "playable cards gained, lost and kept",
    "uncovering cards gained, lost and kept",
    "low cards gained, lost and kept",
    "cards wanted later gained, lost and kept",
    "place in the talon",
    "cards two down its run",
    "cards three down its run",
    "cards two up its run",
    "its rank in the other colour",
    "one lower in its colour",
    "one higher in its colour",
    "cards to go home before it and its twin",
    "those of them unseen",
    "cards to go home before those that it fits on",
    "those of them unseen",
    "unseen cards and covering bases down its run",
    "depth under the cards that fit on it",
    "depth under the next of its suit, and lower covering bases outside its run",
    "covering bases that gain, lose and keep a place",
    "unseen cards that gain and lose a place",
    "other bases that gain, lose and lack a place",
    "talon cards that lose a place, and unseen ones that lack one",
    "covering bases, and those that can move",
    "columns with nothing face down, and covering bases with a place in sight",
    "useful cards that one or two more plays bring in reach",
    "talon cards that no play shifts, and playable ones in reach",
    "useful cards that stay out of reach",
)
VALUES = 64
SIZE = len(KINDS) * len(FEATURES) * VALUES

STORED = Measured(Path(__file__).with_name("weights.json"))


def weights_for(rules: Rules) -> "array[float]":
    """In the kernel's order."""
    weights = array("d")
    for row in STORED[f"weights {_player_key(rules)}"]:
        weights.extend([tenths / 10 for tenths in row] + [0.0] * (VALUES - len(row)))
    return weights


def calibration_for(rules: Rules, selection: Selection | None = None) -> tuple[float, float, float]:
    """What turns the log odds of playouts into the coach's own.

    A slope, a shift, and a further shift that fades as the cards come to light.
    """
    slope, shift, lift = STORED[_curve_key(rules, selection)]
    return slope, shift, lift


def store_weights(rules: Rules, weights: Sequence[float]) -> None:
    """Replace one set of weights in the package's file."""
    rows = []
    for start in range(0, SIZE, VALUES):
        row = [round(10 * weight) for weight in weights[start : start + VALUES]]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
    STORED[f"weights {_player_key(rules)}"] = rows


def store_calibration(rules: Rules, selection: Selection | None, curve: Sequence[float]) -> None:
    """Replace one calibration in the package's file."""
    STORED[_curve_key(rules, selection)] = [round(number, 2) for number in curve]


def _player_key(rules: Rules) -> str:
    return f"{rules.key} vegas" if rules in USUAL_VEGAS else rules.key


def _curve_key(rules: Rules, selection: Selection | None) -> str:
    """A day's deal is a winnable one, to which the coach puts a slightly different test."""
    deals = "winnable" if selection == "daily" else selection or "any"
    # Fitted for Vegas, the curve for winnable deals moved by less than a grade's own doubt.
    return f"curve {_player_key(rules) if deals in ('any', 'winnable') else rules.key} {deals}"
