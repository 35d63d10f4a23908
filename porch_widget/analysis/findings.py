"""What a review has to say: about the game, about one move, and about a second try."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import fill
from typing import Literal

from ..advice.habits import Theme
from ..english import capitalised, counted
from ..klondike import Card, Game, Move

GameVerdict = Literal["won", "still winnable", "never winnable", "lost", "unsettled"]
Nature = Literal["mistake", "bad luck", "unsettled"]
Cost = Literal["game", "unsettled", "chances", "moves"]

_KEY_FINDINGS = 5
_MOVES_LISTED = 12
_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60
_TEXT_WIDTH = 88


@dataclass(frozen=True, slots=True)
class Finding:
    """One move that deserves a word.

    Attributes:
        index, move, title, text, cards: The move, the words, and the cards to point at.
        nature: "mistake", "bad luck", or "unsettled" where the solver ran out of budget.
        kind, better, hidden_card: The habit broken, the better move, and for bad luck the card that
            did the harm.
        cost, chances_lost, price: "game", "chances", "moves" or "unsettled"; the fall in the
            chances; and words for that which give no answer away.
    """

    index: int
    """Into `game.moves`, so `game.after(index)` stands just before the move."""
    move: Move
    nature: Nature
    cost: Cost
    text: str
    kind: Theme | None = None
    """The habit that it breaks, if any."""
    better: Move | None = None
    """For a mistake, the move that could be told to be better."""
    cards: tuple[Card, ...] = ()
    """The cards to point at. The player had seen them all."""
    hidden_card: Card | None = None
    """For bad luck, the unseen card that did the harm."""
    chances_lost: float = 0.0
    """The better move's chance of winning less this one's; 0 where that is within noise."""
    price: str = ""
    """For a mistake, the part of `text` that says what it cost, and gives no answer away."""

    @property
    def heading(self) -> str:
        return self.kind.label if self.kind else _HEADINGS[self.nature]

    @property
    def title(self) -> str:
        return f"Move {self.index + 1}: {self.heading}"

    def __str__(self) -> str:
        return f"{self.title}. {self.text}"


_HEADINGS = {"mistake": "A weaker move", "bad luck": "Bad luck", "unsettled": "Unsettled"}


@dataclass(frozen=True, slots=True, repr=False)
class GameReview:
    """A game looked back on. Indexes are into `game.moves`, and words count moves from 1.

    Attributes:
        verdict, summary: "won", "still winnable", "never winnable", "lost" or "unsettled"; and the
            same in words.
        lost_at: The move that is proved to have lost a winnable game, or None.
        chances, budget, reduced: The chance of winning after each move, and how it was estimated.
        findings, key_findings: All that was found, the most important first; and the first few.
    """

    game: Game
    verdict: GameVerdict
    lost_at: int | None
    """The index in `game.moves` of the move that lost a winnable game, where that is proved."""
    summary: str
    """The verdict in words."""
    chances: tuple[float | None, ...]
    """A fair player's chance of winning after 0, 1, 2… moves; None until it is worked out."""
    budget: str
    """How the chances were estimated, in words."""
    reduced: bool
    """Whether the kernels are uncompiled, so that the review works with less."""
    findings: tuple[Finding, ...] = ()
    """The most important first."""
    progress: float = 0.0

    @property
    def done(self) -> bool:
        return self.progress == 1

    @property
    def key_findings(self) -> tuple[Finding, ...]:
        """The first few findings, with no lesson that cost only moves told twice."""
        told: set[Theme | None] = set()
        key = []
        for finding in self.findings:
            if finding.cost != "moves" or finding.kind not in told:
                key.append(finding)
                told.add(finding.kind)
        return tuple(key[:_KEY_FINDINGS])

    def __str__(self) -> str:
        key = self.key_findings
        heading = self.game.summary
        parts = [
            f"{capitalised(heading)}\n{fill(self.summary, _TEXT_WIDTH)}",
            f"{self._chart()}\n{fill(self.budget, _TEXT_WIDTH)}",
            *(f"{finding.title}\n{_indented(finding.text)}" for finding in key),
        ]
        if rest := [finding for finding in self.findings if finding not in key]:
            parts.append("\n".join(["Less important:", *map(_indented, _by_heading(rest))]))
        elif self.done and not key:
            parts.append("No mistakes found.")
        return "\n\n".join(parts)

    def __repr__(self) -> str:
        at = "" if self.lost_at is None else f" at move {self.lost_at + 1}"
        return f"<GameReview: {self.verdict}{at}, {counted(len(self.findings), 'finding')}>"

    def _chart(self) -> str:
        known = [chance for chance in self.chances if chance is not None]
        if not known:
            return "Chances: not worked out yet"
        width = min(len(known), _CHART_WIDTH)
        shown = (known[place * (len(known) - 1) // max(width - 1, 1)] for place in range(width))
        bars = "".join(_BARS[round(chance * (len(_BARS) - 1))] for chance in shown)
        return f"Chances: {known[0]:.0%} {bars} {known[-1]:.0%}"


def _by_heading(findings: list[Finding]) -> Iterator[str]:
    """A line for each sort of finding, with its first few move numbers."""
    sorts: dict[tuple[Theme | None, Nature], list[Finding]] = {}
    for finding in findings:
        sorts.setdefault((finding.kind, finding.nature), []).append(finding)
    for alike in sorts.values():
        numbers = sorted(finding.index + 1 for finding in alike)
        listed, left = ", ".join(map(str, numbers[:_MOVES_LISTED])), len(numbers) - _MOVES_LISTED
        more = f" and {left} more" if left > 0 else ""
        yield f"{alike[0].heading}: move{'s' * (len(numbers) > 1)} {listed}{more}"


def _indented(text: str) -> str:
    return fill(text, _TEXT_WIDTH, initial_indent="  ", subsequent_indent="  ")


@dataclass(frozen=True, slots=True)
class Judgement:
    """The answer to a try at a puzzle, or to a second try at a mistake.

    Attributes:
        outcome, accepted, text: The outcome is "right", "playable" or "wrong".
    """

    outcome: Literal["right", "playable", "wrong"]
    """A playable move loses nothing, but leaves a puzzle's point unanswered."""
    text: str

    @property
    def accepted(self) -> bool:
        return self.outcome == "right"

    def __str__(self) -> str:
        return self.text
