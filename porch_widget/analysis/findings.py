"""What a review has to say: about the game, about one move, and about one habit."""

from dataclasses import dataclass, field
from textwrap import fill
from typing import Literal, NamedTuple

from ..advice.habits import Theme
from ..advice.judging import Judgement as Judgement
from ..advice.prospects import Prospect, in_dollars
from ..english import counted
from ..klondike import Card, Game, Move
from ..text import (
    afresh,
    capitalised,
    dollars,
    facts,
    full_stop,
    joined,
    labelled,
    sentences,
    tr,
    tr_in,
    tr_plural,
)

GameVerdict = Literal["won", "still winnable", "never winnable", "lost", "unsettled"]
Nature = Literal["mistake", "bad luck", "unsettled", "good move", "good luck"]
Cost = Literal["game", "unsettled", "chances", "moves"]

_KEY_FINDINGS = 5
_MOMENTS = 3
_WEIGHT_OF_LUCK = 0.5
"""A player learns more from a move than from a card that changed the chances as much."""
_NEXT_TO_NOTHING = {"points": 3, "dollars": 2}
_MOVES_LISTED = 12
_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60
_TEXT_WIDTH = 88


@dataclass(frozen=True, slots=True)
class Finding:
    """One move that deserves a word.

    Attributes:
        index, move, title, text, cards: The move, the words, and the cards to point at.
        nature: "mistake", "bad luck", or "unsettled" where the solver ran out of budget. One of a
            review's `marks` may also be "good move" or "good luck".
        kind, better, hidden_card: The habit broken, the better move, and for bad luck the card that
            did the harm.
        cost, chances_lost, price: "game", "chances", "moves" or "unsettled"; the fall in the
            chances; and words for that which give no answer away.
        line: If the move lost the game, moves that win from just before it.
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
    """The fall in the chance of winning, or under Vegas in the share of the cards that go home.

    It is 0 where that is within noise, and below 0 for a good move or good luck.
    """
    price: str = ""
    """For a mistake, the part of `text` that says what it cost, and gives no answer away."""
    line: tuple[Move, ...] = field(default=(), repr=False)

    @property
    def is_lapse(self) -> bool:
        """Whether it only broke a habit, and so is told together with its like."""
        return self.kind is not None and self.cost in ("moves", "unsettled")

    @property
    def heading(self) -> str:
        return afresh(self.kind.label if self.kind else _HEADINGS[self.nature])

    @property
    def title(self) -> str:
        return tr("Move {number}: {heading}", number=str(self.index + 1), heading=self.heading)

    def __str__(self) -> str:
        return sentences(full_stop(self.title), self.text)


_HEADINGS = {
    "mistake": tr("A weaker move"),
    "bad luck": tr("Bad luck"),
    "unsettled": tr("Unsettled"),
    "good move": tr("A good move"),
    "good luck": tr("Good luck"),
}


class Lapses(NamedTuple):
    """The moves of one game that broke one habit, and did no clear harm."""

    kind: Theme
    indexes: tuple[int, ...]
    price: str | None

    def __str__(self) -> str:
        numbers = [str(index + 1) for index in self.indexes]
        places = {"habit": self.kind.label, "numbers": facts(*numbers[:_MOVES_LISTED])}
        if (left := len(numbers) - _MOVES_LISTED) > 0:
            moves = tr_plural(
                "{habit}: moves {numbers} and {count} more.",
                "{habit}: moves {numbers} and {count} more.",
                left,
                **places,
            )
        else:
            # Translators: {habit} is a bad habit's name, and {numbers} is such as "3, 17".
            moves = tr_plural(
                "{habit}: move {numbers}.", "{habit}: moves {numbers}.", len(numbers), **places
            )
        return sentences(moves, self.price)


@dataclass(frozen=True, slots=True, repr=False)
class GameReview:
    """A game looked back on. Indexes are into `game.moves`, and words count moves from 1.

    Attributes:
        verdict, summary: "won", "still winnable", "never winnable", "lost" or "unsettled"; and the
            same in words.
        lost_at: The move that is proved to have lost a winnable game, or None.
        chances, budget, reduced: The chance of winning after each move, and how it was estimated.
        findings, key_findings: All the faults found, the most important first; and the first few.
        marks: The good moves, and each card that made the chances jump or fall, as `Finding`s.
        moments: The two or three of all these that mattered most, in the order of play.
        habits: For each habit that was broken with no clear harm, its `kind` and the `indexes`.
        given_away, skill: How far the player's own moves lowered the chance of winning, luck left
            out, or None if uncompiled; and the same in words.
    """

    game: Game
    verdict: GameVerdict
    lost_at: int | None
    """The index in `game.moves` of the move that lost a winnable game, where that is proved."""
    summary: str
    """The verdict in words."""
    prospects: tuple[Prospect | None, ...]
    """What a fair player could expect after 0, 1, 2… moves; None until it is worked out."""
    budget: str
    """How the chances were estimated, in words."""
    reduced: bool
    """Whether the kernels are uncompiled, so that the review works with less."""
    findings: tuple[Finding, ...] = ()
    """The most important first."""
    progress: float = 0.0
    marks: tuple[Finding, ...] = ()
    given_away: float | None = None

    @property
    def chances(self) -> tuple[float | None, ...]:
        return tuple(prospect.chance if prospect else None for prospect in self.prospects)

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

    @property
    def moments(self) -> tuple[Finding, ...]:
        def weight(one: Finding) -> float:
            size = abs(one.chances_lost) * (_WEIGHT_OF_LUCK if "luck" in one.nature else 1)
            return size + 2 * (one.cost in ("game", "unsettled"))

        faults = [finding for finding in self.key_findings if not finding.is_lapse]
        ranked = sorted([*faults, *self.marks], key=weight, reverse=True)
        # The player's worst move and their best are part of the story, even beside larger luck.
        worst, best = (
            [one for one in ranked if one.nature == nature][:1]
            for nature in ("mistake", "good move")
        )
        chosen = list(dict.fromkeys([*ranked[:1], *worst, *best, *ranked]))[:_MOMENTS]
        return tuple(sorted(chosen, key=lambda one: one.index))

    @property
    def lesser_moments(self) -> tuple[Finding, ...]:
        others = {one for one in (*self.findings, *self.marks) if not one.is_lapse}
        return tuple(sorted(others - set(self.moments), key=lambda one: one.index))

    @property
    def habits(self) -> tuple[Lapses, ...]:
        indexes: dict[Theme, list[int]] = {}
        for finding in self.findings:
            if finding.kind and finding.is_lapse:
                indexes.setdefault(finding.kind, []).append(finding.index)
        return tuple(
            Lapses(kind, tuple(sorted(own)), kind.habit.price(self.game.rules, just_named=True))
            for kind, own in indexes.items()
        )

    @property
    def skill(self) -> str:
        if self.given_away is None:
            return ""
        if self.game.rules.for_money:
            amount = round(in_dollars(self.given_away))
            if amount > _NEXT_TO_NOTHING["dollars"]:
                return tr("Luck aside, your moves gave away about {money}.", money=dollars(amount))
        elif (amount := round(100 * self.given_away)) > _NEXT_TO_NOTHING["points"]:
            return tr_plural(
                "Luck aside, your moves gave away about {count} point of winning chance.",
                "Luck aside, your moves gave away about {count} points of winning chance.",
                amount,
            )
        return tr("Luck aside, your moves gave away next to nothing.")

    @property
    def remark(self) -> str:
        less = tr(
            "This install reviews with less, since it has no compiled code: small slips may pass."
        )
        return less if self.reduced else ""

    def __str__(self) -> str:
        story = fill(sentences(self.summary, self.skill), _TEXT_WIDTH)
        parts = [
            f"{capitalised(self.game.summary)}\n{story}",
            self._chart(),
            *(f"{moment.title}\n{_indented(afresh(moment.text))}" for moment in self.moments),
        ]
        if self.habits:
            parts.append("\n".join([tr("Habits:"), *(_indented(str(one)) for one in self.habits)]))
        if rest := self.lesser_moments:
            parts.append(
                "\n".join([tr("Less important:"), *(_indented(one.title) for one in rest)])
            )
        if self.done and not self.findings:
            parts.append(tr("No mistakes found."))
        return "\n\n".join(filter(None, [*parts, self.remark]))

    def __repr__(self) -> str:
        at = "" if self.lost_at is None else f" at move {self.lost_at + 1}"
        return f"<GameReview: {self.verdict}{at}, {counted(len(self.findings), 'finding')}>"

    def _chart(self) -> str:
        title = tr("Score to expect") if self.game.rules.for_money else tr("Chances")
        known = [prospect for prospect in self.prospects if prospect]
        if not known:
            return tr("{label}: not worked out yet", label=title)
        width = min(len(known), _CHART_WIDTH)
        shown = (known[place * (len(known) - 1) // max(width - 1, 1)] for place in range(width))
        bars = "".join(_BARS[round(prospect.worth * (len(_BARS) - 1))] for prospect in shown)
        end = tr_in("a game", "won") if self.game.won else known[-1]
        return labelled(title, joined(" ", [known[0], bars, end]))


def _indented(text: str) -> str:
    return fill(text, _TEXT_WIDTH, initial_indent="  ", subsequent_indent="  ")
