"""A puzzle that is filled in from its listing a part at a time, so that thousands load at once."""

from functools import cached_property, reduce
from typing import Any, Self

from ..advice.habits import Theme
from ..advice.terms import can_be_undone
from ..klondike import Card, Deal, Game, Move, Position, Unreadable
from ..klondike.moves import alike
from ..klondike.record import NewerFormat
from ..klondike.record_reader import read_record
from .difficulty import Level, level_of
from .listing import NOTHING, Listing, Words, write_code
from .plans import Plan
from .problem import Chances, Problem
from .proof import idle_line, line_after, played_out
from .wording import PRICES, Price, cards_for, words_for

_PRICES: dict[str, Price] = {price: price for price in PRICES}


class ListedProblem(Problem):
    """Its words are those of today's habits, and the solver finds its lines when they are read."""

    listing: Listing
    is_stored: bool
    _own_words: Words | None

    def __new__(cls, *_: object, **fields: Any) -> Any:
        # `dataclasses.replace` comes with every field, and nothing is then left to fill in.
        return Problem(**fields) if "name" in fields else super().__new__(cls)

    def __init__(self, listing: Listing, words: Words | None = None, is_stored: bool = False):
        vars(self).update(listing=listing, _own_words=words, is_stored=is_stored)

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
            raise Unreadable(f"This puzzle is damaged: {str(error).rstrip('.')}.") from None
        if not sound:
            raise Unreadable("This puzzle is damaged: its parts do not fit together.")
        return problem

    @property
    def name(self) -> str:
        return self.listing.name

    @cached_property
    def theme(self) -> Theme | None:
        return None if self.listing.theme == NOTHING else Theme(self.listing.theme)

    @cached_property
    def rating(self) -> int:
        return int(self.listing.rating)

    @cached_property
    def level(self) -> Level:
        return level_of(self.rating)

    @property
    def draw(self) -> int:
        return int(self.listing.draw)

    @property
    def shows_stock(self) -> bool:
        return self.listing.stock == "shown"

    @property
    def cost(self) -> Price:
        """A retired puzzle, or an old code, may blame a move that can be undone."""
        cost = _PRICES[self.listing.cost]
        return "moves" if can_be_undone(self.position.view, self.tempting) else cost

    @property
    def code(self) -> str:
        return self.name if self.is_stored else write_code(self.listing, self._own_words)

    @property
    def plan(self) -> Plan:
        return tuple(map(Move, self.listing.plan.split(",")))

    @property
    def plan_length(self) -> int:
        return len(self.plan)

    @property
    def tempting(self) -> Move:
        return Move(self.listing.tempting)

    @cached_property
    def chances(self) -> Chances:
        pairs = (pair.split(":") for pair in self.listing.chances.split(",") if pair != NOTHING)
        chances = [(Move(move), int(percent) / 100) for move, percent in pairs]
        worse = (one for one in chances[1:] if not can_be_undone(self.position.view, one[0]))
        return (*chances[:1], *worse)

    @property
    def game(self) -> Game:
        return read_record(self.listing.record)

    @cached_property
    def position(self) -> Position:
        return self.game.position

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
        return line_after(self.position, self.plan)

    @cached_property
    def tempting_line(self) -> tuple[Move, ...]:
        if self.cost == "game":
            return (self.tempting, *played_out(self.position.play(self.tempting)))
        if self.cost == "moves":
            return idle_line(self.position, self.tempting, self.answer_line)
        return line_after(self.position, [self.tempting])

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return cards_for(self.shown, self.theme, self.answer, self.tempting)

    @property
    def question(self) -> str:
        return self._words.question

    @property
    def why_right(self) -> str:
        return self._words.why_right

    @property
    def why_wrong(self) -> str:
        return self._words.why_wrong

    @cached_property
    def _words(self) -> Words:
        return self._own_words or words_for(
            self.shown, self.theme, self.plan, self.tempting, self.cost, dict(self.chances)
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ListedProblem):
            return NotImplemented
        return (self.listing, self._own_words) == (other.listing, other._own_words)

    def __hash__(self) -> int:
        return hash(self.listing)
