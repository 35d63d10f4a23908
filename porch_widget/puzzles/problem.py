"""One puzzle, and the judging of a try at it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, reduce
from typing import Self

from ..advice.drawbacks import fault_of
from ..advice.habits import Theme
from ..advice.judging import Judgement
from ..advice.judging.judgement import ruling_steps
from ..advice.judging.odds import Odds, compare_steps
from ..advice.prospects import Prospect
from ..advice.terms import can_be_undone
from ..analysis.effort import usual_effort
from ..klondike import Card, Deal, Game, Memory, Move, Position, Unreadable
from ..klondike.moves import alike
from ..klondike.record import NewerFormat
from ..klondike.record_reader import read_record
from ..solver import verdict_steps
from ..solver.steps import Steps, run_to_end
from ..text import afresh, sentences, tr, unstopped
from .difficulty import Level, level_of
from .listing import NOTHING, Listing, Words, in_english, write_code
from .plans import Plan, refitted
from .proof import dead_end, idle_line, line_after, shown_of
from .wording import PRICES, Price, as_shown, cards_for, praise, words_for

Chances = tuple[tuple[Move, float], ...]


_PRICES: dict[str, Price] = {price: price for price in PRICES}


def listing_of(
    name: str,
    theme: Theme | None,
    game: Game,
    shows_stock: bool,
    rating: int,
    cost: Price,
    plan: Plan,
    tempting: Move,
    chances: Chances,
) -> Listing:
    return Listing(
        name,
        "ok",
        theme.value if theme else NOTHING,
        str(game.rules.draw),
        "shown" if shows_stock else "hidden",
        str(rating),
        cost,
        game.record,
        ",".join(map(str, plan)),
        str(tempting),
        ",".join(f"{move}:{100 * chance:.0f}" for move, chance in chances) or NOTHING,
    )


class Problem:
    """A position and one decision in it, with a proved answer and a move that tempts.

    Attributes:
        name, theme, draw, level, rating, question, game, position, shows_stock: What is set.
        plan, answer, tempting: The moves to find, the first of them, and the one that tempts.
        answer_line, tempting_line, cost: How each goes on; and whether the tempting move loses the
            "game", only "chances", only "moves", or has worse "odds".
        judge(move, after): A `Judgement`. `after` holds the moves of a plan that are found already.
        code: Text for `puzzle` or a link, of at most 4,000 characters.
    """

    def __init__(
        self,
        listing: Listing,
        words: Words | None = None,
        lines: tuple[Plan, Plan] | None = None,
        is_stored: bool = False,
    ) -> None:
        """The listing is read a part at a time, so that thousands load at once.

        By default the words are those of today's habits, and the solver finds the lines.
        """
        self.listing, self._own_words, self.is_stored = listing, words, is_stored
        if lines:
            self.answer_line, self.tempting_line = lines

    @classmethod
    def checked(cls, listing: Listing, words: Words | None = None) -> Self:
        """For a listing that anyone may have written. Raises `Unreadable` unless it is whole."""
        problem = cls(listing, words)
        try:
            position, plan, tempting = problem.position, problem.plan, problem.tempting
            for line in (plan, [tempting], *([move] for move, _ in problem.chances)):
                reduce(Position.play, line, position)
            sound = (
                problem.level
                and problem.cost
                and problem.draw == position.rules.draw
                and not alike(plan[0], tempting)
                and not (plan[1:] and plan[-1].is_turn)
                and all(move is plan[0] for move, _ in problem.chances[:1])
                and problem.cards
                and problem.question
            )
        except NewerFormat:
            raise
        except (ValueError, LookupError) as error:
            raise Unreadable(
                tr("This puzzle is damaged: {cause}.", cause=unstopped(error))
            ) from None
        if not sound:
            raise Unreadable(tr("This puzzle is damaged: its parts do not fit together."))
        return problem

    @property
    def name(self) -> str:
        return self.listing.name

    @cached_property
    def theme(self) -> Theme | None:
        return None if self.listing.theme == NOTHING else Theme(self.listing.theme)

    @cached_property
    def rating(self) -> int:
        """How hard small programs find it, from 400 to 2400."""
        return int(self.listing.rating)

    @cached_property
    def level(self) -> Level:
        """It is "easy", "medium" or "hard"."""
        return level_of(self.rating)

    @property
    def draw(self) -> int:
        return int(self.listing.draw)

    @property
    def shows_stock(self) -> bool:
        """Whether the player is shown the stock and the waste in their order."""
        return self.listing.stock == "shown"

    @property
    def cost(self) -> Price:
        """What the tempting move loses in this deal.

        That is the "game"; only "chances", since the deal forgives it; only "moves"; or "odds", in
        a deal that neither move is known to decide.
        """
        # A retired puzzle, or an old code, may blame a move that can be undone.
        cost = _PRICES[self.listing.cost]
        return "moves" if can_be_undone(self.position.view, self.tempting) else cost

    @property
    def code(self) -> str:
        """Text for `puzzle` or for a link's `?puzzle=`, of at most 4,000 characters."""
        return self.name if self.is_stored else write_code(self.listing, self._own_words)

    @property
    def plan(self) -> Plan:
        """The answer, and any moves that must follow it to turn up a card."""
        return tuple(map(Move, self.listing.plan.split(",")))

    @property
    def answer(self) -> Move:
        return self.plan[0]

    @property
    def tempting(self) -> Move:
        return Move(self.listing.tempting)

    @cached_property
    def chances(self) -> Chances:
        """After the answer, and after every clearly worse move. Without them a judge plays out."""
        pairs = (pair.split(":") for pair in self.listing.chances.split(",") if pair != NOTHING)
        chances = [(Move(move), int(percent) / 100) for move, percent in pairs]
        worse = (one for one in chances[1:] if not can_be_undone(self.position.view, one[0]))
        return (*chances[:1], *worse)

    @property
    def game(self) -> Game:
        """A new game that stands at the decision."""
        return read_record(self.listing.record)

    @cached_property
    def position(self) -> Position:
        return self.game.position

    @property
    def shown(self) -> Memory:
        return self._shown_at(self.position)

    def _shown_at(self, position: Position) -> Memory:
        return shown_of(position, self.shows_stock).dealt_from(self.deal)

    @cached_property
    def deal(self) -> Deal | None:
        return self.game.deal

    @cached_property
    def start(self) -> Position:
        return self.game.start

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self.game.moves)

    @cached_property
    def answer_line(self) -> tuple[Move, ...]:
        """From `position`: the answer and a win, or else as far as the hint gets."""
        return line_after(self.position, self.plan)

    @cached_property
    def tempting_line(self) -> tuple[Move, ...]:
        """The tempting move, and what comes of it: a dead end, or a win all the same."""
        if self.cost == "game":
            return dead_end(self.position, self.tempting)
        if self.cost == "moves":
            return idle_line(self.position, self.tempting, self.answer_line)
        return line_after(self.position, [self.tempting])

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the explanations are about."""
        return cards_for(self.shown, self.theme, self.answer, self.tempting)

    @property
    def question(self) -> str:
        return afresh(self._words.question)

    @property
    def why_right(self) -> str:
        return afresh(self._words.why_right)

    @property
    def why_wrong(self) -> str:
        return afresh(self._words.why_wrong)

    @cached_property
    def _words(self) -> Words:
        usual = words_for(
            self.shown, self.theme, self.plan, self.tempting, self.cost, dict(self.chances)
        )
        if self._own_words is None:
            return usual
        pairs = zip(self._own_words, usual, strict=True)
        return Words(*(as_shown(own, ours, self.cost) for own, ours in pairs))

    def plan_after(self, moves: Sequence[Move]) -> Plan:
        """What is left to find after these moves; nothing if they leave the plan."""
        if not all(map(alike, moves, self.plan)):
            return ()
        return refitted(self.plan[len(moves) :], reduce(Position.play, moves, self.position)) or ()

    def judge(self, move: Move | str, after: Sequence[Move | str] = ()) -> Judgement:
        """Whether `move` answers the puzzle, and why. Raises `IllegalMove` if it is illegal.

        For a later move of a plan, `after` holds the right moves that came before it.
        """
        return run_to_end(self.judge_steps(move, after))

    def judge_steps(self, move: Move | str, after: Sequence[Move | str] = ()) -> Steps[Judgement]:
        """`judge`, in steps."""
        if after:
            return self._judge_later(Move(move), list(map(Move, after)))
        return self._judge_first(Move(move))

    def _judge_first(self, move: Move) -> Steps[Judgement]:
        position, shown = self.position, self.shown
        position.play(move)
        if move is self.answer:
            return Judgement("right", self.why_right)
        if move is self.tempting:
            return Judgement("wrong", self.why_wrong)
        if alike(move, self.answer):
            plan = (move, *self.plan_after([move]))
            why = praise(shown, plan, self.theme, self.tempting)
            return Judgement("right", sentences(why, tr("Either place will do.")))
        if alike(move, self.tempting):
            return Judgement(
                "wrong", sentences(fault_of(shown, move, self.answer), PRICES[self.cost])
            )
        if self.chances:
            best = self.chances[0][1]
            chance = next((chance for one, chance in self.chances if alike(move, one)), best)
            odds = Odds(Prospect(chance), Prospect(best), best - chance)
        else:
            odds = yield from compare_steps(shown, move, self.answer, usual_effort().scrutiny)
        return (yield from self._beside(self.answer, move, position, odds))

    def _judge_later(self, move: Move, earlier: list[Move]) -> Steps[Judgement]:
        if not (rest := self.plan_after(earlier)):
            raise ValueError("No move is left to find after those: see this puzzle's plan.")
        position = reduce(Position.play, earlier, self.position)
        position.play(move)
        if alike(move, rest[0]):
            return Judgement("right", self.why_right)
        shown = self._shown_at(position)
        odds = yield from compare_steps(shown, move, rest[0], usual_effort().scrutiny)
        if move.is_turn and odds.gap == 0:
            return Judgement(
                "playable", tr("That loses little, but there is a card to play first.")
            )
        return (yield from self._beside(rest[0], move, position, odds))

    def _beside(self, best: Move, move: Move, position: Position, odds: Odds) -> Steps[Judgement]:
        """The verdict on a move that is neither the best one nor the tempting one."""
        found = yield from ruling_steps(self._shown_at(position), (move,), (best,), odds)
        is_checked = found.accepted and self.cost != "odds"
        if is_checked and (yield from verdict_steps(position.play(move))) == "lost":
            return replace(found, text=sentences(found.text, tr("By bad luck it loses this deal.")))
        return found

    def __str__(self) -> str:
        position = self.position
        lines = [f"{self.name} ({position.rules}, {self.level}): {self.question}", str(position)]
        if self.shows_stock:
            piles = {"waste, top card last": position.waste, "stock, next first": position.stock}
            lines += [f"{name}: {' '.join(map(str, pile)) or '·'}" for name, pile in piles.items()]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Problem {self.name}: {self.start.rules}, {self.level}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Problem):
            return NotImplemented
        return self.listing == other.listing and in_english(self._own_words) == in_english(
            other._own_words
        )

    def __hash__(self) -> int:
        return hash(self.listing)
